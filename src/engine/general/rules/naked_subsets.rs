//! If k cells of a unit hold k values between them, those values leave the rest of the unit.

use super::confined;
use crate::model::{Candidates, Position};

pub(super) fn apply(position: &mut Position<'_>, changed: u64, largest: usize) {
    let mut held = [0; 64];
    for unit in super::units(position.layout(), changed) {
        held.iter_mut().zip(unit).for_each(|(held, &cell)| *held = position.at(cell).0);
        let searched = confined::for_each(&held[..unit.len()], largest, |cells, values| {
            let rest = unit.iter().enumerate().filter(|(index, _)| cells >> index & 1 == 0);
            rest.for_each(|(_, &cell)| position.remove(cell.into(), Candidates(values)));
        });
        if searched.is_err() {
            return position.mark_dead();
        }
    }
}
