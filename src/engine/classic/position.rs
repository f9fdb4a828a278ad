//! One puzzle's candidates, as they lie in a slot and on its stack.
//!
//! A word holds the places of one digit in one band of three rows. Each row has a spare bit
//! above it, so that one addition or subtraction works on all three rows at once:
//!
//! ```text
//! bit  31 30 | 29  28 ... 20 | 19  18 ... 10 |  9   8 ...  0
//!       0  0 |  0    row 2   |  0    row 1   |  0    row 0      column 0 is the lowest bit
//! ```

use wide::u8x16;

use crate::model::{Candidates, ones};

/// The distance in bits from one row of a word to the next.
pub(super) const ROW_STRIDE: u32 = 10;
/// The first column of each row. Multiplying by it repeats a row's pattern in all three.
pub(super) const EACH_ROW: u32 = 1 | 1 << ROW_STRIDE | 1 << (2 * ROW_STRIDE);
/// All 27 cells of a band.
pub(super) const CELLS: u32 = 0o777 * EACH_ROW;
/// Nine digits in each of three bands.
pub(super) const WORDS: usize = 27;
/// The first cells of two runs of 16 that overlap to cover a band.
pub(super) const HALVES: [usize; 2] = [0, 11];

/// Word `9 * band + digit`, padded to two cache lines so that a copy is two stores.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Position {
    pub words: [u32; 32],
}

/// The bit of a band's cell, counted in reading order from 0 to 26.
#[inline(always)]
pub(super) const fn bit_of(cell: usize) -> usize {
    cell + cell / 9
}

impl Position {
    /// The rules have yet to clear each clue from its peers: every blank has every digit.
    #[inline(always)]
    pub fn set_clues(&mut self, clues: &[u8; 81]) {
        for band in 0..3 {
            let [low, high] = HALVES.map(|first| {
                u8x16::new(*clues[27 * band + first..].first_chunk().expect("16 cells"))
            });
            let places = |value: usize| {
                let value = u8x16::splat(value as u8);
                low.simd_eq(value).to_bitmask() | high.simd_eq(value).to_bitmask() << HALVES[1]
            };
            for digit in 0..9 {
                let cells = places(0) | places(digit + 1);
                // Adding bits to themselves moves them up, which opens the spare bits.
                self.words[9 * band + digit] = cells + (cells & !0o777) + 2 * (cells & !0o777_777);
            }
        }
    }

    /// In a band of a solved position, the cells whose value has bit 0 set, then bit 1, 2 and 3.
    #[inline(always)]
    pub fn value_bits(&self, band: usize) -> [u32; 4] {
        let of = |value: usize| self.words[9 * band + value - 1];
        [
            of(1) | of(3) | of(5) | of(7) | of(9),
            of(2) | of(3) | of(6) | of(7),
            of(4) | of(5) | of(6) | of(7),
            of(8) | of(9),
        ]
    }

    /// The values of a solved position.
    #[inline(always)]
    pub fn write_values(&self, values: &mut [u8; 81]) {
        /// Each bit of the index as a byte.
        static WIDENED: [u64; 256] = {
            let (mut table, mut index) = ([0; 256], 1);
            while index < 256 {
                table[index] = table[index / 2] << 8 | index as u64 & 1;
                index += 1;
            }
            table
        };
        for band in 0..3 {
            let bits = self.value_bits(band);
            for row in 0..3 {
                let mut eight = 0;
                for bit in 0..4 {
                    eight |= WIDENED[(bits[bit] >> bit_of(9 * row)) as usize % 256] << bit;
                }
                let cells = &mut values[27 * band + 9 * row..][..9];
                cells[..8].copy_from_slice(&eight.to_le_bytes());
                // The multiplication adds up the eight bytes, and a row adds up to 45.
                cells[8] = 45 - (eight.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8;
            }
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: usize, values: Candidates) {
        for digit in ones(values.0) {
            self.words[9 * (cell / 27) + digit] &= !(1 << bit_of(cell % 27));
        }
    }

    /// Fixes the cell `bit` of `band` to `digit`.
    #[inline(always)]
    pub fn fix(&mut self, band: usize, digit: usize, bit: u32) {
        for word in &mut self.words[9 * band..][..9] {
            *word &= !bit;
        }
        self.words[9 * band + digit] |= bit;
    }
}
