//! What defines a column: the type of its values, its help, and where the values come from.

use engine::SolveOptions;
use formats::records::{Batch, FieldType, Measured, Values};
use model::{Grid, OutcomeList, Puzzle, Result};

use super::goal::Aspect;
use super::options::MeasureOptions;

/// What kind of value a [`Column`](crate::Column) holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    /// A whole number from 0.
    Count,
    /// Any number.
    Real,
    /// One of a few names, such as a status.
    Name,
    /// A puzzle or a solution.
    Grid,
    /// Any text.
    Text,
}

impl From<ColumnType> for FieldType {
    fn from(value_type: ColumnType) -> Self {
        match value_type {
            ColumnType::Count => Self::Integer,
            ColumnType::Real => Self::Real,
            ColumnType::Grid => Self::Grid,
            ColumnType::Name | ColumnType::Text => Self::Text,
        }
    }
}

/// The definition of one column.
pub(super) struct Measure {
    pub value_type: ColumnType,
    /// Its line in the program's help.
    pub help: &'static str,
    pub source: Source,
}

/// Where a column's values come from.
pub(super) enum Source {
    /// They are stored with the records.
    Record(fn(&Batch) -> Values<'_>),
    /// They come of solving the puzzles.
    Outcome(fn(&OutcomeList) -> Values<'_>),
    /// A function works them out, for many puzzles at once.
    Batch(BatchMeasure),
    /// They come of Sudoku Explainer's path, which is walked once for all such columns.
    Explained(Aspect),
}

pub(super) struct BatchMeasure {
    /// About how many solves it takes for each puzzle. Conditions on cheap columns go first.
    pub cost: u32,
    pub scope: Scope,
    /// Returns a field for each of the puzzles, in their order.
    pub function: fn(&Puzzles<'_>) -> Result<Vec<Measured>>,
}

/// The puzzles that have a value. For others the field is empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    All,
    /// Classic 9x9 puzzles. A whole input of another layout is refused.
    Classic,
    /// Puzzles with exactly one solution.
    Unique,
}

/// The puzzles that a [`BatchMeasure`] is to measure, and the settings of the run.
pub(super) struct Puzzles<'a> {
    pub batch: &'a Batch,
    /// The records of `batch` to measure. All are readable.
    pub rows: &'a [u32],
    /// With [`Scope::Unique`], these have the solutions.
    pub outcomes: &'a OutcomeList,
    pub solve: &'a SolveOptions,
    pub options: &'a MeasureOptions,
}

impl Puzzles<'_> {
    /// A copy of each puzzle.
    pub fn to_vec(&self) -> Vec<Puzzle> {
        self.rows.iter().map(|&row| self.batch.list.get(row as usize).into_owned()).collect()
    }

    /// The solution of each puzzle. Only a measure with [`Scope::Unique`] may ask.
    pub fn solutions(&self) -> Vec<Grid> {
        self.rows.iter().map(|&row| Grid::new(self.outcomes.grids.get(row as usize))).collect()
    }
}
