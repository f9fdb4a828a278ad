//! From a puzzle to a position, and from a position to a solution.

use std::ops::ControlFlow;

use bytemuck::{Pod, cast};
use model::{Grid, Outcome, Puzzle};
use vector::grid::{self, Table};
use vector::{Boxes, each};

use super::{ALL_DIGITS, Position};
use crate::tally::{OnSolution, Tally};

/// The candidates of a cell with each clue, where 0 is a blank.
const CANDIDATES: Table =
    Table::new([ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0]);

/// A de Bruijn sequence: its products with the nine single digits all differ in their top four bits.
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

impl<V: Boxes> Position<V> {
    #[inline(always)]
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let clues = puzzle.as_classic().expect("the route checked the layout");
        let mut cells = grid::read::<V>(clues, &CANDIDATES);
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

    /// Keeps a solved position if it is the first, and passes it on if solutions are listed.
    #[inline(always)]
    pub(super) fn report(
        &self,
        tally: &Tally,
        outcome: &mut Outcome,
        on_solution: &mut Option<OnSolution<'_>>,
    ) -> ControlFlow<()> {
        let place = match tally.solutions {
            0 => &mut outcome.solution,
            _ if on_solution.is_some() => &mut None,
            _ => return ControlFlow::Continue(()),
        };
        // It is written in place, since a copy would wait long for so many small stores.
        let solution = place.insert(Grid::blank(81));
        let top_bits = each!(9, |cell| (self.cells[cell] * V::splat(SEQUENCE)) >> 12);
        grid::write(top_bits, &DIGITS, solution.values_mut().try_into().expect("81 cells"));
        match on_solution {
            Some(each) => each(solution.clone(), tally.counters),
            None => ControlFlow::Continue(()),
        }
    }
}

impl<V: Pod> Position<V> {
    /// The same bits in another type of vector.
    #[inline(always)]
    pub(super) fn cast<Other: Pod>(self) -> Position<Other> {
        Position { cells: cast(self.cells), rows: cast(self.rows), columns: cast(self.columns) }
    }
}
