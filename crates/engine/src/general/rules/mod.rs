//! The built-in rules. Each takes the bits of the units that changed, and may skip the others.

mod bit_table;
mod chains;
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
mod trials;
mod units;
mod xy_wing;

pub(super) use crossings::LOCKED;
pub(super) use hidden_singles::no_place;
use model::{BatchRule, BuiltInRule, Position, Positions, RuleSet};
pub(super) use naked_singles::apply as naked_singles;
pub(super) use units::units;

use super::observer::Observer;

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
        BuiltInRule::XyWing => xy_wing::apply(position, observer),
        BuiltInRule::XChains | BuiltInRule::Chains => chains::apply(rule, position, observer),
        BuiltInRule::Trials => trials::apply(position, observer),
    }
}

/// One of the rules, for positions that the planes hand out.
pub(crate) struct ByPosition(pub BuiltInRule);

impl BatchRule for ByPosition {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn apply(&self, positions: Positions<'_>) {
        let rules = RuleSet::of(&[self.0]);
        positions.for_each(|position| apply(self.0, rules, position, u64::MAX, &mut ()));
    }
}
