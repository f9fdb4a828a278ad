//! 128 slots in safe code. `wide` maps them to whatever every CPU of the target has.

use wide::u32x4;

use super::Features;
use crate::engine::planes::Kernels;
use crate::engine::planes::vector::Vector;

pub(super) fn kernels() -> Kernels {
    Kernels::of::<Portable, Portable>()
}

/// Declares a vector of 128 slots. Under wider features, the compiler uses their instructions.
macro_rules! narrow_vector {
    ($vector:ident, $features:expr) => {
        super::vector_type! {
            $vector(wide::u32x4):
            BitAnd<Self>::bitand = |a, b| a.0 & b.0;
            BitOr<Self>::bitor = |a, b| a.0 | b.0;
            BitXor<Self>::bitxor = |a, b| a.0 ^ b.0;
            Shl<u32>::shl = |a, bits| a.0 << bits;
            Shr<u32>::shr = |a, bits| a.0 >> bits;
        }

        impl Vector for $vector {
            const FEATURES: Features = $features;

            #[inline(always)]
            fn splat(word: u32) -> Self {
                Self(wide::u32x4::splat(word))
            }

            #[inline(always)]
            fn transpose(rows: &mut [Self]) {
                super::portable::transpose(bytemuck::cast_slice_mut(rows));
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                self.0 == wide::u32x4::ZERO
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use narrow_vector;

narrow_vector!(Portable, Features::Baseline);

#[inline(always)]
pub(super) fn transpose(rows: &mut [u32x4]) {
    let columns = u32x4::transpose([rows[0], rows[1], rows[2], rows[3]]);
    rows.copy_from_slice(&columns);
}
