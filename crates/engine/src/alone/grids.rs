//! From a puzzle to a position, and from a position to a solution.

use model::{Grid, Puzzle};
use vector::{Boxes, each};

use super::{ALL_DIGITS, Position};

/// The candidates of a cell with each clue, where 0 is a blank.
const CANDIDATES: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// Where the cell of a box stands in reading order.
#[inline(always)]
const fn place(index: usize, cell: usize) -> usize {
    27 * (index / 3) + 3 * (index % 3) + 9 * (cell / 3) + cell % 3
}

impl<V: Boxes> Position<V> {
    #[inline(always)]
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let clues = puzzle.as_classic().expect("the route checked the layout");
        let mut candidates = [0; 81];
        for at in 0..81 {
            candidates[at] = CANDIDATES[usize::from(clues[at] % 16)];
        }
        puzzle.for_each_mark(|at, lacks| candidates[at] &= !lacks.0 as u16);
        let cells = each!(9, |cell| {
            let mut boxes = [0; 9];
            for index in 0..9 {
                boxes[index] = candidates[place(index, cell)];
            }
            V::new(boxes)
        });
        let mut position = Self { cells, rows: [V::all(); 3], columns: [V::all(); 3] };
        // The first round will find out again if it is dead.
        position.narrow_lines(&mut V::none());
        position
    }

    #[inline(always)]
    pub(super) fn to_grid(self) -> Grid {
        let mut values = [0; 81];
        for cell in 0..9 {
            for index in 0..9 {
                values[place(index, cell)] = self.cells[cell].get(index).trailing_zeros() as u8 + 1;
            }
        }
        Grid::of_81(values)
    }
}
