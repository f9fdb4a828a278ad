//! A value with one place in a unit fixes that cell. A value with none is a dead end.

use model::{BuiltInRule, Candidates, Position, Reason};

use crate::general::observer::Observer;

pub(super) fn apply(position: &mut Position<'_>, changed: u64, observer: &mut impl Observer) {
    let all = position.layout().all_values();
    for (unit, cells) in super::units::units(position.layout(), changed) {
        let [mut once, mut twice, mut in_open_cells] = [Candidates::NONE; 3];
        for values in cells.iter().map(|&cell| position.at(cell)) {
            twice |= once & values;
            once |= values;
            in_open_cells |=
                std::hint::select_unpredictable(values.is_open(), values, Candidates::NONE);
        }
        if once != all {
            return no_place(position, unit, once, observer);
        }
        let lone = in_open_cells - twice;
        if lone.is_empty() {
            continue;
        }
        for &cell in cells {
            let values = position.at(cell) & lone;
            let reason = || Reason::Fit { values, unit, cells: vec![cell.into()] };
            if values.is_open() {
                position.mark_dead();
                return observer.pattern(BuiltInRule::HiddenSingles, position, reason);
            } else if !values.is_empty() {
                position.remove(cell.into(), all - values);
                observer.pattern(BuiltInRule::HiddenSingles, position, reason);
            }
        }
        // Following each find at once lets the rest of this sweep build on it.
        super::naked_singles::apply(position, observer);
        if position.is_dead() {
            return;
        }
    }
}

/// Ends a position in which `unit` has no values but those `held`.
pub(in crate::general) fn no_place(
    position: &mut Position<'_>,
    unit: usize,
    held: Candidates,
    observer: &mut impl Observer,
) {
    let values = position.layout().all_values() - held;
    position.mark_dead();
    let reason = || Reason::Fit { values, unit, cells: Vec::new() };
    observer.pattern(BuiltInRule::HiddenSingles, position, reason);
}
