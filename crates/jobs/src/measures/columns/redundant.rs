//! The column `redundant`.
//!
//! A clue of a unique puzzle can go exactly if no solution has another value in its cell.

use engine::{SolveOptions, Solver, Timing};
use formats::records::Measured;
use model::{OutcomeList, Puzzle, PuzzleList, Result, Status, Strategy};

use crate::measures::measure::{BatchMeasure, ColumnType, Measure, Puzzles, Scope, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how many clues could each be removed alone and leave the puzzle unique",
    source: Source::Batch(BatchMeasure { cost: 16, scope: Scope::Unique, function: counts }),
};

/// How many clues are tested in one call: enough to keep the planes full.
const AT_ONCE: usize = 1 << 13;

fn counts(given: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let puzzles = given.to_vec();
    let mut solver = tester(&puzzles, given.solve)?;
    // A puzzle's count is `None` once one of its tests has been given up.
    let mut counts = vec![Some(0); puzzles.len()];
    let mut tests = PuzzleList::new(&given.batch.origin.layout);
    let mut outcomes = OutcomeList::new();
    for (at, puzzle) in puzzles.iter().enumerate() {
        // In place of a line, each test carries the index of its puzzle.
        push_tests(puzzle, at as u64, &mut tests);
        if tests.len() < AT_ONCE && at + 1 < puzzles.len() {
            continue;
        }
        outcomes.reset(tests.len(), puzzle.layout().cells(), false);
        solver.solve_rows(&tests, &Vec::from_iter(0..tests.len() as u32), &mut outcomes)?;
        for (&owner, &status) in tests.lines.iter().zip(&outcomes.statuses) {
            match (status, &mut counts[owner as usize]) {
                (Status::GaveUp, count) => *count = None,
                (Status::Unsolvable, Some(count)) => *count += 1,
                _ => {}
            }
        }
        tests.clear();
    }
    let unknown = || Measured::Unknown("redundant: the test of a clue was given up".into());
    Ok(counts.into_iter().map(|count| count.map_or_else(unknown, Measured::Count)).collect())
}

/// A solver that only tells whether a test has a solution.
fn tester(puzzles: &[Puzzle], solve: &SolveOptions) -> Result<Solver> {
    let are_plain =
        puzzles.iter().all(|puzzle| puzzle.as_classic().is_some() && !puzzle.has_pencilmarks());
    let options = SolveOptions {
        strategy: if are_plain { Strategy::quickest() } else { Strategy::default() },
        limit: 1,
        timing: Timing::Shared,
        ..solve.clone()
    };
    Ok(Solver::sharing(&options)?.without_notes())
}

/// For each clue, adds `puzzle` with any other value in that cell.
fn push_tests(puzzle: &Puzzle, line: u64, tests: &mut PuzzleList) {
    let layout = puzzle.layout();
    let mut test = puzzle.clone();
    for (cell, _) in puzzle.clues().values().iter().enumerate().filter(|(_, clue)| **clue != 0) {
        if puzzle.has_pencilmarks() {
            let mut cells = Vec::from_iter((0..layout.cells()).map(|cell| puzzle.candidates(cell)));
            cells[cell] = layout.all_values() - cells[cell];
            test = Puzzle::from_candidates(layout, &cells).expect("it has the same shape");
            tests.push(line, &test);
        } else {
            test.negate(cell);
            tests.push(line, &test);
            test.end_negation(true);
        }
    }
}
