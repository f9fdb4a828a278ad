//! One puzzle's candidates, as they lie in a slot and on its stack.
//!
//! A word holds the places of one digit in one band of three rows. Each row has a spare bit
//! above it, so that one addition or subtraction works on all three rows at once:
//!
//! ```text
//! bit  31 30 | 29  28 ... 20 | 19  18 ... 10 |  9   8 ...  0
//!       0  0 |  0    row 2   |  0    row 1   |  0    row 0      column 0 is the lowest bit
//! ```

use crate::model::{Candidates, ones};

/// The distance in bits from one row of a word to the next.
pub(super) const ROW_STRIDE: u32 = 10;
/// The first column of each row. Multiplying by it repeats a row's pattern in all three.
pub(super) const EACH_ROW: u32 = 1 | 1 << ROW_STRIDE | 1 << (2 * ROW_STRIDE);
/// All 27 cells of a band.
pub(super) const CELLS: u32 = 0o777 * EACH_ROW;
/// Nine digits in each of three bands.
pub(super) const WORDS: usize = 27;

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
    pub fn from_clues(clues: &[u8; 81]) -> Self {
        let mut position = Self::default();
        for (band, cells) in clues.chunks_exact(27).enumerate() {
            // Indexed by value, so blanks come first. Sixteen entries spare a bounds check.
            let mut places = [0; 16];
            for (cell, &value) in cells.iter().enumerate() {
                places[usize::from(value & 15)] |= 1 << bit_of(cell);
            }
            for digit in 0..9 {
                position.words[9 * band + digit] = places[digit + 1] | places[0];
            }
        }
        position
    }

    /// The values of a solved position.
    pub fn write_values(&self, values: &mut [u8; 81]) {
        for (word, &places) in self.words[..WORDS].iter().enumerate() {
            for row in 0..3 {
                let column = (places >> (ROW_STRIDE as usize * row)).trailing_zeros() as usize;
                values[27 * (word / 9) + 9 * row + column.min(8)] = (word % 9) as u8 + 1;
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
