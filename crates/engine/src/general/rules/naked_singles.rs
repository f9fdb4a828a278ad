//! A fixed cell's value leaves its peers, and the values next to it leave its neighbours.

use model::{BuiltInRule, Position, Reason};

use crate::general::observer::Observer;

#[inline]
pub(in crate::general) fn apply(position: &mut Position<'_>, observer: &mut impl Observer) {
    let layout = position.layout();
    while !position.is_dead()
        && let Some(cell) = position.take_fresh()
    {
        let value = position.candidates(cell);
        position.strike(layout.peers_of(cell), value);
        position.strike(layout.neighbours_of(cell), value.adjacent());
        let reason = || Reason::Hold { cells: vec![cell], values: value, units: Vec::new() };
        observer.pattern(BuiltInRule::NakedSingles, position, reason);
    }
}
