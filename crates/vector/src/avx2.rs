//! 256 slots on AVX2.

use std::arch::x86_64::*;

use super::boxes_x86::Avx2Boxes;
use super::declare::vector_type;
use super::features::Features;
use super::plane::{Generic, Vector, swap_halves_by_shifting};
use crate::features;

pub(super) fn run<Job: Generic>(job: Job) -> Option<Job::Output> {
    features!(Avx2: detected).then(|| job.run::<Avx2>())
}

vector_type! {
    Avx2(__m256i):
    BitAnd<Self>::bitand = |a, b| _mm256_and_si256(a.0, b.0);
    BitOr<Self>::bitor = |a, b| _mm256_or_si256(a.0, b.0);
    BitXor<Self>::bitxor = |a, b| _mm256_xor_si256(a.0, b.0);
    Shl<u32>::shl = |a, bits| _mm256_sllv_epi32(a.0, Self::splat(bits).0);
    Shr<u32>::shr = |a, bits| _mm256_srlv_epi32(a.0, Self::splat(bits).0);
}

// SAFETY: the type is private, and only `run` lets it out, after checking these features.
unsafe impl Vector for Avx2 {
    type Boxes = Avx2Boxes;

    const FEATURES: Features = Features::Avx2;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        bytemuck::cast([word; 8])
    }

    /// Two rounds of interleaving transpose the four 4x4 corners; then two of those change places.
    #[inline(always)]
    fn transpose(rows: &mut [Self]) {
        // SAFETY: `run` checked the CPU.
        unsafe {
            for first in [0, 4, 0, 4] {
                let [a, b, c, d] =
                    [rows[first].0, rows[first + 1].0, rows[first + 2].0, rows[first + 3].0];
                rows[first] = Self(_mm256_unpacklo_epi32(a, c));
                rows[first + 1] = Self(_mm256_unpackhi_epi32(a, c));
                rows[first + 2] = Self(_mm256_unpacklo_epi32(b, d));
                rows[first + 3] = Self(_mm256_unpackhi_epi32(b, d));
            }
            for row in 0..4 {
                let (upper, lower) = (rows[row].0, rows[row + 4].0);
                rows[row] = Self(_mm256_permute2x128_si256::<0x20>(upper, lower));
                rows[row + 4] = Self(_mm256_permute2x128_si256::<0x31>(upper, lower));
            }
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: `run` checked the CPU.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        // SAFETY: `run` checked the CPU.
        Self(unsafe { _mm256_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn nonzero_words(self) -> u64 {
        // SAFETY: `run` checked the CPU.
        let zero = unsafe {
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, Self::none().0)))
        };
        zero as u64 ^ 0b1111
    }

    /// Whole half-words move and merge in two instructions.
    #[inline(always)]
    fn swap_halves(a: Self, b: Self, width: u32) -> [Self; 2] {
        if width != 16 {
            return swap_halves_by_shifting(a, b, width);
        }
        // SAFETY: `run` checked the CPU.
        unsafe {
            [
                Self(_mm256_blend_epi16::<0b1010_1010>(a.0, (b << 16).0)),
                Self(_mm256_blend_epi16::<0b1010_1010>((a >> 16).0, b.0)),
            ]
        }
    }
}
