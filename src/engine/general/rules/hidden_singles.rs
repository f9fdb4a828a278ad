//! A value with one place in a unit fixes that cell. A value with none is a dead end.

use crate::engine::general::Observer;
use crate::model::{BuiltInRule, Candidates, Position};

pub(super) fn apply(position: &mut Position<'_>, changed: u64, observer: &mut impl Observer) {
    let all = position.layout().all_values();
    for unit in super::units(position.layout(), changed) {
        let [mut once, mut twice, mut in_open_cells] = [Candidates::NONE; 3];
        for values in unit.iter().map(|&cell| position.at(cell)) {
            twice |= once & values;
            once |= values;
            in_open_cells |=
                std::hint::select_unpredictable(values.is_open(), values, Candidates::NONE);
        }
        if once != all {
            return position.mark_dead();
        }
        let lone = in_open_cells - twice;
        if lone.is_empty() {
            continue;
        }
        for &cell in unit {
            let claims = position.at(cell) & lone;
            if claims.is_open() {
                return position.mark_dead();
            } else if !claims.is_empty() {
                position.remove(cell.into(), all - claims);
            }
        }
        // Following each find at once lets the rest of this sweep build on it.
        observer.rule(BuiltInRule::HiddenSingles.name(), position.cells());
        super::naked_singles(position, observer);
        if position.is_dead() {
            return;
        }
    }
}
