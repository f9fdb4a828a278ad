//! If k values have k places in a unit, those cells lose their other values.

use model::BuiltInRule::HiddenSubsets;
use model::{Candidates, Position, Reason, ones};

use super::confined::{self, TooFew};
use crate::general::observer::Observer;

pub(super) fn apply(position: &mut Position<'_>, changed: u64, observer: &mut impl Observer) {
    for (unit, cells) in super::units::units(position.layout(), changed) {
        let reason = |values, subset| Reason::Fit {
            values: Candidates(values),
            unit,
            cells: super::units::picked(cells, subset),
        };
        let places = &super::units::places(position, cells)[..cells.len()];
        let searched = confined::for_each(places, confined::LARGEST, |values, subset| {
            if !observer.admits(|| subset.count_ones() as usize) {
                return;
            }
            ones(subset).for_each(|at| position.remove(cells[at].into(), Candidates(!values)));
            observer.pattern(HiddenSubsets, position, || reason(values, subset));
        });
        if let Err(TooFew(values, subset)) = searched {
            position.mark_dead();
            return observer.pattern(HiddenSubsets, position, || reason(values, subset));
        }
    }
}
