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
mod units;

pub(super) use crossings::LOCKED;
pub(super) use hidden_singles::no_place;
pub(super) use naked_singles::apply as naked_singles;
pub(super) use units::units;

use super::observer::Observer;
use crate::model::{BuiltInRule, Position, RuleSet};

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
