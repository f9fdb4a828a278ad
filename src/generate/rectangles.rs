//! Clues that are plainly needed, which saves about a third of the costliest tests.
//!
//! Four cells in two boxes that read `a b` over `b a` could just as well read `b a` over `a b`. So
//! a unique puzzle keeps a clue among them.

use crate::model::{Grid, Puzzle};

/// More are rare, and leaving one out only costs a test.
const MOST: usize = 16;

/// The rectangles of a classic solution, and how many clues each has left.
pub(super) struct Rectangles {
    /// For each cell, a bit for each rectangle that it is in.
    of_cell: [u16; 81],
    /// For each rectangle, the bits of how many clues it has, less one.
    spare: [u16; 2],
}

impl Rectangles {
    /// None, unless the puzzle is classic.
    pub fn of(puzzle: &Puzzle, solution: &Grid) -> Self {
        let mut found = Self { of_cell: [0; 81], spare: [!0; 2] };
        let (Some(clues), Some(values)) = (puzzle.as_classic(), solution.as_81()) else {
            return found;
        };
        let mut corners = [[0; 4]; MOST + 1];
        let mut count = 0;
        for (down, across) in [(9, 1), (1, 9)] {
            for upper in 0..9 {
                let mut place_above = [0; 16];
                (0..9).for_each(|at| {
                    place_above[usize::from(values[upper * down + at * across] & 15)] = at
                });
                // Each two lines of a band come up once.
                let lower = upper / 3 * 3 + (upper + 1) % 3;
                let partner =
                    |at: usize| place_above[usize::from(values[lower * down + at * across] & 15)];
                for left in 0..6 {
                    let right = partner(left);
                    let [top, bottom] = [upper * down, lower * down];
                    corners[count] = [
                        top + left * across,
                        top + right * across,
                        bottom + left * across,
                        bottom + right * across,
                    ];
                    count +=
                        usize::from((right > left) & (partner(right) == left) & (count < MOST));
                }
            }
        }
        for (rectangle, cells) in corners[..count].iter().enumerate() {
            cells.iter().for_each(|&cell| found.of_cell[cell] |= 1 << rectangle);
        }
        (0..81).for_each(|cell| found.note(cell, clues[cell] != 0));
        found
    }

    /// Whether the clue at `cell` is the last one in some rectangle.
    #[inline]
    pub fn needs(&self, cell: usize) -> bool {
        self.holding(cell) & !(self.spare[0] | self.spare[1]) != 0
    }

    /// Counts down in the rectangles of a clue that is not kept.
    #[inline]
    pub fn note(&mut self, cell: usize, is_kept: bool) {
        let losers = self.holding(cell) * u16::from(!is_kept);
        self.spare = [self.spare[0] ^ losers, self.spare[1] ^ (losers & !self.spare[0])];
    }

    #[inline]
    fn holding(&self, cell: usize) -> u16 {
        self.of_cell.get(cell).copied().unwrap_or(0)
    }
}
