//! A puzzle in the making, and the unit in which work on it is counted.

use model::{Grade, Grid, Puzzle, Random};

/// A puzzle in the making. It is unique at all times, unless the options allow several solutions.
#[derive(Clone)]
pub(super) struct Draft {
    pub puzzle: Puzzle,
    pub solution: Grid,
    /// Its own stream, from which every choice about it is drawn.
    pub random: Random,
    /// What it has cost, in the units of the budget.
    pub work: u64,
    pub grade: Option<Grade>,
    pub may_not_be_minimal: bool,
    /// Whether it fails a condition.
    pub is_rejected: bool,
}

impl Draft {
    pub fn new(puzzle: Puzzle, solution: Grid, random: Random, work: u64) -> Self {
        Self {
            puzzle,
            solution,
            random,
            work,
            grade: None,
            may_not_be_minimal: false,
            is_rejected: false,
        }
    }
}

/// What one test adds to a draft's work. A classic one costs about the same every time.
#[inline]
pub(super) fn cost(puzzle: &Puzzle, guesses: u64) -> u64 {
    match puzzle.as_classic() {
        Some(_) => 1,
        None => (1 + guesses) * (puzzle.layout().cells() as u64 / 4).max(8),
    }
}
