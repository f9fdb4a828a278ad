//! The words that go into a slot and come out of it, bit by bit.
//!
//! ```text
//! grid record       in    the clues            limits
//!                   out   the first solution   counters (three words)
//! position record   both  a bit for each candidate, then a word with the number of fixed cells
//! ```

use std::ops::Range;

use model::Layout;

/// Some bits of a record's words after its grid.
pub(super) type Field = Range<usize>;

/// How many guesses, and how many solutions, a slot may count before it must report.
pub(super) const MAX_LIMIT: u64 = (1 << 10) - 1;

pub(super) mod limit {
    use super::Field;

    pub const GUESSES: Field = 0..10;
    pub const SOLUTIONS: Field = 10..20;
    pub const IS_ROOT: Field = 20..21;
    pub const KEEPS_SOLUTION: Field = 21..22;
}

pub(super) mod counter {
    use super::Field;

    pub const WORDS: usize = 3;
    pub const GUESSES: Field = 0..10;
    pub const SOLUTIONS: Field = 10..20;
    pub const GUESSES_AT_SOLUTION: Field = 20..30;
    /// A leaf for each guess and for each copy that already waited, and a full grid at each node.
    pub const BACKTRACKS: Field = 32..43;
    pub const FILLS: Field = 43..63;
    pub const DEPTH: Field = 64..73;
    /// Why the slot halted, if it did.
    pub const AT_GUESS: Field = 73..74;
    pub const AT_SOLUTION: Field = 74..75;
    pub const IS_EXHAUSTED: Field = 75..76;
    /// The scalar side adds this.
    pub const CLUES: Field = 80..96;
}

#[inline(always)]
pub(super) fn read(words: &[u32], field: Field) -> u64 {
    (words[field.start / 32] >> (field.start % 32) & ((1 << field.len()) - 1)).into()
}

/// Where a layout's cells lie in the records.
///
/// Up to 15 values, a byte holds two cells: one from the first half of the grid in its low four
/// bits, and one from the second half in its high four. An odd grid's middle cell goes in as
/// both, and comes out of the first half.
#[derive(Clone, Copy)]
pub(super) struct Format {
    pub cells: usize,
    pub values: usize,
}

impl Format {
    pub const CLASSIC: Self = Self { cells: 81, values: 9 };

    pub fn of(layout: &Layout) -> Self {
        Self { cells: layout.cells(), values: layout.values() }
    }

    #[inline(always)]
    pub fn cells_per_byte(self) -> usize {
        if self.values < 16 { 2 } else { 1 }
    }

    #[inline(always)]
    pub fn grid_bytes(self) -> usize {
        if self.values < 16 { self.cells.div_ceil(2) } else { self.cells }
    }

    #[inline(always)]
    pub fn grid_words(self) -> usize {
        self.grid_bytes().div_ceil(4)
    }

    #[inline(always)]
    pub fn position_words(self) -> usize {
        (self.cells * self.values).div_ceil(32)
    }

    /// The cell that a byte of the grid holds in its `half`, and where in its word that begins.
    #[inline(always)]
    pub fn locate(self, byte: usize, half: usize) -> (usize, usize) {
        let in_word = if cfg!(target_endian = "little") { byte % 4 } else { 3 - byte % 4 };
        (byte + half * (self.cells - self.grid_bytes()), 8 * in_word + 4 * half)
    }

    /// Where a cell begins among the bits of the grid, for `unpack` to find it.
    #[inline(always)]
    pub fn first_bit(self, cell: usize) -> usize {
        let half = usize::from(cell >= self.grid_bytes());
        let byte = cell - half * (self.cells - self.grid_bytes());
        32 * (byte / 4) + self.locate(byte, half).1
    }

    #[inline(always)]
    pub fn pack(self, values: &[u8], record: &mut [u32]) {
        let length = self.grid_bytes();
        let bytes = &mut bytemuck::cast_slice_mut::<u32, u8>(record)[..length];
        let (low, high) = (&values[..length], &values[self.cells - length..][..length]);
        if self.cells_per_byte() == 1 {
            return bytes.copy_from_slice(low);
        }
        match length {
            32.. => pack_runs::<32>(low, high, bytes),
            8.. => pack_runs::<8>(low, high, bytes),
            _ => pack_runs::<1>(low, high, bytes),
        }
    }

    #[inline(always)]
    pub fn unpack(self, record: &[u32], values: &mut [u8]) {
        let length = self.grid_bytes();
        let bytes = &bytemuck::cast_slice::<u32, u8>(record)[..length];
        if self.cells_per_byte() == 1 {
            return values.copy_from_slice(bytes);
        }
        match length {
            32.. => unpack_runs::<32>(bytes, values),
            8.. => unpack_runs::<8>(bytes, values),
            _ => unpack_runs::<1>(bytes, values),
        }
    }
}

// Grids move in runs that the compiler turns into vectors. The last may overlap the one before it.

#[inline(always)]
fn pack_runs<const N: usize>(low: &[u8], high: &[u8], bytes: &mut [u8]) {
    for run in 0..bytes.len().div_ceil(N) {
        let (start, mut both) = ((N * run).min(bytes.len() - N), [0; N]);
        let (low, high) = (&low[start..][..N], &high[start..][..N]);
        for at in 0..N {
            both[at] = low[at] | high[at] << 4;
        }
        bytes[start..][..N].copy_from_slice(&both);
    }
}

#[inline(always)]
fn unpack_runs<const N: usize>(bytes: &[u8], values: &mut [u8]) {
    let second_half = values.len() - bytes.len();
    for run in 0..bytes.len().div_ceil(N) {
        let (start, mut low, mut high) = ((N * run).min(bytes.len() - N), [0; N], [0; N]);
        let both = &bytes[start..][..N];
        for at in 0..N {
            (low[at], high[at]) = (both[at] % 16, both[at] / 16);
        }
        values[second_half + start..][..N].copy_from_slice(&high);
        values[start..][..N].copy_from_slice(&low);
    }
}
