//! If the k cells where two units cross hold k values between them, those leave the rest of both.

use crate::model::{Candidates, Crossing, Position};

#[inline]
pub(super) fn apply(position: &mut Position<'_>, crossing: &Crossing) {
    let (mut values, mut beyond_fixed) = (Candidates::NONE, Candidates::NONE);
    for cell in crossing.shared().iter().map(|&cell| position.at(cell)) {
        values |= cell;
        beyond_fixed |= cell.without_smallest();
    }
    // Naked singles see to a crossing that is all fixed.
    if (values.len() <= crossing.shared().len()) & !beyond_fixed.is_empty() {
        if values.len() < crossing.shared().len() {
            return position.mark_dead();
        }
        let (first, second) = crossing.rests();
        position.strike(first, values);
        position.strike(second, values);
    }
}
