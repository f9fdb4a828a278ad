//! Searches with any patience, for tests. No strategy hands over after only a few guesses.

use model::{Outcome, OutcomeList, Puzzle, PuzzleList};

use super::general::Searcher;
use super::kernel_cache::spec;
use super::options::SolveOptions;
use super::plan::Plan;
use super::planes::{Kernel, KernelSpec, Run};
use super::tally::Limits;

/// The untimed outcomes of classic `puzzles` on the back end of `options`, up to the hand-over.
///
/// # Panics
/// If there is no puzzle, or the strategy does not propagate.
pub fn search_with_patience(
    puzzles: &[Puzzle],
    options: &SolveOptions,
    patience: u64,
) -> Vec<Outcome> {
    search_on(|spec| vector::run(options.backend, spec), puzzles, options, patience)
}

/// Searches on a kernel from `build`, or else on the general engine.
pub(super) fn search_on(
    build: impl Fn(&KernelSpec) -> Option<Box<dyn Kernel>>,
    puzzles: &[Puzzle],
    options: &SolveOptions,
    patience: u64,
) -> Vec<Outcome> {
    let layout = puzzles[0].layout();
    let plan = Plan::new(&options.strategy, layout, false).expect("the strategy propagates");
    let (plan, limits) = (Plan { patience, ..plan }, Limits::of(options));
    let Some(mut kernel) = build(&spec(&plan, layout)) else {
        let mut searcher = Searcher::default();
        let alone = |puzzle| searcher.search(puzzle, &plan, &limits, &mut ());
        return puzzles.iter().map(alone).collect();
    };
    let (mut list, mut outcomes) = (PuzzleList::new(layout), OutcomeList::new());
    (1..).zip(puzzles).for_each(|(line, puzzle)| list.push(line, puzzle));
    outcomes.reset(list.len(), layout.cells(), true);
    kernel.solve(Run {
        puzzles: &list,
        rows: &Vec::from_iter(0..list.len() as u32),
        outcomes: &mut outcomes,
        budget: limits.budget(patience),
        cancel: limits.cancel,
        on_solution: None,
        follow_up: None,
        may_share: false,
    });
    (0..list.len()).map(|row| Outcome { nanos: 0, ..outcomes.get(row) }).collect()
}
