//! 512 slots on AVX-512, as in Skylake servers, Zen 4 and later.

use std::arch::x86_64::*;

use super::boxes_x86::Avx512Boxes;
use super::declare::vector_type;
use super::features::Features;
use super::plane::{Generic, Vector, swap_halves_by_shifting};
use crate::features;

pub(super) fn run<Job: Generic>(job: Job) -> Option<Job::Output> {
    features!(Avx512: detected).then(|| job.run::<Avx512>())
}

vector_type! {
    Avx512(__m512i):
    BitAnd<Self>::bitand = |a, b| _mm512_and_si512(a.0, b.0);
    BitOr<Self>::bitor = |a, b| _mm512_or_si512(a.0, b.0);
    BitXor<Self>::bitxor = |a, b| _mm512_xor_si512(a.0, b.0);
    Shl<u32>::shl = |a, bits| _mm512_sllv_epi32(a.0, Self::splat(bits).0);
    Shr<u32>::shr = |a, bits| _mm512_srlv_epi32(a.0, Self::splat(bits).0);
}

impl Avx512 {
    /// Any function of three bits, given by its truth table. The compiler finds this instruction
    /// by itself for two operators, but not for more.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: `run` checked the CPU.
        Self(unsafe { _mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0) })
    }
}

// SAFETY: the type is private, and only `run` lets it out, after checking these features.
unsafe impl Vector for Avx512 {
    type Boxes = Avx512Boxes;

    const FEATURES: Features = Features::Avx512;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        bytemuck::cast([word; 16])
    }

    /// Interleaving the first half of the rows with the second, four times over, transposes them.
    #[inline(always)]
    fn transpose(rows: &mut [Self]) {
        const LOW: [u32; 16] = [0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23];
        let low: Self = bytemuck::cast(LOW);
        let high = low | Self::splat(8);
        for _ in 0..4 {
            let mut before = [low; 16];
            before.copy_from_slice(rows);
            for row in 0..16 {
                let (a, b) = (before[row / 2], before[row / 2 + 8]);
                let picks = if row % 2 == 0 { low } else { high };
                // SAFETY: `run` checked the CPU.
                rows[row] = Self(unsafe { _mm512_permutex2var_epi32(a.0, picks.0, b.0) });
            }
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: `run` checked the CPU.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        // SAFETY: `run` checked the CPU.
        Self(unsafe { _mm512_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn nonzero_words(self) -> u64 {
        // SAFETY: `run` checked the CPU.
        unsafe { _mm512_test_epi64_mask(self.0, self.0).into() }
    }

    #[inline(always)]
    fn blend(self, then: Self, otherwise: Self) -> Self {
        Self::ternary::<0b1100_1010>(self, then, otherwise)
    }

    #[inline(always)]
    fn with_common(self, a: Self, b: Self) -> Self {
        Self::ternary::<0b1111_1000>(self, a, b)
    }

    #[inline(always)]
    fn without_common(self, a: Self, b: Self) -> Self {
        Self::ternary::<0b0111_0000>(self, a, b)
    }

    #[inline(always)]
    fn with_excess(self, a: Self, b: Self) -> Self {
        Self::ternary::<0b1111_0100>(self, a, b)
    }

    #[inline(always)]
    fn without_excess(self, a: Self, b: Self) -> Self {
        Self::ternary::<0b1011_0000>(self, a, b)
    }

    #[inline(always)]
    fn with_mismatch(self, a: Self, b: Self) -> Self {
        Self::ternary::<0b1111_0110>(self, a, b)
    }

    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        Self::ternary::<0b1110_1000>(a, b, c)
    }

    /// Each instruction overwrites an operand. With the carry taken from the sum, none needs a copy.
    #[inline(always)]
    fn add_bits(a: Self, b: Self, c: Self) -> [Self; 2] {
        let sum = Self::ternary::<0b1001_0110>(a, b, c);
        [sum, Self::ternary::<0b1000_1110>(sum, b, c)]
    }

    #[inline(always)]
    fn exactly_one(a: Self, b: Self, c: Self) -> Self {
        Self::ternary::<0b0001_0110>(a, b, c)
    }

    #[inline(always)]
    fn greater_or(a: Self, b: Self, tie: Self) -> Self {
        Self::ternary::<0b1011_0010>(a, b, tie)
    }

    /// Whole bytes move and merge in one instruction.
    #[inline(always)]
    fn swap_halves(a: Self, b: Self, width: u32) -> [Self; 2] {
        let (partners, high_halves) = match width {
            8 => ([0x0203_0001, 0x0607_0405, 0x0a0b_0809, 0x0e0f_0c0d], 0xaaaa_aaaa_aaaa_aaaa),
            16 => ([0x0100_0302, 0x0504_0706, 0x0908_0b0a, 0x0d0c_0f0e], 0xcccc_cccc_cccc_cccc),
            _ => return swap_halves_by_shifting(a, b, width),
        };
        // SAFETY: `run` checked the CPU.
        unsafe {
            let partners = _mm512_setr4_epi32(partners[0], partners[1], partners[2], partners[3]);
            [
                Self(_mm512_mask_shuffle_epi8(a.0, high_halves, b.0, partners)),
                Self(_mm512_mask_shuffle_epi8(b.0, !high_halves, a.0, partners)),
            ]
        }
    }
}
