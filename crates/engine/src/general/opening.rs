//! Singles on a starting position, in sweeps over its open cells.
//!
//! At the start, cells are fixed by the dozen. Striking each from its peers then costs several
//! times more than keeping a few sets for each unit, which needs no unpredictable branch. The rules
//! would reach the same position, so this changes no count.

use std::hint::select_unpredictable;

use model::{Candidates, Cell, Layout, keep_cells};

/// A long chain of singles, one to a sweep, is better left to the rules.
const MOST_SWEEPS: usize = 64;

/// Buffers, kept from one puzzle to the next.
#[derive(Default)]
pub(super) struct Opening {
    units: Vec<Unit>,
    open: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
struct Unit {
    /// The values of its fixed cells.
    placed: Candidates,
    /// The values that this sweep has seen in one of its cells, and in two.
    once: Candidates,
    twice: Candidates,
    /// The values that the last sweep saw in just one.
    lone: Candidates,
}

impl Opening {
    /// Narrows `cells`, and returns whether no fixed cell has its value left in a peer.
    pub fn sweep(&mut self, layout: &Layout, cells: &mut [Candidates], hidden: bool) -> bool {
        if !layout.has_only_units() || !self.place_clues(layout, cells) {
            return false;
        }
        for sweep in 0..MOST_SWEEPS {
            let were_open = self.open.len();
            self.narrow_open_cells(layout, cells);
            // The first sweep cannot know of hidden singles.
            if self.open.len() == were_open && (sweep > 0 || !hidden) {
                return true;
            }
            for unit in &mut self.units {
                let lone = if hidden { unit.once - unit.twice } else { Candidates::NONE };
                *unit = Unit { placed: unit.placed, lone, ..Unit::default() };
            }
        }
        false
    }

    /// Lists the open cells, and returns whether the others are free of clashes.
    fn place_clues(&mut self, layout: &Layout, cells: &[Candidates]) -> bool {
        let mut clashes = Candidates::NONE;
        self.units.clear();
        self.units.extend(layout.unit_lists().iter().map(|unit| {
            let mut placed = Candidates::NONE;
            for &cell in unit {
                let value = if_fixed(cells[usize::from(cell)]);
                clashes |= placed & value;
                placed |= value;
            }
            Unit { placed, ..Unit::default() }
        }));
        self.open.clear();
        self.open.extend(0..cells.len() as Cell);
        keep_cells(&mut self.open, |cell| cells[cell].is_open());
        clashes.is_empty()
    }

    fn narrow_open_cells(&mut self, layout: &Layout, cells: &mut [Candidates]) {
        let units = &mut self.units[..];
        keep_cells(&mut self.open, |cell| {
            let (mut values, mut lone) = (cells[cell], Candidates::NONE);
            for &unit in layout.units_of(cell) {
                values = values - units[unit].placed;
                lone |= units[unit].lone;
            }
            values = select_unpredictable(values.meets(lone), values & lone, values);
            let fixed = if_fixed(values);
            for &unit in layout.units_of(cell) {
                let unit = &mut units[unit];
                unit.placed |= fixed;
                unit.twice |= unit.once & values;
                unit.once |= values;
            }
            cells[cell] = values;
            values != fixed
        });
    }
}

#[inline(always)]
fn if_fixed(values: Candidates) -> Candidates {
    select_unpredictable(values.is_open(), Candidates::NONE, values)
}
