//! For unit tests. These reach neither the reader nor the kernels, which would be compiled again.

use super::options::SolveOptions;
use super::patience::search_on;
use crate::model::{Layout, Outcome, Puzzle};

pub fn classic(line: &str) -> Puzzle {
    let values = Vec::from_iter(line.chars().map(|cell| cell.to_digit(10).unwrap_or(0) as u8));
    Puzzle::new(Layout::classic(), &values).unwrap()
}

pub fn search_plainly(puzzles: &[Puzzle], options: &SolveOptions, patience: u64) -> Vec<Outcome> {
    search_on(|_| None, puzzles, options, patience)
}
