//! Searches with any patience, for tests. No strategy hands over after only a few guesses.

use model::{Outcome, OutcomeList, Puzzle, PuzzleList};

use super::alone::Search;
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

/// As [`search_with_patience`], one puzzle at a time on a vector back end, and only for `default`.
pub fn search_alone_with_patience(
    puzzle: &Puzzle,
    options: &SolveOptions,
    patience: u64,
) -> Outcome {
    let (plan, limits) = (&plan_for(puzzle, options, patience), &Limits::of(options));
    let (mut outcome, stack) = (Outcome::INVALID, &mut Vec::new());
    Search { puzzle, plan, limits, on_solution: None, outcome: &mut outcome, stack }
        .run_on(options.backend);
    outcome
}

pub(super) fn plan_for<'a>(puzzle: &Puzzle, options: &'a SolveOptions, patience: u64) -> Plan<'a> {
    let plan = Plan::new(&options.strategy, puzzle.layout(), puzzle.rests_on_pencilmarks());
    Plan { patience, ..plan.expect("the strategy propagates") }
}

/// Searches on a kernel from `build`, or else on the general engine.
pub(super) fn search_on(
    build: impl Fn(&KernelSpec) -> Option<Box<dyn Kernel>>,
    puzzles: &[Puzzle],
    options: &SolveOptions,
    patience: u64,
) -> Vec<Outcome> {
    let layout = puzzles[0].layout();
    let plan = plan_for(&puzzles[0], options, patience);
    let limits = Limits::of(options);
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
        may_leave: 0,
    });
    (0..list.len()).map(|row| Outcome { nanos: 0, ..outcomes.get(row) }).collect()
}
