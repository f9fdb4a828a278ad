//! Target features, and running generic code with them.

/// The target features that a vector type needs beyond what every CPU of the target has.
#[derive(Clone, Copy)]
pub enum Features {
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Says whether this CPU has some [`Features`], or compiles a function for them. Both come from one
/// list, so a function cannot use a feature that was not checked.
#[cfg(target_arch = "x86_64")]
#[macro_export]
macro_rules! features {
    (Avx2: $($use:tt)+) => {
        $crate::features! { ["avx2" "bmi1" "lzcnt" "popcnt"] $($use)+ }
    };
    (Avx512: $($use:tt)+) => {
        $crate::features! {
            ["avx512f" "avx512bw" "avx512vl" "bmi1" "lzcnt" "popcnt"] $($use)+
        }
    };
    ([$($feature:tt)+] detected) => { $(is_x86_feature_detected!($feature))&&+ };
    ([$($feature:tt)+] $function:item) => { $(#[target_feature(enable = $feature)])+ $function };
}

/// Runs an expression in a function of its own that is compiled for the vector type `V`.
///
/// Generic code has no target features, and gets them by being inlined into a pass. Each use
/// declares its own functions, so a profile shows a pass under the name of the function around it.
#[macro_export]
macro_rules! pass {
    ($body:expr) => {{
        #[inline(never)]
        fn baseline<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[cfg(target_arch = "x86_64")]
        $crate::features! {
            Avx2: #[inline(never)] fn avx2<R>(work: impl FnOnce() -> R) -> R { work() }
        }

        #[cfg(target_arch = "x86_64")]
        $crate::features! {
            Avx512: #[inline(never)] fn avx512<R>(work: impl FnOnce() -> R) -> R { work() }
        }

        use $crate::Features;
        let work = $crate::called_once(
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

/// Lets a closure carry an attribute, and return what it borrows.
#[inline(always)]
pub fn called_once<R, Work: FnOnce() -> R>(work: Work) -> Work {
    work
}

/// Runs plain loops over bytes with AVX2, if the CPU has that. Wider vectors gain nothing on lines
/// as short as ours. `work` must be `#[inline(always)]`, as must all that it calls.
#[inline(always)]
pub fn text_pass<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if features!(Avx2: detected) {
        features! { Avx2: fn avx2<R>(work: impl FnOnce() -> R) -> R { work() } }
        // SAFETY: the CPU has the features.
        return unsafe { avx2(work) };
    }
    work()
}
