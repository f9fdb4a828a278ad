//! The bookkeeping of one search: its counters, and when it must stop.

use std::ops::ControlFlow;

use model::{Cancel, Counters, Grid, Outcome, Puzzle, Status};

use super::options::SolveOptions;

/// Receives each solution with the counters so far, and says whether to go on.
pub(super) type OnSolution<'a> = &'a mut dyn FnMut(Grid, Counters) -> ControlFlow<()>;

/// Asks one puzzle after another, each depending on the outcome of the last.
pub trait FollowUp {
    /// Whether another puzzle takes the place of the one at `index`, given how that came out.
    fn follows(&mut self, index: usize, status: Status, guesses: u64) -> bool;

    /// That other puzzle.
    fn puzzle(&self, index: usize) -> &Puzzle;
}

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

    /// With at most so many `guesses`.
    pub fn within(self, guesses: u64) -> Self {
        Self { guesses: self.guesses.min(guesses), ..self }
    }

    #[inline(always)]
    pub fn budget(&self, patience: u64) -> Budget {
        Budget { solutions: self.solutions, guesses: self.guesses, patience }
    }
}

/// The counts at which a search is cut off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub solutions: u64,
    pub guesses: u64,
    /// Guesses without a new solution.
    pub patience: u64,
}

impl Budget {
    pub const UNLIMITED: Self = Self { solutions: u64::MAX, guesses: u64::MAX, patience: u64::MAX };

    /// Why a search may not guess again, after so many `guesses` of which the last were `since_solution`.
    #[inline(always)]
    pub fn refusal(&self, guesses: u64, since_solution: u64) -> Option<End> {
        if guesses >= self.guesses {
            Some(End::GaveUp)
        } else {
            (since_solution >= self.patience).then_some(End::HandedOver)
        }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// Nothing is left to search, or it has as many solutions as were asked for.
    Finished,
    GaveUp,
    /// Its patience ran out, and it is for the next engine to finish.
    HandedOver,
}

impl End {
    #[inline(always)]
    pub fn status(self, solutions: u64, limit: u64) -> Status {
        match self {
            Self::Finished => Status::of_finished(solutions, limit),
            Self::GaveUp | Self::HandedOver => Status::GaveUp,
        }
    }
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
        if let Some(end) =
            limits.budget(patience).refusal(self.counters.guesses, self.since_solution())
        {
            return Err(end);
        }
        self.counters.guesses += 1;
        self.counters.depth = self.counters.depth.max(waiting as u64);
        Ok(())
    }

    #[inline(always)]
    pub fn record(&self, end: End, limits: &Limits<'_>, outcome: &mut Outcome) {
        outcome.status = end.status(self.solutions, limits.solutions);
        (outcome.solutions, outcome.counters) = (self.solutions, self.counters);
        outcome.handed_over = end == End::HandedOver;
    }

    /// The guesses since the last solution.
    #[inline(always)]
    pub fn since_solution(&self) -> u64 {
        self.counters.guesses - self.guesses_at_last_solution
    }
}
