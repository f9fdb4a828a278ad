//! The way of a small call: one puzzle after another, with no buffers and no threads.

use std::borrow::Cow;
use std::time::Instant;

use model::{Error, Outcome, Puzzle, Result, Status};
use vector::Backend;

use super::{Put, Solver};
use crate::alone::Search;
use crate::one_by_one;
use crate::plan::Plan;
use crate::route::{Engine, Route};
use crate::tally::Limits;

/// A solver with only a moment judges a call by so many of its first puzzles.
const SAMPLE: usize = 8;
/// It gives up at a search with more guesses than this.
const GUESSES_IN_A_MOMENT: u64 = 1024;

impl Solver {
    /// Solves the first of `count` puzzles, for as long as this way is the fastest, and returns how
    /// many that was. `given` has the puzzle at each place.
    ///
    /// # Errors
    /// If the solver has only a moment, and the call looks longer.
    pub(super) fn solve_first<'p>(
        &mut self,
        count: usize,
        given: &dyn Fn(usize) -> Cow<'p, Puzzle>,
        put: Put<'_>,
    ) -> Result<usize> {
        let sample = if self.reach.is_moment() { SAMPLE } else { 0 };
        // Those after the sample must be enough for the planes by themselves.
        let together = count.saturating_sub(sample);
        // The mean of the whole sample, in which one hard puzzle counts the same wherever it stands.
        let mut nodes = 0.0;
        for at in 0..count {
            let puzzle = given(at);
            let route = Route::on(self.backend, &self.options, Some(puzzle.layout()));
            if at <= sample {
                route.check_reach(self.reach, together, nodes)?;
            }
            if at >= sample && !route.starts_singly(together) {
                return Ok(at);
            }
            let Some(outcome) = self.solve_short(&route, &puzzle) else {
                if self.reach.is_moment() && route.short_search() >= GUESSES_IN_A_MOMENT {
                    return Err(Error::Cancelled);
                }
                let nodes = nodes + (2 * route.short_search()) as f64 / SAMPLE as f64;
                return route.check_reach(self.reach, count - at, nodes).map(|()| at);
            };
            if at < sample {
                let leaves = outcome.counters.backtracks + outcome.solutions;
                nodes += (outcome.counters.guesses + leaves) as f64 / SAMPLE as f64;
            }
            put(at, outcome);
        }
        Ok(count)
    }

    /// `None` if the search is not short.
    fn solve_short(&mut self, route: &Route, puzzle: &Puzzle) -> Option<Outcome> {
        let limits = &Limits::of(&self.options).within(route.short_search());
        let strategy = &self.options.strategy;
        let plan = &Plan::new(strategy, puzzle.layout(), puzzle.rests_on_pencilmarks())?;
        let mut outcome = Outcome::INVALID;
        let start = Instant::now();
        let backend = if route.engine(1) == Engine::Alone {
            let stack = &mut self.searcher.stack_of_alone;
            Search { puzzle, plan, limits, on_solution: None, outcome: &mut outcome, stack }
                .run_on(self.backend);
            self.backend
        } else {
            outcome = self.searcher.search(puzzle, plan, limits, &mut ());
            Backend::General
        };
        outcome.nanos = start.elapsed().as_nanos() as u64;
        if self.is_cut_short(outcome.status, outcome.counters.guesses) {
            return None;
        }
        if self.names_clashes {
            outcome.note = one_by_one::clash(puzzle, outcome.status, outcome.counters.guesses);
        }
        self.note_use(backend);
        Some(outcome)
    }

    /// Whether a search gave up before the options asked it to.
    pub(super) fn is_cut_short(&self, status: Status, guesses: u64) -> bool {
        status == Status::GaveUp && guesses < Limits::of(&self.options).guesses
    }

    /// The most guesses that any of its searches may take.
    pub(super) fn most_guesses(&self) -> u64 {
        let most = if self.reach.is_moment() { GUESSES_IN_A_MOMENT } else { u64::MAX };
        Limits::of(&self.options).within(most).guesses
    }
}
