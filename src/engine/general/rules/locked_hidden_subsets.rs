//! If k values of a unit have no place but the k cells where it crosses another, those cells lose
//! their other values.

use crate::model::{Candidates, Crossing, Position};

/// `rests` are the values that the rest of each unit holds.
#[inline]
pub(super) fn apply(position: &mut Position<'_>, crossing: &Crossing, rests: [Candidates; 2]) {
    let (all, shared) = (position.layout().all_values(), crossing.shared());
    // Where the rests agree, once is enough.
    for elsewhere in rests.into_iter().take(1 + usize::from(rests[0] != rests[1])) {
        let confined = (all - elsewhere).len();
        if confined > shared.len() {
            position.mark_dead();
        } else if (confined == shared.len()) & position.held_by(shared).meets(elsewhere) {
            position.strike(shared, elsewhere);
        }
    }
}
