//! Sixteen lanes on AVX-512, with the population count and byte permutes of Ice Lake and Zen 4.

use std::arch::x86_64::*;

use crate::engine::classic::Kernel;
use crate::engine::classic::driver::Driver;
use crate::engine::classic::position::{Position, bit_of};
use crate::engine::classic::vector::Vector;

pub(super) fn kernel() -> Option<Box<dyn Kernel>> {
    let supported = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    supported.then(Driver::<Avx512>::boxed)
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vpopcntdq,bmi1,popcnt")]
#[inline(never)]
fn enabled<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

super::operators! {
    Avx512:
    BitAnd<Self>::bitand = |a, b| _mm512_and_si512(a.0, b.0);
    BitOr<Self>::bitor = |a, b| _mm512_or_si512(a.0, b.0);
    BitXor<Self>::bitxor = |a, b| _mm512_xor_si512(a.0, b.0);
    Add<Self>::add = |a, b| _mm512_add_epi32(a.0, b.0);
    Sub<Self>::sub = |a, b| _mm512_sub_epi32(a.0, b.0);
    Shl<u32>::shl = |a, bits| _mm512_sllv_epi32(a.0, Self::splat(bits).0);
    Shr<u32>::shr = |a, bits| _mm512_srlv_epi32(a.0, Self::splat(bits).0);
}

/// For each bit of two words, the cell of two bands that it stands for; and the other way round.
const CELL_OF_BIT: [u8; 64] = permutations().0;
const BIT_OF_CELL: [u8; 64] = permutations().1;
/// The bits of two words that stand for cells.
const TWO_BANDS: u64 = crate::engine::classic::position::CELLS as u64 * (1 | 1 << 32);

const fn permutations() -> ([u8; 64], [u8; 64]) {
    let (mut cell_of_bit, mut bit_of_cell) = ([0; 64], [0; 64]);
    let mut cell = 0;
    while cell < 54 {
        let bit = 32 * (cell / 27) + bit_of(cell % 27);
        (cell_of_bit[bit], bit_of_cell[cell]) = (cell as u8, bit as u8);
        cell += 1;
    }
    (cell_of_bit, bit_of_cell)
}

impl Vector for Avx512 {
    const LANES: usize = 16;

    #[inline(always)]
    fn with_features<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `kernel` checked the CPU for each feature that `enabled` names.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe { _mm512_set1_epi32(word as i32) })
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        // SAFETY: `kernel` checked the CPU, and the slice has the 16 words that are read.
        Self(unsafe { _mm512_loadu_si512(words[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: `kernel` checked the CPU, and the slice has the 16 words that are written.
        unsafe { _mm512_storeu_si512(words[..16].as_mut_ptr().cast(), self.0) }
    }

    /// Interleaving the first half of the rows with the second, four times over, transposes them.
    #[inline(always)]
    fn transpose(rows: &mut [Self]) {
        let low = Self::load(&[0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23]);
        let high = low + Self::splat(8);
        for _ in 0..4 {
            let mut before = [low; 16];
            before.copy_from_slice(rows);
            for row in 0..16 {
                let (a, b) = (before[row / 2], before[row / 2 + 8]);
                let picks = if row % 2 == 0 { low } else { high };
                // SAFETY: `kernel` checked the CPU.
                rows[row] = Self(unsafe { _mm512_permutex2var_epi32(a.0, picks.0, b.0) });
            }
        }
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        // SAFETY: `kernel` checked the CPU.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) }.into()
    }

    #[inline(always)]
    fn if_nonzero(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe { _mm512_mask_blend_epi32(self.nonzero_lanes() as u16, otherwise.0, then.0) })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe { _mm512_popcnt_epi32(self.0) })
    }

    #[inline(always)]
    fn blend(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe { _mm512_ternarylogic_epi32::<0b1100_1010>(self.0, then.0, otherwise.0) })
    }

    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe { _mm512_ternarylogic_epi32::<0b1110_1000>(a.0, b.0, c.0) })
    }

    /// With a byte for each bit of two words, one comparison gives both words of a digit.
    #[inline(always)]
    fn unpack(clues: &[u8; 81], position: &mut Position) {
        // SAFETY: `kernel` checked the CPU. The tables have 64 bytes, and the masks confine the
        // other two loads to the 54 and the 27 bytes that their slices have.
        unsafe {
            let order = _mm512_loadu_epi8(CELL_OF_BIT.as_ptr().cast());
            let upper = _mm512_maskz_loadu_epi8((1 << 54) - 1, clues[..54].as_ptr().cast());
            let lower = _mm512_maskz_loadu_epi8((1 << 27) - 1, clues[54..].as_ptr().cast());
            let upper = _mm512_permutexvar_epi8(order, upper);
            let lower = _mm512_permutexvar_epi8(order, lower);
            let mut blanks = [0; 2];
            for value in 0..=9 {
                let wanted = _mm512_set1_epi8(value as i8);
                let upper = _mm512_mask_cmpeq_epi8_mask(TWO_BANDS, upper, wanted) | blanks[0];
                let lower = _mm512_mask_cmpeq_epi8_mask(TWO_BANDS, lower, wanted) | blanks[1];
                if value == 0 {
                    blanks = [upper, lower];
                } else {
                    position.words[value - 1] = upper as u32;
                    position.words[value + 8] = (upper >> 32) as u32;
                    position.words[value + 17] = lower as u32;
                }
            }
        }
    }

    #[inline(always)]
    fn pack(position: &Position) -> [u8; 81] {
        let mut values = [0; 81];
        // SAFETY: `kernel` checked the CPU. The table has 64 bytes, and each store's mask
        // confines it to the 27 bytes of its slice.
        unsafe {
            let order = _mm256_loadu_epi8(BIT_OF_CELL.as_ptr().cast());
            for band in 0..3 {
                let mut by_bit = _mm256_set1_epi8(9);
                for digit in 0..8 {
                    by_bit = _mm256_mask_set1_epi8(
                        by_bit,
                        position.words[9 * band + digit],
                        digit as i8 + 1,
                    );
                }
                let cells = values[27 * band..][..27].as_mut_ptr().cast();
                _mm256_mask_storeu_epi8(
                    cells,
                    (1 << 27) - 1,
                    _mm256_permutexvar_epi8(order, by_bit),
                );
            }
        }
        values
    }
}
