//! What part of a search did, in a form that adds up.

use model::Counters;

use crate::tally::{Budget, End};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Work {
    pub counters: Counters,
    pub solutions: u64,
    /// At least the guesses before its first solution, or all its guesses if it has none.
    pub before_solution: u64,
    /// The guesses since its last solution.
    pub since_solution: u64,
    /// At least the longest run of guesses without a solution across two of its pieces.
    pub longest_gap: u64,
    pub stop: Stop,
}

/// Why it halted. If none is set, it was interrupted to report.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stop {
    /// It reached a limit just before a guess, or just after a solution.
    pub at_guess: bool,
    pub at_solution: bool,
    /// Nothing is left of it.
    pub is_exhausted: bool,
}

impl Work {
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
            before_solution: if self.solutions > 0 {
                self.before_solution
            } else {
                ours.guesses + next.before_solution
            },
            since_solution: if next.solutions > 0 {
                next.since_solution
            } else {
                self.since_solution + theirs.guesses
            },
            longest_gap: (self.longest_gap.max(next.longest_gap))
                .max(self.since_solution + next.before_solution),
            stop: next.stop,
        }
    }

    /// What is left of `budget` after this.
    #[inline(always)]
    pub fn leaves(&self, budget: &Budget) -> Budget {
        Budget {
            solutions: budget.solutions.saturating_sub(self.solutions),
            guesses: budget.guesses.saturating_sub(self.counters.guesses),
            patience: budget.patience.saturating_sub(self.since_solution),
        }
    }

    /// Whether a search that ran alone might have been cut off before it got this far.
    pub fn may_overshoot(&self, budget: &Budget) -> bool {
        self.counters.guesses > budget.guesses
            || self.longest_gap > budget.patience
            || self.solutions > budget.solutions
            || (self.solutions == budget.solutions && !self.stop.at_solution)
    }

    /// How `budget` cuts off a search that got just this far, if it does.
    #[inline(always)]
    pub fn cut(&self, budget: &Budget) -> Option<End> {
        if self.solutions == budget.solutions {
            Some(End::Finished)
        } else if self.stop.at_guess {
            budget.refusal(self.counters.guesses, self.since_solution)
        } else {
            None
        }
    }
}
