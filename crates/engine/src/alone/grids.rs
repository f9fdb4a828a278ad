//! From a puzzle to a position, and from a position to a solution.

use bytemuck::{Pod, cast};
use model::{Grid, Puzzle};
use vector::grid::{self, Table};
use vector::{Boxes, each};

use super::{ALL_DIGITS, Position};

/// The candidates of a cell with each clue, where 0 is a blank.
const CANDIDATES: Table =
    Table::new([ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0]);

/// A de Bruijn sequence: times each single digit's set, it has other top four bits.
const SEQUENCE: u16 = 0x09af;
/// The digit for those bits.
const DIGITS: Table = {
    let (mut digits, mut digit) = ([0; 16], 1);
    while digit <= 9 {
        digits[(SEQUENCE << (digit - 1)) as usize >> 12] = digit;
        digit += 1;
    }
    Table::new(digits)
};

/// Where the cell of a box stands in reading order.
#[inline(always)]
pub(super) const fn place(index: usize, cell: usize) -> usize {
    27 * (index / 3) + 3 * (index % 3) + 9 * (cell / 3) + cell % 3
}

impl<V: Boxes> Position<V> {
    #[inline(always)]
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let clues = grid::read::<V>(puzzle.as_classic().expect("the route checked the layout"));
        let mut cells = each!(9, |cell| CANDIDATES.get(clues[cell]));
        if puzzle.has_pencilmarks() {
            let mut lacking = [[0; 9]; 9];
            puzzle.for_each_mark(|at, lacks| {
                lacking[at / 9 % 3 * 3 + at % 3][at / 27 * 3 + at % 9 / 3] = lacks.0 as u16;
            });
            cells = each!(9, |cell| cells[cell] & !V::new(lacking[cell]));
        }
        let mut position = Self { cells, rows: [V::all(); 3], columns: [V::all(); 3] };
        position.narrow_lines();
        position
    }

    /// Writes it over `grid`, since a copy would wait long for so many small stores.
    #[inline(always)]
    pub(super) fn write_solution(&self, grid: &mut Grid) {
        let digits = each!(9, |cell| DIGITS.get((self.cells[cell] * V::splat(SEQUENCE)) >> 12));
        grid::write(digits, grid.values_mut().try_into().expect("81 cells"));
    }
}

impl<V: Pod> Position<V> {
    /// The same bits in another type of vector.
    #[inline(always)]
    pub(super) fn cast<Other: Pod>(self) -> Position<Other> {
        Position { cells: cast(self.cells), rows: cast(self.rows), columns: cast(self.columns) }
    }
}
