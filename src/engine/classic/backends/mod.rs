//! One thin file for each instruction set.
//!
//! Each keeps its vector type private and lets it out only inside a kernel, after checking the
//! CPU. That is why the `unsafe` blocks in its methods may rely on the instructions being there.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

use super::Kernel;
use crate::engine::Backend;

/// The kernel for `backend`, if that is a vector back end and this CPU can run it.
pub(in crate::engine) fn kernel(backend: Backend) -> Option<Box<dyn Kernel>> {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512 => avx512::kernel(),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => avx2::kernel(),
        #[cfg(target_arch = "aarch64")]
        Backend::Neon => neon::kernel(),
        Backend::Portable => Some(portable::kernel()),
        _ => None,
    }
}

/// Implements operators on a back end's vector type, each as one expression of intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! operators {
    ($vector:ident: $($trait:ident<$rhs:ty>::$method:ident = |$a:ident, $b:ident| $body:expr;)+) => {
        $(impl std::ops::$trait<$rhs> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self;
                // SAFETY: the back end's `kernel` checked the CPU.
                Self(unsafe { $body })
            }
        })+

        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(!0)
            }
        }
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use operators;
