//! What a measure is.

use crate::engine::SolveOptions;
use crate::model::{FieldType, Grid, Outcome, Puzzle, Record, Result, Value};

/// What kind of value a [`Column`](crate::Column) holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// Settings of the optional columns. Start from `default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeasureOptions {
    /// The most rounds of singles that one rating of one puzzle may take.
    pub rating_budget: u64,
    /// How many symmetries `effort` averages over.
    pub shuffles: u32,
    /// Decides those symmetries.
    pub seed: u64,
}

impl Default for MeasureOptions {
    fn default() -> Self {
        Self { rating_budget: 1_000_000_000, shuffles: 32, seed: 0 }
    }
}

pub(super) struct Measure {
    pub value_type: ColumnType,
    pub help: &'static str,
    pub source: Source,
}

pub(super) enum Source {
    /// It is read off the record.
    Record(for<'a> fn(Record<'a>) -> Value<'a>),
    /// It is read off the record and the outcome of solving its puzzle.
    Outcome(for<'a> fn(Record<'a>, &'a Outcome) -> Value<'a>),
    /// It is worked out for many puzzles at once.
    Batch(BatchMeasure),
}

pub(super) struct BatchMeasure {
    /// About how many solves it takes for each puzzle. Conditions on cheap columns go first.
    pub cost: u32,
    pub scope: Scope,
    /// Gives an item for each puzzle.
    pub function: fn(&Puzzles<'_>) -> Result<Vec<Measured>>,
}

/// The puzzles that have a value. For others the field is empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    All,
    /// Classic 9x9. A whole input of another layout is refused.
    Classic,
    Unique,
}

/// What a [`BatchMeasure`] is given.
pub(super) struct Puzzles<'a> {
    pub puzzles: &'a [Puzzle],
    pub records: &'a [Record<'a>],
    /// With [`Scope::Unique`], the solution of each.
    pub solutions: &'a [Grid],
    pub solve: &'a SolveOptions,
    pub options: &'a MeasureOptions,
}

#[derive(Clone, Debug)]
pub(super) enum Measured {
    Absent,
    Count(u64),
    Real(f64),
    Name(&'static str),
    Grid(Box<Grid>),
    /// The field is empty, and this goes into `note`.
    Unknown(String),
}

/// One record with all that was measured of it.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub record: Record<'a>,
    pub outcome: &'a Outcome,
    /// For each column, by its number, an item for each puzzle; or none.
    pub(super) measured: &'a [Vec<Measured>],
    pub(super) puzzle: Option<usize>,
}

impl<'a> Row<'a> {
    /// A row with nothing measured.
    pub fn bare(record: Record<'a>) -> Self {
        Self { record, outcome: &NO_OUTCOME, measured: &[], puzzle: None }
    }

    pub fn with_outcome(self, outcome: &'a Outcome) -> Self {
        Self { outcome, ..self }
    }

    /// The value of the measure with this number.
    #[inline(always)]
    pub(super) fn read(self, source: &Source, number: usize) -> Value<'a> {
        match source {
            Source::Record(read) => read(self.record),
            Source::Outcome(read) => read(self.record, self.outcome),
            Source::Batch(_) => match self.puzzle.and_then(|at| self.measured.get(number)?.get(at))
            {
                Some(&Measured::Count(count)) => Value::Count(count),
                Some(&Measured::Real(number)) => Value::Real(number),
                Some(Measured::Name(name)) => Value::Name(name),
                Some(Measured::Grid(grid)) => Value::Grid(grid),
                Some(Measured::Absent | Measured::Unknown(_)) | None => Value::Absent,
            },
        }
    }
}

pub(super) static NO_OUTCOME: Outcome = Outcome::INVALID;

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
