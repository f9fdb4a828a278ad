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
pub(super) use hidden_singles::no_place;
pub(super) use naked_singles::apply as naked_singles;

use super::Observer;
use crate::model::{BuiltInRule, Candidates, Cell, Layout, Position, RuleSet, ones};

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
        BuiltInRule::RootNakedPairs | BuiltInRule::NakedPairs | BuiltInRule::NakedSubsets => {
            naked_subsets::apply(rule, position, changed, observer);
        }
        BuiltInRule::HiddenSubsets => hidden_subsets::apply(position, changed, observer),
        BuiltInRule::Fish => fish::apply(position, observer),
    }
}

/// The units that `bits` stand for, with their indices.
pub(super) fn units(layout: &Layout, bits: u64) -> impl Iterator<Item = (usize, &[Cell])> {
    let runs = (0..).step_by(64).zip(layout.unit_lists().chunks(64));
    runs.flat_map(move |(first, run)| {
        ones(bits).map_while(move |bit| Some((first + bit, &**run.get(bit)?)))
    })
}

/// Those of `cells` whose places in the list are among `bits`.
fn picked(cells: &[Cell], bits: u64) -> Vec<usize> {
    ones(bits).map(|index| cells[index].into()).collect()
}

/// Those of `cells` that may take one of `values`.
fn holders(position: &Position<'_>, cells: &[Cell], values: Candidates) -> Vec<usize> {
    cells.iter().filter(|&&cell| position.at(cell).meets(values)).map(|&cell| cell.into()).collect()
}

/// For each value from 1, the bits of its places among `cells`.
fn places(position: &Position<'_>, cells: &[Cell]) -> [u64; 64] {
    let mut places = [0; 64];
    for (index, &cell) in cells.iter().enumerate() {
        ones(position.at(cell).0).for_each(|value| places[value] |= 1 << index);
    }
    places
}
