//! A strategy, resolved for one layout into what the engines do.

use crate::model::BuiltInRule::{HiddenSingles, LockedCandidates, LockedSubsets, NakedPairs};
use crate::model::{Branch, Layout, Method, RuleSet, Strategy};

/// The guesses without a new solution after which `default` hands a puzzle to the SAT solver.
/// A guess on the kernel costs a small part of one on a large grid, so it gets many more.
const CLASSIC_PATIENCE: u64 = 20_000;
const GENERAL_PATIENCE: u64 = 2_000;

/// `lookahead` scores only this many cells of each band, which suits a vector.
pub(super) const SHORTLIST_PER_BAND: usize = 3;
/// What `lookahead` counts for a two-candidate cell, which a loss would fix. Others count 1.
pub(super) const PAIR_WEIGHT: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Named(Branch),
    /// On classic 9x9: among the cells with the fewest candidates, the one that does most to others.
    Lookahead,
    /// On other layouts: the cell with most part in recent dead ends, for each of its candidates.
    Conflicts,
}

/// A search with propagation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan<'a> {
    /// For the rules and the branching that a user added.
    pub strategy: &'a Strategy,
    pub rules: RuleSet,
    /// The rules before the first guess: all of `rules`, and maybe more.
    pub root_rules: RuleSet,
    pub choice: Choice,
    pub patience: u64,
}

impl<'a> Plan<'a> {
    /// `None` for the strategies that do not propagate.
    pub fn new(strategy: &'a Strategy, layout: &Layout) -> Option<Self> {
        match strategy.method {
            Method::Backtrack | Method::Sat => None,
            Method::Fixed(rules, branch) => {
                let choice = Choice::Named(branch);
                Some(Self { strategy, rules, root_rules: rules, choice, patience: u64::MAX })
            }
            Method::Tuned => {
                let rules = RuleSet::of(&[HiddenSingles, LockedCandidates, LockedSubsets]);
                // The SAT solver knows nothing of a user's rule, which may exclude solutions.
                let patience = match (strategy.is_built_in(), layout.is_classic()) {
                    (false, _) => u64::MAX,
                    (true, true) => CLASSIC_PATIENCE,
                    (true, false) => GENERAL_PATIENCE,
                };
                let choice =
                    if layout.is_classic() { Choice::Lookahead } else { Choice::Conflicts };
                let root_rules = rules.with(NakedPairs);
                Some(Self { strategy, rules, root_rules, choice, patience })
            }
        }
    }
}
