//! One thin file for each instruction set.
//!
//! Each keeps its vector type private and lets it out only inside a kernel, after checking the
//! CPU. That is why the `unsafe` blocks in its methods may rely on the instructions being there.

#![allow(unsafe_code)]

#[cfg(test)]
pub(super) mod array;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

use super::Kernels;
use crate::model::Backend;

/// The kernels of `backend`, if that is a vector back end and this CPU can run it.
pub(in crate::engine) fn kernels(backend: Backend) -> Option<Kernels> {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512 => avx512::kernels(),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => avx2::kernels(),
        #[cfg(target_arch = "aarch64")]
        Backend::Neon => neon::kernels(),
        Backend::Portable => Some(portable::kernels()),
        _ => None,
    }
}

/// The target features that a vector type needs beyond what every CPU of the target has.
#[derive(Clone, Copy)]
pub(in crate::engine) enum Features {
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Says whether this CPU has some [`Features`], or compiles a function for them. Both come from one
/// list, so a function cannot use a feature that was not checked.
#[cfg(target_arch = "x86_64")]
macro_rules! features {
    (Avx2: $($use:tt)+) => {
        $crate::engine::planes::backends::features! { ["avx2" "bmi1" "lzcnt" "popcnt"] $($use)+ }
    };
    (Avx512: $($use:tt)+) => {
        $crate::engine::planes::backends::features! {
            ["avx512f" "avx512bw" "avx512vl" "bmi1" "lzcnt" "popcnt"] $($use)+
        }
    };
    ([$($feature:tt)+] detected) => { $(is_x86_feature_detected!($feature))&&+ };
    ([$($feature:tt)+] $function:item) => { $(#[target_feature(enable = $feature)])+ $function };
}
#[cfg(target_arch = "x86_64")]
pub(in crate::engine) use features;

/// Runs an expression in a function of its own that is compiled for the vector type `V`.
///
/// Generic code has no target features, and gets them by being inlined into a pass. Each use
/// declares its own functions, so a profile shows a pass under the name of the function around it.
macro_rules! pass {
    ($body:expr) => {{
        #[inline(never)]
        fn baseline<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[cfg(target_arch = "x86_64")]
        $crate::engine::planes::backends::features! {
            Avx2: #[inline(never)] fn avx2<R>(work: impl FnOnce() -> R) -> R { work() }
        }

        #[cfg(target_arch = "x86_64")]
        $crate::engine::planes::backends::features! {
            Avx512: #[inline(never)] fn avx512<R>(work: impl FnOnce() -> R) -> R { work() }
        }

        use $crate::engine::planes::backends::Features;
        let work = $crate::engine::planes::backends::called_once(
            #[inline(always)]
            || {
                // With no vector of its own on the stack, LLVM may spill to unaligned addresses.
                std::hint::black_box(&V::none());
                $body
            },
        );
        #[allow(unsafe_code)]
        match () {
            // SAFETY: by the contract of `Vector`, the CPU has the features that `V` names.
            #[cfg(target_arch = "x86_64")]
            () if const { matches!(V::FEATURES, Features::Avx512) } => unsafe { avx512(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            () if const { matches!(V::FEATURES, Features::Avx2) } => unsafe { avx2(work) },
            () => {
                assert!(matches!(V::FEATURES, Features::Baseline));
                baseline(work)
            }
        }
    }};
}
pub(in crate::engine) use pass;

/// Lets a closure carry an attribute, and return what it borrows.
#[inline(always)]
pub(in crate::engine) fn called_once<R, Work: FnOnce() -> R>(work: Work) -> Work {
    work
}

/// Declares a vector type around plain bits, and its operators, each as one expression.
macro_rules! vector_type {
    ($vector:ident($bits:ty): $($trait:ident<$rhs:ty>::$method:ident = |$a:ident, $b:ident| $body:expr;)+) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        struct $vector($bits);

        // SAFETY: it wraps a vector of integers, which has no padding and no invalid value.
        unsafe impl bytemuck::Zeroable for $vector {}
        // SAFETY: as above.
        unsafe impl bytemuck::Pod for $vector {}

        $(impl std::ops::$trait<$rhs> for $vector {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe)]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self;
                // SAFETY: the back end's `kernels` checked the CPU.
                Self(unsafe { $body })
            }
        })+

        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::all()
            }
        }

        impl std::ops::BitAndAssign for $vector {
            #[inline(always)]
            fn bitand_assign(&mut self, other: Self) {
                *self = *self & other;
            }
        }

        impl std::ops::BitOrAssign for $vector {
            #[inline(always)]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }
    };
}
use vector_type;
