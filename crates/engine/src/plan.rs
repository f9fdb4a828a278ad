//! A strategy, resolved for one kind of puzzle into what the engines do.

use model::BuiltInRule::RootNakedPairs;
use model::{Branch, Layout, Method, RuleSet, Strategy};

use super::planes;

/// The guesses without a new solution after which `tuned` hands a puzzle to the SAT solver. Each
/// takes about as long as that solver would, which is far longer on hard pencilmarks than on clues.
const CLASSIC_PATIENCE: u64 = 20_000;
const PENCILMARK_PATIENCE: u64 = 10_000_000;
const SMALL_LAYOUT_PATIENCE: u64 = 200_000;
const GENERAL_PATIENCE: u64 = 2_000;
/// Up to this size, `fewest` on the planes beats conflict-driven branching off them. That needs
/// fewer guesses, but each costs twenty times as much.
const MOST_CELLS_OF_SMALL_LAYOUT: usize = 100;
/// On the larger layouts that the planes take, the guesses without a new solution after which
/// `tuned` switches from `fewest` to conflict-driven branching.
const PATIENCE_WITH_FEWEST: u64 = 200;

pub(super) fn is_small(layout: &Layout) -> bool {
    planes::fits(layout) && layout.cells() <= MOST_CELLS_OF_SMALL_LAYOUT
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// `Tuned` here is the branching on chutes, for classic 9x9.
    Named(Branch),
    /// `tuned` on large layouts: `fewest` until it has made so many guesses without a new solution,
    /// and from then on the two-way choice with most part in recent dead ends.
    Conflicts { after: u64 },
}

/// A search with propagation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan<'a> {
    /// For the rules and the branching that a user added.
    pub strategy: &'a Strategy,
    /// The rules before the first guess, and after it.
    pub root_rules: RuleSet,
    pub rules: RuleSet,
    pub choice: Choice,
    pub patience: u64,
}

impl<'a> Plan<'a> {
    /// `None` for the strategies that do not propagate.
    pub fn new(
        strategy: &'a Strategy,
        layout: &Layout,
        rests_on_pencilmarks: bool,
    ) -> Option<Self> {
        let Method::Search(root_rules, branch) = strategy.method else { return None };
        let (choice, patience) = match branch {
            _ if strategy.own_branching.is_some() => (Choice::Named(Branch::Fewest), u64::MAX),
            // With few clues, hardly a digit is confined enough for the branching on chutes.
            Branch::Tuned if layout.is_classic() && rests_on_pencilmarks => {
                (Choice::Named(Branch::Degree), PENCILMARK_PATIENCE)
            }
            Branch::Tuned if layout.is_classic() => (Choice::Named(branch), CLASSIC_PATIENCE),
            Branch::Tuned if is_small(layout) => {
                (Choice::Named(Branch::Fewest), SMALL_LAYOUT_PATIENCE)
            }
            Branch::Tuned => {
                let after = if planes::fits(layout) { PATIENCE_WITH_FEWEST } else { 0 };
                (Choice::Conflicts { after }, GENERAL_PATIENCE)
            }
            _ => (Choice::Named(branch), u64::MAX),
        };
        // The SAT solver knows nothing of a user's rule, which may exclude solutions.
        let patience = if strategy.is_built_in() { patience } else { u64::MAX };
        let rules = root_rules.without(RootNakedPairs);
        Some(Self { strategy, root_rules, rules, choice, patience })
    }

    /// The branching that the planes run, and their patience. A search that they hand over for lack
    /// of conflicts starts again on the general engine.
    pub fn on_planes(&self) -> (Branch, u64) {
        match self.choice {
            Choice::Named(branch) => (branch, self.patience),
            Choice::Conflicts { after } => (Branch::Fewest, after),
        }
    }
}
