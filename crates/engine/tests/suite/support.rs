//! What the tests share: our corpora as puzzles, and solving without times.

use engine::{SolveOptions, Solver};
use model::{Outcome, Puzzle};
use vector::Backend;

pub use crate::backends::vector_backends;
pub use crate::seeded::seeded;

pub fn lines(corpus: &str) -> Vec<String> {
    corpus.lines().map(str::to_owned).collect()
}

/// The first puzzles of a corpus, up to `count`.
pub fn puzzles(corpus: &str, count: usize) -> Vec<Puzzle> {
    corpus.lines().take(count).map(|line| line.parse().unwrap()).collect()
}

pub fn options(strategy: &str, backend: Backend, limit: u64) -> SolveOptions {
    SolveOptions { strategy: strategy.parse().unwrap(), backend, limit, ..SolveOptions::default() }
}

/// Outcomes from one solver, with their times zeroed.
pub fn solved(puzzles: &[Puzzle], options: &SolveOptions) -> Vec<Outcome> {
    let mut solver = Solver::new(options).unwrap();
    let outcomes = solver.solve(puzzles).unwrap();
    assert_eq!(outcomes.len(), puzzles.len());
    outcomes.iter().map(untimed).collect()
}

pub fn untimed(outcome: &Outcome) -> Outcome {
    Outcome { nanos: 0, ..outcome.clone() }
}
