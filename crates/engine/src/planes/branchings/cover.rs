//! The part of `cover` that looks at places: a value may have fewer in a unit than any cell has
//! candidates.

use model::Layout;
use vector::{Vector, any, each, pass};

use super::split::{Decoder, Split};
use crate::planes::cells::{Cells, MAX_CELLS, VALUE_COUNT_BITS};
use crate::planes::number;
use crate::planes::number::count;

/// Where that is so, moves a split in the cell with the fewest candidates to that value's first place.
pub(super) fn prefer_places<V: Vector>(split: &mut Split<V>, cells: &Cells<V>, layout: &Layout) {
    pass!({
        let (size, held) = (cells.values, split.candidates(cells, cells.values));
        let mut fewest = count!(VALUE_COUNT_BITS, size, |value| held[value]);
        // Until the end, the place of this split is a unit.
        let (mut by_unit, mut has_won) = (Split::none(), V::none());
        for (index, unit) in layout.unit_lists().iter().enumerate() {
            // Nothing can beat two, and in most slots some early unit has that.
            if number::is_above(&fewest, 2).is_empty() {
                break;
            }
            let mut is_best = V::none();
            for value in 0..size {
                let places = count!(VALUE_COUNT_BITS, size, |at| cells.candidates
                    [usize::from(unit[at]) * size + value]);
                let wins = number::greater(&fewest, &places) & number::is_above(&places, 1);
                number::copy(&mut fewest, &places, wins);
                number::set(&mut by_unit.value, value, wins);
                is_best |= wins;
            }
            number::set(&mut by_unit.place, index, is_best);
            has_won |= is_best;
        }
        if has_won.is_empty() {
            return;
        }
        number::copy(&mut split.value, &by_unit.value, has_won);
        let (units, is_value) =
            (Decoder::of(&by_unit), each!(16, |value| number::is(&by_unit.value, value)));
        let mut is_place = [V::none(); MAX_CELLS];
        for (cell, values) in cells.candidates.chunks_exact(size).enumerate() {
            is_place[cell] = has_won & any!(size, |value| is_value[value] & values[value]);
        }
        for (index, unit) in layout.unit_lists().iter().enumerate() {
            for cell in unit.iter().rev().map(|&cell| usize::from(cell)) {
                number::set(&mut split.place, cell, units.is(index) & is_place[cell]);
            }
        }
    });
}
