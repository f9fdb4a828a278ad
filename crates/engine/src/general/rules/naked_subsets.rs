//! If k cells of a unit hold k values between them, those values leave the rest of the unit.

use model::{BuiltInRule, Candidates, Position, Reason};

use super::confined::{self, TooFew};
use crate::general::observer::Observer;

/// `rule` is one of the three that differ only in their largest k.
pub(super) fn apply(
    rule: BuiltInRule,
    position: &mut Position<'_>,
    changed: u64,
    observer: &mut impl Observer,
) {
    let largest = if rule == BuiltInRule::NakedSubsets { confined::LARGEST } else { 2 };
    let mut held = [0; 64];
    for (unit, cells) in super::units::units(position.layout(), changed) {
        let reason = |subset, values| Reason::Hold {
            cells: super::units::picked(cells, subset),
            values: Candidates(values),
            units: vec![unit],
        };
        held.iter_mut().zip(cells).for_each(|(held, &cell)| *held = position.at(cell).0);
        let searched = confined::for_each(&held[..cells.len()], largest, |subset, values| {
            if !observer.admits(|| subset.count_ones() as usize) {
                return;
            }
            let rest = cells.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 0);
            rest.for_each(|(_, &cell)| position.remove(cell.into(), Candidates(values)));
            observer.pattern(rule, position, || reason(subset, values));
        });
        if let Err(TooFew(subset, values)) = searched {
            position.mark_dead();
            return observer.pattern(rule, position, || reason(subset, values));
        }
    }
}
