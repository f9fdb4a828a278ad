//! Sets of the 729 clues that a classic puzzle could have.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use model::{Candidates, ones};

/// The value of each cell, and 0 for a blank.
pub(super) type Clues = [u8; 81];

/// A value in a cell. They are numbered by cell and then by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Clue(u16);

impl Clue {
    pub const COUNT: usize = 729;

    pub fn new(cell: usize, value: u8) -> Self {
        Self(9 * cell as u16 + u16::from(value) - 1)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn cell(self) -> usize {
        self.index() / 9
    }

    pub fn value(self) -> u8 {
        (self.0 % 9) as u8 + 1
    }

    pub fn add_to(self, clues: &mut [u8]) {
        clues[self.cell()] = self.value();
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ClueSet([u64; 12]);

impl ClueSet {
    /// The clues of a puzzle or a solution.
    #[inline]
    pub fn of_values(values: &[u8]) -> Self {
        let values = &values[..81];
        Self::of_masks(|cell| 1 << values[cell] >> 1)
    }

    #[inline]
    pub fn of_candidates(cells: &[Candidates; 81]) -> Self {
        Self::of_masks(|cell| cells[cell].to_mask())
    }

    /// From nine bits for each cell.
    #[inline]
    pub fn of_masks(mask_of: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; 12];
        // Seven cells fill a word but for one bit, so each run of them starts one bit earlier.
        for run in 0..12 {
            let cells = 7 * run..81.min(7 * run + 7);
            let bits = cells.rev().fold(0, |bits, cell| bits << 9 | mask_of(cell));
            words[run] = bits >> run;
            if run > 0 {
                words[run - 1] |= bits << (64 - run);
            }
        }
        Self(words)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn contains(&self, clue: Clue) -> bool {
        self.0[clue.index() / 64] >> (clue.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn remove(&mut self, clue: Clue) {
        self.0[clue.index() / 64] &= !(1 << (clue.index() % 64));
    }

    /// In rising order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Clue> {
        (0..12).flat_map(move |at| ones(self.0[at]).map(move |bit| Clue((64 * at + bit) as u16)))
    }

    /// The first clue from number `start` on, going round to the beginning.
    #[inline]
    pub fn first_from(&self, start: usize) -> Option<Clue> {
        let mut at = start / 64;
        let mut word = self.0[at] & u64::MAX << (start % 64);
        for _ in 0..=12 {
            if word != 0 {
                return Some(Clue((64 * at) as u16 + word.trailing_zeros() as u16));
            }
            at = (at + 1) % 12;
            word = self.0[at];
        }
        None
    }

    /// All clues in one cell.
    #[inline]
    pub fn of_cell(cell: usize) -> Self {
        Self::before(cell + 1) - Self::before(cell)
    }

    /// All clues in the cells before `cell`.
    #[inline]
    pub fn before(cell: usize) -> Self {
        Self(from_fn(|at| !u64::MAX.unbounded_shl((9 * cell).saturating_sub(64 * at) as u32)))
    }
}

impl BitAnd for ClueSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for ClueSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl Sub for ClueSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & !other.0[at]))
    }
}
