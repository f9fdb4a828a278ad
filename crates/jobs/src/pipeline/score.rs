//! Scoring stored solutions.

use model::{Grid, Outcome, Puzzle, Status};

/// How good some stored solutions are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// How many there are.
    pub stored: u64,
    /// How many records have none.
    pub missing: u64,
    /// How many solve their puzzle.
    pub right: u64,
    /// The blank cells of those puzzles that are unique.
    pub blanks: u64,
    /// How many of those cells have the right value. In a solution that is no grid, none has.
    pub right_blanks: u64,
}

impl Score {
    /// The score of one stored solution, which is `None` if it is no grid.
    pub fn of(puzzle: &Puzzle, outcome: &Outcome, stored: Option<&Grid>) -> Self {
        let Some(solution) = outcome.solution.as_ref().filter(|_| outcome.status == Status::Unique)
        else {
            return Self {
                stored: 1,
                right: stored.is_some_and(|grid| puzzle.is_solved_by(grid)).into(),
                ..Self::default()
            };
        };
        let (clues, right) = (puzzle.clues().values(), solution.values());
        let cells = clues.iter().zip(right).zip(stored.map_or(&[][..], Grid::values));
        Self {
            stored: 1,
            missing: 0,
            right: (stored == Some(solution)).into(),
            blanks: (clues.len() - puzzle.clue_count()) as u64,
            right_blanks: cells
                .map(|((&clue, right), stored)| u64::from((clue == 0) & (right == stored)))
                .sum(),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.stored += other.stored;
        self.missing += other.missing;
        self.right += other.right;
        self.blanks += other.blanks;
        self.right_blanks += other.right_blanks;
    }
}
