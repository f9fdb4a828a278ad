//! If k values have k places in a unit, those cells lose their other values.

use super::confined;
use crate::model::{Candidates, Position, ones};

pub(super) fn apply(position: &mut Position<'_>, changed: u64) {
    for unit in super::units(position.layout(), changed) {
        let places = super::places(position, unit);
        let searched =
            confined::for_each(&places[..unit.len()], confined::LARGEST, |values, cells| {
                ones(cells)
                    .for_each(|index| position.remove(unit[index].into(), Candidates(!values)));
            });
        if searched.is_err() {
            return position.mark_dead();
        }
    }
}
