//! The bookkeeping of one search: its counters, and when it must stop.

use std::ops::ControlFlow;

use super::SolveOptions;
use crate::model::{Cancel, Counters, Grid, Outcome, Status};

/// Receives each solution with the counters so far, and says whether to go on.
pub(super) type OnSolution<'a> = &'a mut dyn FnMut(Grid, Counters) -> ControlFlow<()>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits<'a> {
    pub solutions: u64,
    pub guesses: u64,
    pub cancel: &'a Cancel,
}

impl<'a> Limits<'a> {
    pub fn of(options: &'a SolveOptions) -> Self {
        let guesses = options.max_guesses.unwrap_or(u64::MAX);
        Self { solutions: options.limit, guesses, cancel: &options.cancel }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// Nothing is left to search, or it has as many solutions as were asked for.
    Finished,
    GaveUp,
    /// It is for the SAT solver to finish.
    HandedOver,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub counters: Counters,
    pub solutions: u64,
    guesses_at_last_solution: u64,
}

impl Tally {
    #[inline(always)]
    pub fn dead_end(&mut self) {
        // The starting position is no backtrack.
        self.counters.backtracks += u64::from(self.counters.guesses > 0);
    }

    /// Counts a solution, and says whether more are wanted.
    #[inline(always)]
    pub fn solution(&mut self, limits: &Limits<'_>) -> bool {
        self.solutions += 1;
        self.guesses_at_last_solution = self.counters.guesses;
        self.solutions < limits.solutions
    }

    /// Counts a guess that leaves `waiting` copies, unless the search must end first.
    #[inline(always)]
    pub fn guess(&mut self, waiting: usize, patience: u64, limits: &Limits<'_>) -> Result<(), End> {
        if self.counters.guesses >= limits.guesses {
            return Err(End::GaveUp);
        }
        if self.counters.guesses - self.guesses_at_last_solution >= patience {
            return Err(End::HandedOver);
        }
        self.counters.guesses += 1;
        self.counters.depth = self.counters.depth.max(waiting as u64);
        Ok(())
    }

    #[inline(always)]
    pub fn record(&self, end: End, limits: &Limits<'_>, outcome: &mut Outcome) {
        outcome.status = match end {
            End::Finished => Status::of_finished(self.solutions, limits.solutions),
            End::GaveUp | End::HandedOver => Status::GaveUp,
        };
        outcome.solutions = self.solutions;
        outcome.counters = self.counters;
        outcome.handed_over = end == End::HandedOver;
    }
}
