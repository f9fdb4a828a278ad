//! Grading: the fewest rules that solve a puzzle with no guess.

use super::{SolveOptions, Solver, Timing};
use crate::model::{Grade, Puzzle, Result, Status, Strategy};

/// Each rung is a search that may not guess, on the puzzles that the rung below left unsolved.
/// A fixpoint does not depend on the order of cells, so equivalent puzzles get one grade.
pub(super) fn grade(puzzles: &[Puzzle], options: &SolveOptions) -> Result<Vec<Grade>> {
    let mut grades = vec![Grade::Search; puzzles.len()];
    let mut unsolved: Vec<usize> = (0..puzzles.len()).collect();
    for &grade in Grade::ALL {
        let Some(strategy) = Strategy::of_grade(grade) else { break };
        let mut solver = Solver::new(&SolveOptions {
            strategy,
            limit: 2,
            max_guesses: Some(0),
            timing: Timing::Shared,
            ..options.clone()
        })?;
        let rung: Vec<Puzzle> = unsolved.iter().map(|&index| puzzles[index].clone()).collect();
        let mut statuses = solver.solve(&rung)?.iter().map(|outcome| outcome.status);
        unsolved.retain(|&index| {
            let status = statuses.next();
            if status == Some(Status::Unique) {
                grades[index] = grade;
            }
            status == Some(Status::GaveUp)
        });
    }
    Ok(grades)
}
