//! A value confined to where two units cross, in one of them, leaves the rest of the other.

use model::BuiltInRule::LockedCandidates;
use model::{Candidates, Crossing, Position, Reason};

use crate::general::observer::Observer;

/// `rests` are the values that the rest of each unit holds.
#[inline]
pub(super) fn apply(
    position: &mut Position<'_>,
    crossing: &Crossing,
    rests: [Candidates; 2],
    observer: &mut impl Observer,
) {
    if rests[0] == rests[1] {
        return;
    }
    // A value that one rest lacks is confined to the crossing, so the other rest loses it.
    let (first, second) = crossing.rests();
    for (loser, other, cells) in [(0, 1, first), (1, 0, second)] {
        let (values, unit) = (rests[loser] - rests[other], crossing.units[other]);
        if !observer.admits(|| 1) {
            return;
        }
        position.strike(cells, values);
        observer.pattern(LockedCandidates, position, || Reason::Fit {
            values,
            unit,
            cells: super::units::holders(position, crossing.shared(), values),
        });
    }
}

/// Locked candidates where two units share a single cell. Hidden singles do all this and more.
pub(super) fn apply_at_single_cells(
    position: &mut Position<'_>,
    changed: u64,
    observer: &mut impl Observer,
) {
    let layout = position.layout();
    for (unit, cells) in super::units::units(layout, changed) {
        let [mut once, mut twice] = [Candidates::NONE; 2];
        for values in cells.iter().map(|&cell| position.at(cell)) {
            twice |= once & values;
            once |= values;
        }
        for &cell in cells {
            let values = position.at(cell) - twice;
            if values.is_empty() || !position.at(cell).is_open() || !observer.admits(|| 1) {
                continue;
            }
            for &holding in layout.units_of(cell.into()) {
                let rest = layout.unit_lists()[holding].iter().filter(|&&other| other != cell);
                rest.for_each(|&other| position.remove(other.into(), values));
            }
            let reason = || Reason::Fit { values, unit, cells: vec![cell.into()] };
            observer.pattern(LockedCandidates, position, reason);
        }
    }
}
