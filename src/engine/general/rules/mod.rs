//! The built-in rules. Each takes the bits of the units that changed, and may skip the others.

mod confined;
mod crossings;
mod fish;
mod hidden_singles;
mod hidden_subsets;
mod locked_candidates;
mod locked_hidden_subsets;
mod locked_subsets;
mod naked_singles;
mod naked_subsets;

pub(super) use crossings::LOCKED;
pub(super) use naked_singles::apply as naked_singles;

use super::Observer;
use crate::model::{BuiltInRule, Cell, Layout, Position, RuleSet, ones};

pub(super) fn apply(
    rule: BuiltInRule,
    all_rules: RuleSet,
    position: &mut Position<'_>,
    changed: u64,
    observer: &mut impl Observer,
) {
    match rule {
        BuiltInRule::NakedSingles => naked_singles(position, observer),
        BuiltInRule::HiddenSingles => hidden_singles::apply(position, changed, observer),
        BuiltInRule::LockedCandidates
        | BuiltInRule::LockedSubsets
        | BuiltInRule::LockedHiddenSubsets => {
            crossings::apply(position, all_rules, changed, observer);
        }
        BuiltInRule::RootNakedPairs | BuiltInRule::NakedPairs => {
            naked_subsets::apply(position, changed, 2);
        }
        BuiltInRule::NakedSubsets => naked_subsets::apply(position, changed, confined::LARGEST),
        BuiltInRule::HiddenSubsets => hidden_subsets::apply(position, changed),
        BuiltInRule::Fish => fish::apply(position),
    }
    observer.rule(rule.name(), position.cells());
}

/// The units that `bits` stand for.
pub(super) fn units(layout: &Layout, bits: u64) -> impl Iterator<Item = &[Cell]> {
    let runs = layout.unit_lists().chunks(64);
    runs.flat_map(move |run| ones(bits).map_while(|bit| run.get(bit).map(AsRef::as_ref)))
}

/// For each value from 1, the bits of its places among `cells`.
fn places(position: &Position<'_>, cells: &[Cell]) -> [u64; 64] {
    let mut places = [0; 64];
    for (index, &cell) in cells.iter().enumerate() {
        ones(position.at(cell).0).for_each(|value| places[value] |= 1 << index);
    }
    places
}
