//! Ranking the columns that could hold the puzzles.

use std::cmp::Reverse;

use super::names::{is_puzzle_name, is_solution_name, name_of, puzzle_name_rank};
use crate::input::decoder::extends;
use crate::input::sniff::sample::Sample;
use crate::input::sniff::size::{CLUES_PER_REPEAT, Reading};

/// Clashes are counted in this many of a column's grids.
const GRIDS_TO_JUDGE_BY: usize = 16;
/// Trying each column as each other's solution is quadratic, so it is skipped past this many.
const MOST_PAIRED_COLUMNS: usize = 32;

/// A column's claim to hold the puzzles. Claims are compared field by field, and the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim {
    name_rank: u8,
    /// Whether another column holds the solutions of its grids.
    is_completed: bool,
    clashes: Reverse<usize>,
}

impl Claim {
    /// `grid_columns` are all the columns that hold grids.
    pub fn of(sample: &Sample, column: usize, grid_columns: &[usize]) -> Self {
        let is_completed = grid_columns.len() <= MOST_PAIRED_COLUMNS
            && grid_columns.iter().any(|&other| solves(sample, other, column));
        Self {
            name_rank: puzzle_name_rank(name_of(&sample.names, column)),
            is_completed,
            clashes: Reverse(clashes(sample, column)),
        }
    }
}

/// Whether `column` holds the solutions of one of `grid_columns`.
pub(super) fn solves_any(sample: &Sample, column: usize, grid_columns: &[usize]) -> bool {
    grid_columns.len() <= MOST_PAIRED_COLUMNS
        && grid_columns.iter().any(|&other| solves(sample, column, other))
}

/// Whether most grids of one column are attempts at solving those of another.
fn solves(sample: &Sample, solution_column: usize, puzzle_column: usize) -> bool {
    let mut pairs = 0;
    let mut fitting = 0;
    for record in &sample.records {
        let reading = |column: usize| record.columns.get(column)?.reading.as_ref();
        if let Some(solution) = reading(solution_column)
            && let Some(puzzle) = reading(puzzle_column)
            && solution.size == puzzle.size
            && let (Some(solution), Some(puzzle)) = (&solution.grid, &puzzle.grid)
        {
            pairs += 1;
            fitting += usize::from(extends(solution, puzzle));
        }
    }
    2 * fitting > pairs
}

/// How often a column's clues repeat in a line. It is 0 for a column of puzzles.
fn clashes(sample: &Sample, column: usize) -> usize {
    let readings = sample.column(column).filter_map(|text| text.reading.as_ref());
    let mut repeats = 0;
    let mut clues = 0;
    for reading in readings.take(GRIDS_TO_JUDGE_BY) {
        let counted = reading.repeats();
        repeats += counted.in_lines;
        clues += counted.clues;
    }
    CLUES_PER_REPEAT * repeats / clues.max(1)
}

/// The fields of `column` that are grids, of any size.
fn grids_in(sample: &Sample, column: usize) -> impl Iterator<Item = &Reading> {
    let readings = sample.column(column).filter_map(|text| text.reading.as_ref());
    readings.filter(|reading| reading.grid.is_some())
}

/// Of the columns that hold puzzles of any size, or just of `chosen`, the one with the best claim.
/// This is for use before the size is known.
pub(in crate::input::sniff) fn likeliest(sample: &Sample, chosen: Option<usize>) -> Option<usize> {
    let has_grids = |&column: &usize| grids_in(sample, column).next().is_some();
    let grid_columns = Vec::from_iter((0..sample.width()).filter(has_grids));
    let most_grids = grid_columns.iter().map(|&column| grids_in(sample, column).count()).max()?;
    let holds_puzzles = |&column: &usize| {
        let name = name_of(&sample.names, column);
        let puzzles = grids_in(sample, column).filter(|reading| reading.is_open).count();
        chosen.is_none_or(|chosen| chosen == column)
            && (2 * puzzles > most_grids || (puzzles > 0 && is_puzzle_name(name)))
            && clashes(sample, column) == 0
            && !is_solution_name(name)
    };
    let candidates = grid_columns.iter().copied().filter(holds_puzzles);
    // Reversed, so that the leftmost wins a tie.
    candidates.rev().max_by_key(|&column| Claim::of(sample, column, &grid_columns))
}
