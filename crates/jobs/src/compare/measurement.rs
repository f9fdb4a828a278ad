//! One strategy on one puzzle.

use model::{Counters, Outcome, Status};

/// What one strategy did on one puzzle. Counters and time are summed over the symmetries.
#[derive(Clone, Debug)]
pub(super) struct Measurement {
    pub status: Status,
    pub solutions: u64,
    pub counters: Counters,
    pub nanos: u64,
    pub handed_over: bool,
    pub note: Option<Box<str>>,
}

impl Measurement {
    pub fn of(outcome: &Outcome) -> Self {
        let Outcome { status, solutions, counters, nanos, handed_over, ref note, .. } = *outcome;
        Self { status, solutions, counters, nanos, handed_over, note: note.clone() }
    }

    /// For another solver, as if it took these `guesses` on each of the `runs`. With a count, it
    /// stands as `Unique`, and with none, as given up.
    pub fn of_other_solver(guesses: Option<u64>, runs: u32) -> Self {
        let mut measurement = Self::of(&Outcome::INVALID);
        measurement.status = if guesses.is_some() { Status::Unique } else { Status::GaveUp };
        measurement.counters.guesses = guesses.unwrap_or(0).saturating_mul(runs.into());
        measurement
    }

    /// Adds another run. One that gave up or was handed over marks the whole puzzle.
    pub fn add(&mut self, outcome: &Outcome) {
        self.counters.guesses += outcome.counters.guesses;
        self.counters.backtracks += outcome.counters.backtracks;
        self.counters.fills += outcome.counters.fills;
        self.counters.depth += outcome.counters.depth;
        self.nanos += outcome.nanos;
        if self.ran_to_end() && !outcome.ran_to_end() {
            *self = Self { counters: self.counters, nanos: self.nanos, ..Self::of(outcome) };
        }
    }

    /// The guesses, if the strategy searched to the end on every run.
    pub fn guesses(&self) -> Option<u64> {
        if self.ran_to_end() { Some(self.counters.guesses) } else { None }
    }

    fn ran_to_end(&self) -> bool {
        self.status != Status::GaveUp && !self.handed_over
    }
}
