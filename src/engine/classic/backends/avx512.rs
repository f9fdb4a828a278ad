//! Sixteen lanes on AVX-512, with the bit and byte instructions of Ice Lake and Zen 4.

use std::arch::x86_64::*;

use crate::engine::classic::Kernel;
use crate::engine::classic::driver::Driver;
use crate::engine::classic::position::{Position, bit_of};
use crate::engine::classic::vector::{Vector, swap_halves_by_shifting};

pub(super) fn kernel() -> Option<Box<dyn Kernel>> {
    let supported = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("gfni")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    supported.then(Driver::<Avx512>::boxed)
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vpopcntdq,gfni,bmi1,popcnt")]
#[inline(never)]
fn enabled<R>(work: impl FnOnce() -> R) -> R {
    // With no vector of its own on the stack, LLVM may spill to addresses that split cache lines.
    std::hint::black_box(&Avx512::zero());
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

/// Multiplying by this in `gf2p8affine` transposes each 8x8 block of bits, and reverses its rows.
const DIAGONAL: i64 = 0x8040_2010_0804_0201_u64 as i64;

/// The byte permutations between 81 cells and 27 words.
///
/// In between lie *blocks*: for eight neighbouring bits of a band's words, an 8x8 matrix of bits
/// with the digits 1 to 8 along one side. Four blocks make a band, and a vector holds two bands.
struct Orders {
    /// From two bands' cells to a byte for each bit, and back.
    spread: [u8; 64],
    gather: [u8; 64],
    /// From the blocks of all bands to a position's bytes, and back.
    to_words: [u8; 128],
    to_blocks: [u8; 128],
    /// For each bit of the spread bytes, whether it is a cell's.
    is_cell: u64,
}

const ORDERS: Orders = {
    let (bytes, both) = ([0; 64], [0; 128]);
    let mut orders =
        Orders { spread: bytes, gather: bytes, to_words: both, to_blocks: both, is_cell: 0 };
    let mut cell = 0;
    while cell < 54 {
        let bit = 32 * (cell / 27) + bit_of(cell % 27);
        (orders.spread[bit ^ 7], orders.gather[cell]) = (cell as u8, bit as u8);
        orders.is_cell |= 1 << (bit ^ 7);
        cell += 1;
    }
    let mut byte = 0;
    while byte < 96 {
        let (band, block, digit) = (byte / 32, byte / 8 % 4, byte % 8);
        let in_words = 4 * (9 * band + digit) + block;
        (orders.to_words[in_words], orders.to_blocks[byte ^ 7]) = (byte as u8, in_words as u8);
        // Every byte of a block of nines is the same, so any serves for the ninth word.
        orders.to_words[4 * (9 * band + 8) + block] = byte as u8;
        byte += 1;
    }
    orders
};

const fn by_value(entries: [u8; 10]) -> [u8; 64] {
    let mut table = [0; 64];
    table.split_at_mut(10).0.copy_from_slice(&entries);
    table
}

#[inline(always)]
fn bytes(table: &[u8]) -> __m512i {
    // SAFETY: `kernel` checked the CPU, and the slice has the 64 bytes that are read.
    unsafe { _mm512_loadu_si512(table[..64].as_ptr().cast()) }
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

    /// Whole bytes move and merge in one instruction.
    #[inline(always)]
    fn swap_halves(a: Self, b: Self, width: u32) -> [Self; 2] {
        let (partners, high_halves) = match width {
            8 => ([0x0203_0001, 0x0607_0405, 0x0a0b_0809, 0x0e0f_0c0d], 0xaaaa_aaaa_aaaa_aaaa),
            16 => ([0x0100_0302, 0x0504_0706, 0x0908_0b0a, 0x0d0c_0f0e], 0xcccc_cccc_cccc_cccc),
            _ => return swap_halves_by_shifting(a, b, width),
        };
        // SAFETY: `kernel` checked the CPU.
        unsafe {
            let partners = _mm512_setr4_epi32(partners[0], partners[1], partners[2], partners[3]);
            [
                Self(_mm512_mask_shuffle_epi8(a.0, high_halves, b.0, partners)),
                Self(_mm512_mask_shuffle_epi8(b.0, !high_halves, a.0, partners)),
            ]
        }
    }

    /// Looks up each cell's candidates as a byte, and transposes those. The digit 9 takes a second byte.
    #[inline(always)]
    fn unpack(clues: &[u8; 81], position: &mut Position) {
        const LOW_DIGITS: [u8; 64] = by_value([!0, 1, 2, 4, 8, 16, 32, 64, 128, 0]);
        const NINES: [u8; 64] = by_value([!0, 0, 0, 0, 0, 0, 0, 0, 0, !0]);
        const NINE_WORDS: u32 = 1 << 8 | 1 << 17 | 1 << 26;
        // SAFETY: `kernel` checked the CPU, and the masks confine the two loads to the 54 and the
        // 27 bytes that their slices have.
        unsafe {
            let cells = [
                _mm512_maskz_loadu_epi8((1 << 54) - 1, clues[..54].as_ptr().cast()),
                _mm512_maskz_loadu_epi8((1 << 27) - 1, clues[54..].as_ptr().cast()),
            ];
            let (mut low_digits, mut nines) = (cells, cells);
            for (half, is_cell) in [ORDERS.is_cell, ORDERS.is_cell >> 32].into_iter().enumerate() {
                let values = _mm512_permutexvar_epi8(bytes(&ORDERS.spread), cells[half]);
                for (blocks, candidates) in [(&mut low_digits, LOW_DIGITS), (&mut nines, NINES)] {
                    let by_bit = _mm512_maskz_permutexvar_epi8(is_cell, values, bytes(&candidates));
                    blocks[half] =
                        _mm512_gf2p8affine_epi64_epi8::<0>(_mm512_set1_epi64(DIAGONAL), by_bit);
                }
            }
            for half in 0..2 {
                let order = bytes(&ORDERS.to_words[64 * half..]);
                let low_digits = _mm512_permutex2var_epi8(low_digits[0], order, low_digits[1]);
                let nines = _mm512_permutex2var_epi8(nines[0], order, nines[1]);
                let words =
                    _mm512_mask_blend_epi32((NINE_WORDS >> (16 * half)) as u16, low_digits, nines);
                Self(words).store(&mut position.words[16 * half..]);
            }
        }
    }

    /// The reverse, and then from each cell's one candidate to its value.
    #[inline(always)]
    fn pack(position: &Position, values: &mut [u8; 81]) {
        /// The matrix that takes bit `d` to `(d + 1) ^ 9`. Adding 9 then makes no bit at all a 9.
        const VALUE_OF_BIT: i64 = {
            let (mut matrix, mut entry) = (0, 0);
            while entry < 32 {
                let (digit, bit) = (entry % 8, entry / 8);
                matrix |= (((digit + 1) ^ 9) >> bit & 1) << (8 * (7 - bit) + digit);
                entry += 1;
            }
            matrix
        };
        let (low, high) = (Self::load(&position.words).0, Self::load(&position.words[16..]).0);
        let (upper, lower) = values.split_at_mut(54);
        for (half, cells) in [upper, lower].into_iter().enumerate() {
            // SAFETY: `kernel` checked the CPU, and the mask confines the store to `cells`.
            unsafe {
                let blocks =
                    _mm512_permutex2var_epi8(low, bytes(&ORDERS.to_blocks[64 * half..]), high);
                let by_bit =
                    _mm512_gf2p8affine_epi64_epi8::<0>(_mm512_set1_epi64(DIAGONAL), blocks);
                let by_cell = _mm512_permutexvar_epi8(bytes(&ORDERS.gather), by_bit);
                let digits =
                    _mm512_gf2p8affine_epi64_epi8::<9>(by_cell, _mm512_set1_epi64(VALUE_OF_BIT));
                _mm512_mask_storeu_epi8(cells.as_mut_ptr().cast(), (1 << cells.len()) - 1, digits);
            }
        }
    }
}
