//! Eight lanes on AVX2.

use std::arch::x86_64::*;

use crate::engine::classic::Kernel;
use crate::engine::classic::driver::Driver;
use crate::engine::classic::position::{HALVES, Position, bit_of};
use crate::engine::classic::vector::{Vector, swap_halves_by_shifting};

pub(super) fn kernel() -> Option<Box<dyn Kernel>> {
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    supported.then(Driver::<Avx2>::boxed)
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
#[inline(never)]
fn enabled<R>(work: impl FnOnce() -> R) -> R {
    // With no vector of its own on the stack, LLVM may spill to addresses that split cache lines.
    std::hint::black_box(&Avx2::zero());
    work()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

super::operators! {
    Avx2:
    BitAnd<Self>::bitand = |a, b| _mm256_and_si256(a.0, b.0);
    BitOr<Self>::bitor = |a, b| _mm256_or_si256(a.0, b.0);
    BitXor<Self>::bitxor = |a, b| _mm256_xor_si256(a.0, b.0);
    Add<Self>::add = |a, b| _mm256_add_epi32(a.0, b.0);
    Sub<Self>::sub = |a, b| _mm256_sub_epi32(a.0, b.0);
    Shl<u32>::shl = |a, bits| _mm256_sllv_epi32(a.0, Self::splat(bits).0);
    Shr<u32>::shr = |a, bits| _mm256_srlv_epi32(a.0, Self::splat(bits).0);
}

/// The byte shuffles between a band's 27 cells and the bits of its words. A shuffle cannot cross
/// the middle of a vector, so the cells are held as two [`HALVES`].
struct Orders {
    /// For each bit, where its cell is in that half. With the top bit set, it has none.
    spread: [u8; 32],
    /// For each cell of the halves, the byte of a word that has its bit, and that bit.
    byte: [u8; 32],
    bit: [u8; 32],
}

const ORDERS: Orders = {
    let mut orders = Orders { spread: [0x80; 32], byte: [0; 32], bit: [0; 32] };
    let mut place = 0;
    while place < 32 {
        let bit = bit_of(HALVES[place / 16] + place % 16);
        if bit / 16 == place / 16 {
            orders.spread[bit] = place as u8 % 16;
        }
        (orders.byte[place], orders.bit[place]) = (bit as u8 / 8, 1 << (bit % 8));
        place += 1;
    }
    orders
};

/// A table for each half of a vector.
const fn by_value(entries: [u8; 10]) -> [u8; 32] {
    let mut table = [0; 32];
    table.split_at_mut(10).0.copy_from_slice(&entries);
    table.split_at_mut(16).1.split_at_mut(10).0.copy_from_slice(&entries);
    table
}

#[inline(always)]
fn bytes(table: &[u8; 32]) -> __m256i {
    // SAFETY: `kernel` checked the CPU, and the array has the 32 bytes that are read.
    unsafe { _mm256_loadu_si256(table.as_ptr().cast()) }
}

impl Avx2 {
    /// All ones in the lanes that are zero.
    #[inline(always)]
    fn is_zero(self) -> __m256 {
        // SAFETY: `kernel` checked the CPU.
        unsafe { _mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256())) }
    }
}

impl Vector for Avx2 {
    const LANES: usize = 8;

