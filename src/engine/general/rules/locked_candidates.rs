//! A value confined to where two units cross, in one of them, leaves the rest of the other.

use crate::model::{Candidates, Crossing, Position};

/// `rests` are the values that the rest of each unit holds.
#[inline]
pub(super) fn apply(position: &mut Position<'_>, crossing: &Crossing, rests: [Candidates; 2]) {
    // A value that one rest lacks is confined to the crossing, so the other rest loses it.
    let confined = rests[0] ^ rests[1];
    if !confined.is_empty() {
        let (first, second) = crossing.rests();
        position.strike(first, confined);
        position.strike(second, confined);
    }
}

/// The same where two units share a single cell. Hidden singles do all this and more.
pub(super) fn apply_at_single_cells(position: &mut Position<'_>, changed: u64) {
    let layout = position.layout();
    for unit in super::units(layout, changed) {
        let [mut once, mut twice] = [Candidates::NONE; 2];
        for values in unit.iter().map(|&cell| position.at(cell)) {
            twice |= once & values;
            once |= values;
        }
        for &cell in unit {
            let lone = position.at(cell) - twice;
            if lone.is_empty() || !position.at(cell).is_open() {
                continue;
            }
            let holding = super::units(layout, layout.unit_bits(cell.into()));
            for other in holding.filter(|other| other.contains(&cell)) {
                let rest = other.iter().filter(|&&other_cell| other_cell != cell);
                rest.for_each(|&other_cell| position.remove(other_cell.into(), lone));
            }
        }
    }
}
