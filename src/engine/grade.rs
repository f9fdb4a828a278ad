//! Grading: the fewest rules that solve a puzzle with no guess.

use super::{SolveOptions, Solver, Timing};
use crate::model::{Grade, Puzzle, Result, Status, Strategy};

/// The cheap rungs go upwards. Most puzzles that they leave need a search, so the top rung comes
/// next, and spares those the other costly ones.
const ORDER: [Grade; 6] = [
    Grade::NakedSingles,
    Grade::HiddenSingles,
    Grade::LockedCandidates,
    Grade::Fish,
    Grade::NakedSubsets,
    Grade::HiddenSubsets,
];

impl Solver {
    /// The grade of each puzzle, which no option affects.
    ///
    /// # Errors
    /// Only [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn grade(&self, puzzles: &[Puzzle]) -> Result<Vec<Grade>> {
        grade(puzzles, &self.options)
    }
}

/// Each rung is a search that may not guess, on the puzzles whose grade it may be.
/// A fixpoint does not depend on the order of cells, so equivalent puzzles get one grade.
fn grade(puzzles: &[Puzzle], options: &SolveOptions) -> Result<Vec<Grade>> {
    let mut grades = vec![Grade::Search; puzzles.len()];
    let (mut indices, mut open) = (Vec::from_iter(0..puzzles.len()), puzzles.to_vec());
    for grade in ORDER {
        let mut solver = Solver::new(&SolveOptions {
            strategy: Strategy::of_grade(grade).expect("a grade with a rule"),
            limit: 2,
            max_guesses: Some(0),
            timing: Timing::Shared,
            ..options.clone()
        })?
        .without_notes();
        let stays_open = if grade == Grade::Fish { Status::Unique } else { Status::GaveUp };
        let outcomes = solver.solve(&open)?;
        for (&index, outcome) in indices.iter().zip(outcomes) {
            if outcome.status == Status::Unique {
                grades[index] = grade;
            }
        }
        let mut stays = outcomes.iter().chain(outcomes).map(|outcome| outcome.status == stays_open);
        indices.retain(|_| stays.next() == Some(true));
        open.retain(|_| stays.next() == Some(true));
    }
    Ok(grades)
}
