//! What part of a search did, in a form that adds up.

use crate::engine::tally::{Budget, End};
use crate::model::Counters;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine::planes) struct Progress {
    pub counters: Counters,
    pub solutions: u64,
    /// At least the guesses before its first solution, or all its guesses if it has none.
    pub lead: u64,
    /// The guesses since its last solution.
    pub barren: u64,
    /// At least the longest run of guesses without a solution across two of its pieces.
    pub longest_barren: u64,
    pub stop: Stop,
}

/// Why it halted. If none is set, it was interrupted to report.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine::planes) struct Stop {
    /// It ran out of fuel just before a guess, or just after a solution.
    pub at_guess: bool,
    pub at_solution: bool,
    /// Nothing is left of it.
    pub is_exhausted: bool,
}

impl Progress {
    /// This followed by `next` in depth-first order.
    pub fn then(&self, next: &Self) -> Self {
        let (ours, theirs) = (self.counters, next.counters);
        Self {
            counters: Counters {
                guesses: ours.guesses + theirs.guesses,
                backtracks: ours.backtracks + theirs.backtracks,
                fills: ours.fills + theirs.fills,
                depth: ours.depth.max(theirs.depth),
            },
            solutions: self.solutions + next.solutions,
            lead: if self.solutions > 0 { self.lead } else { ours.guesses + next.lead },
            barren: if next.solutions > 0 { next.barren } else { self.barren + theirs.guesses },
            longest_barren: (self.longest_barren.max(next.longest_barren))
                .max(self.barren + next.lead),
            stop: next.stop,
        }
    }

    /// Whether a search that ran alone might have been cut off before it got this far.
    pub fn may_overshoot(&self, budget: &Budget) -> bool {
        self.counters.guesses > budget.guesses
            || self.longest_barren > budget.patience
            || self.solutions > budget.solutions
            || (self.solutions == budget.solutions && !self.stop.at_solution)
    }

    /// How `budget` cuts off a search that got just this far, if it does.
    #[inline(always)]
    pub fn cut(&self, budget: &Budget) -> Option<End> {
        if self.solutions == budget.solutions {
            Some(End::Finished)
        } else if self.stop.at_guess {
            budget.refusal(self.counters.guesses, self.barren)
        } else {
            None
        }
    }
}
