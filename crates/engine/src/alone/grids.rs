//! From a puzzle to a position, and from a position to a solution.

use bytemuck::{Pod, cast};
use model::{Grid, Puzzle};
use vector::{Boxes, each};

use super::{ALL_DIGITS, Position};

/// The candidates of a cell with each clue, where 0 is a blank. It has room for any byte.
const CANDIDATES: [u16; 256] = {
    let mut table = [ALL_DIGITS; 256];
    let mut digit = 1;
    while digit <= 9 {
        table[digit] = 1 << (digit - 1);
        digit += 1;
    }
    table
};

/// Where the cell of a box stands in reading order.
#[inline(always)]
pub(super) const fn place(index: usize, cell: usize) -> usize {
    27 * (index / 3) + 3 * (index % 3) + 9 * (cell / 3) + cell % 3
}

impl<V: Boxes> Position<V> {
    #[inline(always)]
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let clues = puzzle.as_classic().expect("the route checked the layout");
        let mut cells = [V::none(); 9];
        for cell in 0..9 {
            let mut boxes = [0; 9];
            for index in 0..9 {
                boxes[index] = CANDIDATES[usize::from(clues[place(index, cell)])];
            }
            cells[cell] = V::new(boxes);
        }
        if puzzle.has_pencilmarks() {
            let mut lacking = [[0; 9]; 9];
            puzzle.for_each_mark(|at, lacks| {
                lacking[at / 9 % 3 * 3 + at % 3][at / 27 * 3 + at % 9 / 3] = lacks.0 as u16;
            });
            cells = each!(9, |cell| cells[cell] & !V::new(lacking[cell]));
        }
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

impl<V: Pod> Position<V> {
    /// The same bits in another type of vector.
    #[inline(always)]
    pub(super) fn cast<Other: Pod>(self) -> Position<Other> {
        Position { cells: cast(self.cells), rows: cast(self.rows), columns: cast(self.columns) }
    }
}
