//! If the k cells where two units cross hold k values between them, those leave the rest of both.

use model::{BuiltInRule, Candidates, Crossing, Position, Reason};

use crate::general::observer::Observer;

#[inline]
pub(super) fn apply(
    position: &mut Position<'_>,
    crossing: &Crossing,
    observer: &mut impl Observer,
) {
    let (mut values, mut beyond_fixed) = (Candidates::NONE, Candidates::NONE);
    for cell in crossing.shared().iter().map(|&cell| position.at(cell)) {
        values |= cell;
        beyond_fixed |= cell.without_smallest();
    }
    // Naked singles see to a crossing that is all fixed.
    if (values.len() <= crossing.shared().len()) & !beyond_fixed.is_empty() {
        if values.len() < crossing.shared().len() {
            position.mark_dead();
        } else {
            let (first, second) = crossing.rests();
            position.strike(first, values);
            position.strike(second, values);
        }
        observer.pattern(BuiltInRule::LockedSubsets, position, || Reason::Hold {
            cells: crossing.shared().iter().map(|&cell| cell.into()).collect(),
            values,
            units: crossing.units.into(),
        });
    }
}
