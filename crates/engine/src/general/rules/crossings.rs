//! One sweep over the crossings for all three locked rules, which share their inputs.

use model::BuiltInRule::*;
use model::{BuiltInRule, Position, RuleSet};

use super::{locked_candidates, locked_hidden_subsets, locked_subsets};
use crate::general::observer::Observer;

pub(in crate::general) const LOCKED: [BuiltInRule; 3] =
    [LockedCandidates, LockedSubsets, LockedHiddenSubsets];

pub(super) fn apply(
    position: &mut Position<'_>,
    rules: RuleSet,
    changed: u64,
    observer: &mut impl Observer,
) {
    let crossings = position.layout().crossings().iter();
    for crossing in crossings.filter(|crossing| crossing.unit_bits & changed != 0) {
        if !observer.admits(|| 1) {
            return;
        }
        let (first, second) = crossing.rests();
        let rests = [position.held_by(first), position.held_by(second)];
        if rules.has(LockedCandidates) {
            locked_candidates::apply(position, crossing, rests, observer);
        }
        if rules.has(LockedSubsets) {
            locked_subsets::apply(position, crossing, observer);
        }
        if rules.has(LockedHiddenSubsets) {
            locked_hidden_subsets::apply(position, crossing, rests, observer);
        }
    }
    if rules.has(LockedCandidates) && !rules.has(HiddenSingles) {
        locked_candidates::apply_at_single_cells(position, changed, observer);
    }
}
