//! If the k cells where two units cross hold k values between them, those leave the rest of both.

use std::cmp::Ordering;

use crate::model::Position;

pub(super) fn apply(position: &mut Position<'_>, changed: u64) {
    for crossing in super::crossings(position.layout(), changed) {
        let values = position.held_by(&crossing.shared);
        match values.len().cmp(&crossing.shared.len()) {
            Ordering::Less => return position.mark_dead(),
            // Naked singles see to a crossing that is all fixed.
            Ordering::Equal if crossing.shared.iter().any(|&cell| position.at(cell).is_open()) => {
                crossing.rests.iter().for_each(|rest| position.strike(rest, values));
            }
            _ => {}
        }
    }
}
