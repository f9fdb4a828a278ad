//! 128 slots in safe code. `wide` maps them to whatever every CPU of the target has.

use wide::{u8x16, u16x16, u32x4};

use super::boxes::{Boxes, shuffled_in_bands, shuffled_in_stacks};
use super::declare::vector_type;
use super::features::Features;
use super::plane::{Generic, Vector};

pub(super) fn run<Job: Generic>(job: Job) -> Job::Output {
    job.run::<Portable>()
}

vector_type! {
    Portable(u32x4):
    BitAnd<Self>::bitand = |a, b| a.0 & b.0;
    BitOr<Self>::bitor = |a, b| a.0 | b.0;
    BitXor<Self>::bitxor = |a, b| a.0 ^ b.0;
    Shl<u32>::shl = |a, bits| a.0 << bits;
    Shr<u32>::shr = |a, bits| a.0 >> bits;
}

// SAFETY: it names no features.
unsafe impl Vector for Portable {
    type Boxes = PortableBoxes;

    const FEATURES: Features = Features::Baseline;
    const IS_FALLBACK: bool = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(u32x4::splat(word))
    }

    #[inline(always)]
    fn transpose(rows: &mut [Self]) {
        let columns = u32x4::transpose([rows[0].0, rows[1].0, rows[2].0, rows[3].0]);
        rows.copy_from_slice(&columns.map(Self));
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == u32x4::ZERO
    }
}

vector_type! {
    PortableBoxes(u16x16):
    BitAnd<Self>::bitand = |a, b| a.0 & b.0;
    BitOr<Self>::bitor = |a, b| a.0 | b.0;
    BitXor<Self>::bitxor = |a, b| a.0 ^ b.0;
    Add<Self>::add = |a, b| a.0 + b.0;
    Sub<Self>::sub = |a, b| a.0 - b.0;
    Mul<Self>::mul = |a, b| a.0 * b.0;
    Shl<u32>::shl = |a, bits| a.0 << bits;
    Shr<u32>::shr = |a, bits| a.0 >> bits;
}

// SAFETY: it names no features.
unsafe impl Boxes for PortableBoxes {
    const FEATURES: Features = Features::Baseline;
    const SHUFFLES_BYTES: bool = cfg!(target_arch = "aarch64");

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(self.0.simd_eq(other.0))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn next_in_band(self) -> Self {
        shuffled_in_bands(self)
    }

    #[inline(always)]
    fn next_in_stack(self) -> Self {
        shuffled_in_stacks(self)
    }

    #[inline(always)]
    fn bytes_at(self, places: Self) -> Self {
        let [[low, high], [in_low, in_high]]: [[u8x16; 2]; 2] = bytemuck::cast([self, places]);
        bytemuck::cast([low.shuffle_zeroing(in_low), high.shuffle_zeroing(in_high)])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == u16x16::ZERO
    }
}
