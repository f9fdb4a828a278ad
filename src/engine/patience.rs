//! Searches with any patience, for tests. No strategy hands over after only a few guesses.

use super::SolveOptions;
use super::general::Searcher;
use super::plan::Plan;
use super::planes::{self, Kernel, Recipe, Run};
use super::tally::Limits;
use crate::model::{Outcome, Puzzle};

/// The untimed outcomes of classic `puzzles` on the back end of `options`, up to the hand-over.
///
/// # Panics
/// If there is no puzzle, or the strategy does not propagate.
pub fn search_with_patience(
    puzzles: &[Puzzle],
    options: &SolveOptions,
    patience: u64,
) -> Vec<Outcome> {
    let build = planes::kernels(options.backend).map(|kernels| kernels.build);
    search_on(build, puzzles, options, patience)
}

/// The same on a kernel from `build`, or else on the general engine.
pub(super) fn search_on(
    build: Option<fn(&Recipe) -> Box<dyn Kernel>>,
    puzzles: &[Puzzle],
    options: &SolveOptions,
    patience: u64,
) -> Vec<Outcome> {
    let plan = Plan::new(&options.strategy, &puzzles[0]).expect("the strategy propagates");
    let (plan, limits) = (Plan { patience, ..plan }, Limits::of(options));
    let Some(build) = build else {
        let mut searcher = Searcher::default();
        let alone = |puzzle| searcher.search(puzzle, &plan, &limits, &mut ());
        return puzzles.iter().map(alone).collect();
    };
    let mut outcomes = vec![Outcome::INVALID; puzzles.len()];
    build(&plan.on_planes(puzzles[0].layout()).0).solve(Run {
        puzzles,
        outcomes: &mut outcomes,
        budget: limits.budget(patience),
        cancel: limits.cancel,
        on_solution: None,
        follow_up: None,
        may_lend: false,
    });
    outcomes.iter_mut().for_each(|outcome| outcome.nanos = 0);
    outcomes
}
