//! One strategy on one puzzle.

use model::{Counters, Outcome, Status};

/// Summed over the symmetries.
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

    /// Another solver's, as if it took as many guesses on each of so many `runs`.
    pub fn counted(guesses: Option<u64>, runs: u32) -> Self {
        let counters = Counters {
            guesses: guesses.unwrap_or(0).saturating_mul(runs.into()),
            ..Counters::default()
        };
        let status = if guesses.is_some() { Status::Unique } else { Status::GaveUp };
        Self { status, counters, ..Self::of(&Outcome::INVALID) }
    }

    /// One run that gave up or was handed over marks the whole puzzle.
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

    pub fn ran_to_end(&self) -> bool {
        self.status != Status::GaveUp && !self.handed_over
    }
}