    #[inline(always)]
    fn with_features<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `kernel` checked the CPU for each feature that `enabled` names.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe { _mm256_set1_epi32(word as i32) })
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        // SAFETY: `kernel` checked the CPU, and the slice has the 8 words that are read.
        Self(unsafe { _mm256_loadu_si256(words[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: `kernel` checked the CPU, and the slice has the 8 words that are written.
        unsafe { _mm256_storeu_si256(words[..8].as_mut_ptr().cast(), self.0) }
    }

    /// Two rounds of interleaving transpose the four 4x4 corners; then two of those change places.
    #[inline(always)]
    fn transpose(rows: &mut [Self]) {
        // SAFETY: `kernel` checked the CPU.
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
    fn nonzero_lanes(self) -> u32 {
        // SAFETY: `kernel` checked the CPU.
        unsafe { _mm256_movemask_ps(self.is_zero()) as u32 ^ 0xff }
    }

    #[inline(always)]
    fn if_nonzero(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe {
            _mm256_blendv_epi8(then.0, otherwise.0, _mm256_castps_si256(self.is_zero()))
        })
    }

    /// Looks up the count of each half byte, then adds up each lane's bytes.
    #[inline(always)]
    fn count_ones(self) -> Self {
        let nibble = Self::splat(0x0f0f_0f0f);
        // SAFETY: `kernel` checked the CPU.
        unsafe {
            let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let counts = _mm256_broadcastsi128_si256(counts);
            let low = Self(_mm256_shuffle_epi8(counts, (self & nibble).0));
            let high = Self(_mm256_shuffle_epi8(counts, ((self >> 4) & nibble).0));
            let halves = _mm256_maddubs_epi16((low + high).0, _mm256_set1_epi8(1));
            Self(_mm256_madd_epi16(halves, _mm256_set1_epi16(1)))
        }
    }

    /// Whole half-words move and merge in two instructions.
    #[inline(always)]
    fn swap_halves(a: Self, b: Self, width: u32) -> [Self; 2] {
        if width != 16 {
            return swap_halves_by_shifting(a, b, width);
        }
        // SAFETY: `kernel` checked the CPU.
        unsafe {
            [
                Self(_mm256_blend_epi16::<0b1010_1010>(a.0, (b << 16).0)),
                Self(_mm256_blend_epi16::<0b1010_1010>((a >> 16).0, b.0)),
            ]
        }
    }

    /// Looks up each cell's candidates as a byte, and reads one digit after another off the top bits.
    #[inline(always)]
    fn unpack(clues: &[u8; 81], position: &mut Position) {
        const LOW_DIGITS: [u8; 32] = by_value([!0, 1, 2, 4, 8, 16, 32, 64, 128, 0]);
        const NINES: [u8; 32] = by_value([!0, 0, 0, 0, 0, 0, 0, 0, 0, !0]);
        for band in 0..3 {
            let [low, high] = HALVES.map(|first| clues[27 * band + first..][..16].as_ptr());
            let words = &mut position.words[9 * band..][..9];
            // SAFETY: `kernel` checked the CPU, and each pointer is to the 16 bytes that are read.
            unsafe {
                let values = _mm256_loadu2_m128i(high.cast(), low.cast());
                let spread = bytes(&ORDERS.spread);
                // A bit with no cell keeps its top bit set, and so looks up nothing.
                let by_bit =
                    _mm256_blendv_epi8(_mm256_shuffle_epi8(values, spread), spread, spread);
                words[8] = _mm256_movemask_epi8(_mm256_shuffle_epi8(bytes(&NINES), by_bit)) as u32;
                let mut others = _mm256_shuffle_epi8(bytes(&LOW_DIGITS), by_bit);
                for digit in (0..8).rev() {
                    words[digit] = _mm256_movemask_epi8(others) as u32;
                    others = _mm256_add_epi8(others, others);
                }
            }
        }
    }

    /// Widens each bit of the values to a byte for each cell.
    #[inline(always)]
    fn pack(position: &Position, values: &mut [u8; 81]) {
        for band in 0..3 {
            let mut halves = [0_u8; 32];
            // SAFETY: `kernel` checked the CPU, and the array has the 32 bytes that are written.
            unsafe {
                let (bit, mut sum) = (bytes(&ORDERS.bit), Self::zero());
                for cells in position.value_bits(band).into_iter().rev() {
                    let byte = _mm256_shuffle_epi8(Self::splat(cells).0, bytes(&ORDERS.byte));
                    let minus_one = _mm256_cmpeq_epi8(_mm256_and_si256(byte, bit), bit);
                    sum = Self(_mm256_sub_epi8((sum + sum).0, minus_one));
                }
                _mm256_storeu_si256(halves.as_mut_ptr().cast(), sum.0);
            }
            for (first, half) in HALVES.into_iter().zip(halves.chunks_exact(16)) {
                values[27 * band + first..][..16].copy_from_slice(half);
            }
        }
    }
}
