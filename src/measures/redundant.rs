//! The column `redundant`.
//!
//! A clue of a unique puzzle can go exactly if no solution has another value in its cell.

use super::measure::{BatchMeasure, ColumnType, Measure, Puzzles, Scope, Source};
use crate::engine::{SolveOptions, Solver, Timing};
use crate::model::{Measured, Puzzle, Result, Status, Strategy};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how many clues could each be removed alone and leave the puzzle unique",
    source: Source::Batch(BatchMeasure { cost: 16, scope: Scope::Unique, function: counts }),
};

/// How many clues are tested in one call: enough to keep the planes full.
const AT_ONCE: usize = 1 << 13;

fn counts(batch: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let puzzles = batch.puzzles();
    let is_plain =
        puzzles.iter().all(|puzzle| puzzle.as_classic().is_some() && !puzzle.has_pencilmarks());
    let options = SolveOptions {
        strategy: if is_plain { Strategy::quickest() } else { Strategy::default() },
        limit: 1,
        timing: Timing::Shared,
        ..batch.solve.clone()
    };
    let mut solver = Solver::sharing(&options)?.without_notes();
    let mut counts = vec![Some(0); puzzles.len()];
    let (mut owners, mut tests) = (Vec::new(), Vec::new());
    for (at, puzzle) in puzzles.iter().enumerate() {
        let clues = puzzle.clues().values().iter().enumerate().filter(|(_, clue)| **clue != 0);
        tests.extend(clues.map(|(cell, _)| negated(puzzle, cell)));
        owners.resize(tests.len(), at);
        if tests.len() < AT_ONCE && at + 1 < puzzles.len() {
            continue;
        }
        for (owner, outcome) in owners.drain(..).zip(solver.solve(&tests)?) {
            let count = counts[owner].filter(|_| outcome.status != Status::GaveUp);
            counts[owner] =
                count.map(|count| count + u64::from(outcome.status == Status::Unsolvable));
        }
        tests.clear();
    }
    let unknown = || Measured::Unknown("redundant: the test of a clue was given up".into());
    Ok(counts.into_iter().map(|count| count.map_or_else(unknown, Measured::Count)).collect())
}

/// `puzzle` with any value but its own in `cell`.
fn negated(puzzle: &Puzzle, cell: usize) -> Puzzle {
    let layout = puzzle.layout();
    if puzzle.has_pencilmarks() {
        let mut cells = Vec::from_iter((0..layout.cells()).map(|cell| puzzle.candidates(cell)));
        cells[cell] = layout.all_values() - cells[cell];
        return Puzzle::from_candidates(layout, &cells).expect("it has the same shape");
    }
    let mut test = puzzle.clone();
    test.negate(cell);
    test
}
