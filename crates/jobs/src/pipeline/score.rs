//! Scoring stored solutions.

use formats::records::{OwnedValues, Value};
use model::{Grid, Outcome, Puzzle, Status, named_enum};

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
    /// How many of those cells have the right value, less one for each clue that the same solution
    /// changed. In a solution that is no grid, none has.
    pub right_blanks: u64,
}

named_enum! {
    /// Why an answer is wrong. It gets the first of these that applies.
    pub(crate) enum Mistake as "mistake" {
        Unreadable = "unreadable",
        ChangedClue = "changed-clue",
        Incomplete = "incomplete",
        Clash = "clash",
    }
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
        let clues = puzzle.clues().values();
        let mut right_blanks = 0_u16;
        let mut changed_clues = 0_u16;
        let cells = clues.iter().zip(solution.values()).zip(stored.map_or(&[][..], Grid::values));
        for ((&clue, right), stored) in cells {
            right_blanks += u16::from((clue == 0) & (right == stored));
            changed_clues += u16::from((clue != 0) & (right != stored));
        }
        Self {
            stored: 1,
            missing: 0,
            right: (stored == Some(solution)).into(),
            blanks: (clues.len() - puzzle.clue_count()) as u64,
            right_blanks: right_blanks.saturating_sub(changed_clues).into(),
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

impl Mistake {
    /// The mistake of an answer that does not solve `puzzle`.
    fn of(puzzle: &Puzzle, answer: Option<&Grid>) -> Self {
        let is_value = |&value: &u8| usize::from(value) <= puzzle.layout().values();
        match answer {
            Some(grid) if !grid.values().iter().all(is_value) => Self::Unreadable,
            Some(grid) if !puzzle.is_kept_by(grid) => Self::ChangedClue,
            Some(grid) if !grid.is_full() => Self::Incomplete,
            Some(_) => Self::Clash,
            None => Self::Unreadable,
        }
    }
}

/// The columns that score each answer by itself.
#[derive(Default)]
pub(crate) struct ScoreColumns {
    pub verdict: OwnedValues,
    pub mistake: OwnedValues,
    pub share: OwnedValues,
}

impl ScoreColumns {
    /// Adds a row, and returns whether the answer is right. Either grid is `None` if it is unreadable.
    pub fn push(
        &mut self,
        puzzle: Option<&Puzzle>,
        outcome: &Outcome,
        answer: Option<&Grid>,
    ) -> bool {
        let score = puzzle.map(|puzzle| Score::of(puzzle, outcome, answer)).unwrap_or_default();
        let (verdict, mistake) = match puzzle {
            None => ("invalid", Value::Absent),
            Some(_) if score.right == 1 => ("right", Value::Absent),
            Some(puzzle) => ("wrong", Value::Name(Mistake::of(puzzle, answer).name())),
        };
        self.verdict.push(Value::Name(verdict));
        self.mistake.push(mistake);
        self.share.push(match score.blanks {
            0 => Value::Absent,
            blanks => Value::Real(score.right_blanks as f64 / blanks as f64),
        });
        score.right == 1
    }
}
