//! A solve, step by step.

use std::ops::ControlFlow;

use model::{
    BuiltInRule, Candidates, Counters, Grid, Outcome, Position, Puzzle, Reason, Result, Split,
};

use super::general::{Observer, Searcher};
use super::options::SolveOptions;
use super::tally::Limits;
use super::{one_by_one, sat};

/// One thing that a search did.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// A rule removed candidates.
    Rule {
        /// The rule's name. `none` writes one value into one blank.
        name: &'a str,
        /// What went, cell by cell.
        removals: &'a [Removal],
        /// Why. Rules of your own give no reason, nor does `none`.
        reason: Option<&'a Reason>,
    },
    /// The search copied the position and took the first side of a split.
    Guess {
        /// The candidates of every cell before the guess.
        candidates: &'a [Candidates],
        /// What the first side removes.
        removals: &'a [Removal],
    },
    /// The position has no solution.
    Dead {
        /// False for the starting position, which counts as no backtrack.
        is_backtrack: bool,
        /// Why, where that is known.
        reason: Option<&'a Reason>,
    },
    /// The search went back to the newest copy and took the second side of its split.
    Resume {
        /// What the second side removes.
        removals: &'a [Removal],
    },
    /// The position is a solution.
    Solution(&'a Grid),
}

/// Candidates that one cell lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Removal {
    /// The cell.
    pub cell: usize,
    /// What it lost.
    pub removed: Candidates,
    /// What it has left. If that is one value, the cell became fixed.
    pub left: Candidates,
}

/// Solves one puzzle on the general engine and passes each step to `each`.
///
/// Each step is the smallest pattern of the simplest rule that has one. The outcome is the one that
/// every back end gives, but for its time.
///
/// # Errors
/// If the options are invalid, or the run is cancelled.
pub fn explain(
    puzzle: &Puzzle,
    options: &SolveOptions,
    mut each: impl FnMut(Step<'_>),
) -> Result<Outcome> {
    narrate(puzzle, options, &mut each)
}

/// Not generic, so that the search is compiled here, once and for speed, whoever calls it.
fn narrate(
    puzzle: &Puzzle,
    options: &SolveOptions,
    each: &mut dyn FnMut(Step<'_>),
) -> Result<Outcome> {
    options.backend_for(puzzle.layout())?;
    let seen = (0..puzzle.layout().cells()).map(|cell| puzzle.candidates(cell)).collect();
    let mut narrator = Narrator { each, seen, copies: Vec::new(), end: None, awaited: None };
    let limits = Limits::of(options);
    let mut outcome =
        one_by_one::search(&mut Searcher::default(), puzzle, options, &limits, &mut narrator);
    if outcome.handed_over {
        sat::finish(puzzle, &limits, &mut outcome);
    }
    let clash = one_by_one::clash(puzzle, outcome.status, outcome.counters.guesses);
    outcome.note = clash.or(outcome.note);
    options.cancel.check().map(|()| outcome)
}

/// Finds what each step removed by comparing positions, so that rules need not report it.
struct Narrator<F> {
    each: F,
    seen: Vec<Candidates>,
    /// The position before each guess whose second side is still to come, with its split.
    copies: Vec<(Vec<Candidates>, Split)>,
    /// The pattern that first showed the position to be dead.
    end: Option<Reason>,
    /// The largest pattern that is admitted, until one has removed something.
    awaited: Option<usize>,
}

impl<F> Narrator<F> {
    fn empty_cell(&self) -> Option<Reason> {
        let cell = self.seen.iter().position(|cell| cell.is_empty())?;
        Some(Reason::Hold { cells: vec![cell], values: Candidates::NONE, units: Vec::new() })
    }

    fn removals_up_to(&mut self, cells: &[Candidates]) -> Vec<Removal> {
        self.catch_up(cells.iter().map(|left| Candidates(!left.0)).enumerate())
    }

    fn catch_up(&mut self, lost: impl Iterator<Item = (usize, Candidates)>) -> Vec<Removal> {
        let removals = lost.filter_map(|(cell, values)| {
            let (removed, left) = (self.seen[cell] & values, self.seen[cell] - values);
            self.seen[cell] = left;
            (!removed.is_empty()).then_some(Removal { cell, removed, left })
        });
        removals.collect()
    }
}

impl<F: FnMut(Step<'_>)> Observer for Narrator<F> {
    const WATCHES_STEPS: bool = true;

    fn rule(&mut self, name: &str, cells: &[Candidates]) {
        let removals = self.removals_up_to(cells);
        if !removals.is_empty() {
            (self.each)(Step::Rule { name, removals: &removals, reason: None });
        }
    }

    fn await_pattern(&mut self, largest: usize) {
        self.awaited = Some(largest);
    }

    fn admits(&self, size: impl FnOnce() -> usize) -> bool {
        self.awaited.is_some_and(|largest| size() <= largest)
    }

    fn pattern(
        &mut self,
        rule: BuiltInRule,
        position: &Position<'_>,
        reason: impl FnOnce() -> Reason,
    ) {
        // A sweep may run on past the end of a position, but has nothing more to tell.
        if self.end.is_some() {
            return;
        }
        let removals = self.removals_up_to(position.cells());
        if !removals.is_empty() {
            let reason = Some(&reason());
            (self.each)(Step::Rule { name: rule.name(), removals: &removals, reason });
            (self.end, self.awaited) = (self.empty_cell(), None);
        } else if position.is_dead() {
            self.end = Some(reason());
        }
    }

    fn guess(&mut self, cells: &[Candidates], split: &Split) {
        self.seen.copy_from_slice(cells);
        self.copies.push((cells.to_vec(), split.clone()));
        let removals = self.catch_up(split.sides()[0].iter().copied());
        (self.each)(Step::Guess { candidates: cells, removals: &removals });
    }

    fn dead(&mut self, counters: Counters) {
        let reason = self.end.take().or_else(|| self.empty_cell());
        (self.each)(Step::Dead { is_backtrack: counters.backtracks > 0, reason: reason.as_ref() });
    }

    fn resume(&mut self) {
        if let Some((cells, split)) = self.copies.pop() {
            self.seen = cells;
            let removals = self.catch_up(split.sides()[1].iter().copied());
            (self.each)(Step::Resume { removals: &removals });
        }
    }

    fn solution(&mut self, grid: impl FnOnce() -> Grid, _: Counters) -> ControlFlow<()> {
        (self.each)(Step::Solution(&grid()));
        ControlFlow::Continue(())
    }
}
