//! If k values of a unit have no place but the k cells where it crosses another, those cells lose
//! their other values.

use crate::model::Position;

pub(super) fn apply(position: &mut Position<'_>, changed: u64) {
    let all = position.layout().all_values();
    for crossing in super::crossings(position.layout(), changed) {
        let (shared, (first, second)) = (crossing.shared(), crossing.rests());
        for rest in [first, second] {
            let elsewhere = position.held_by(rest);
            let confined = (all - elsewhere).len();
            if confined > shared.len() {
                return position.mark_dead();
            } else if confined == shared.len() && position.held_by(shared).meets(elsewhere) {
                position.strike(shared, elsewhere);
            }
        }
    }
}
