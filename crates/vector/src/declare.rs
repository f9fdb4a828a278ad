//! What the vector types of all back ends have in common.

/// Declares a vector type around plain bits, and its operators, each as one expression.
macro_rules! vector_type {
    ($vector:ident($bits:ty): $($trait:ident<$rhs:ty>::$method:ident = |$a:ident, $b:ident| $body:expr;)+) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(super) struct $vector($bits);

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
                // SAFETY: the back end's `run` checked the CPU.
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
pub(super) use vector_type;
