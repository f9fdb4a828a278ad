//! If k values of a unit have no place but the k cells where it crosses another, those cells lose
//! their other values.

use model::{BuiltInRule, Candidates, Crossing, Position, Reason};

use crate::general::observer::Observer;

/// `rests` are the values that the rest of each unit holds.
#[inline]
pub(super) fn apply(
    position: &mut Position<'_>,
    crossing: &Crossing,
    rests: [Candidates; 2],
    observer: &mut impl Observer,
) {
    let (all, shared) = (position.layout().all_values(), crossing.shared());
    // Where the rests agree, once is enough.
    let distinct = 1 + usize::from(rests[0] != rests[1]);
    for (elsewhere, unit) in rests.into_iter().zip(crossing.units).take(distinct) {
        let values = all - elsewhere;
        if values.len() > shared.len() {
            position.mark_dead();
        } else if (values.len() == shared.len()) & position.held_by(shared).meets(elsewhere) {
            position.strike(shared, elsewhere);
        }
        observer.pattern(BuiltInRule::LockedHiddenSubsets, position, || Reason::Fit {
            values,
            unit,
            cells: shared.iter().map(|&cell| cell.into()).collect(),
        });
    }
}
