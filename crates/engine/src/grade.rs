//! Grading: the fewest rules that solve a puzzle with no guess.

use model::{Grade, OutcomeList, Puzzle, PuzzleList, Result, Status, Strategy, those};

use super::options::{SolveOptions, Timing};
use super::solver::Solver;

impl Solver {
    /// The grade of each puzzle, which no option affects.
    ///
    /// # Errors
    /// Only [`Error::Cancelled`](model::Error::Cancelled).
    pub fn grade(&self, puzzles: &[Puzzle]) -> Result<Vec<Grade>> {
        let mut grades = Vec::with_capacity(puzzles.len());
        for alike in puzzles.chunk_by(|a, b| a.layout().cells() == b.layout().cells()) {
            let mut list = PuzzleList::new(alike[0].layout());
            alike.iter().for_each(|puzzle| list.push(1, puzzle));
            grades.extend(grade(&list, &Vec::from_iter(0..list.len() as u32), &self.options)?);
        }
        Ok(grades)
    }
}

/// Each rung is a search that may not guess, on the puzzles whose grade it may be. Most puzzles are
/// below the middle rung or above the top one, so those go first.
/// A fixpoint does not depend on the order of cells, so equivalent puzzles get one grade.
pub fn grade(puzzles: &PuzzleList, rows: &[u32], options: &SolveOptions) -> Result<Vec<Grade>> {
    let (mut grades, mut outcomes) = (vec![Grade::Search; puzzles.len()], OutcomeList::new());
    outcomes.reset(puzzles.len(), puzzles.clues.cells(), false);
    // Returns the rows that the rung solves, and those that it leaves open.
    let mut try_rung = |grade: Grade, rows: &[u32]| {
        let options = SolveOptions {
            strategy: Strategy::of_grade(grade).expect("a grade with a rule"),
            limit: 2,
            max_guesses: Some(0),
            timing: Timing::Shared,
            ..options.clone()
        };
        Solver::new(&options)?.without_notes().solve_rows(puzzles, rows, &mut outcomes)?;
        let [solved, open] = [Status::Unique, Status::GaveUp]
            .map(|status| those(rows, |row| outcomes.statuses[row] == status));
        solved.iter().for_each(|&row| grades[row as usize] = grade);
        Result::Ok((solved, open))
    };
    let (easy, hard) = try_rung(Grade::LockedCandidates, rows)?;
    let (easier, _) = try_rung(Grade::HiddenSingles, &easy)?;
    try_rung(Grade::NakedSingles, &easier)?;
    let (graded, _) = try_rung(Grade::Fish, &hard)?;
    let (_, harder) = try_rung(Grade::NakedSubsets, &graded)?;
    try_rung(Grade::HiddenSubsets, &harder)?;
    Ok(rows.iter().map(|&row| grades[row as usize]).collect())
}
