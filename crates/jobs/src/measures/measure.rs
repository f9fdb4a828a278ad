//! What a measure is.

use std::cell::OnceCell;

use engine::SolveOptions;
use explainer::Ratings;
use formats::records::{Batch, FieldType, Measured, Values};
use model::{Grid, OutcomeList, Puzzle, Result};

use super::explained::Goal;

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

/// Settings of the optional columns. Start from `default()` and set fields.
#[derive(Clone, Debug)]
pub struct MeasureOptions {
    /// The most work that one rating of one puzzle may take, in units that are the same on every machine.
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
    /// It is stored with the records.
    Record(fn(&Batch) -> Values<'_>),
    /// It comes of solving their puzzles.
    Outcome(fn(&OutcomeList) -> Values<'_>),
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
    pub batch: &'a Batch,
    pub rows: &'a [u32],
    /// With [`Scope::Unique`], these have the solutions.
    pub outcomes: &'a OutcomeList,
    pub solve: &'a SolveOptions,
    pub options: &'a MeasureOptions,
    /// What is wanted of Sudoku Explainer's ratings, and the ratings once a column has asked.
    pub goal: &'a Goal,
    pub ratings: &'a OnceCell<Vec<Option<Ratings>>>,
}

impl Puzzles<'_> {
    pub fn puzzles(&self) -> Vec<Puzzle> {
        self.rows.iter().map(|&row| self.batch.list.get(row as usize).into_owned()).collect()
    }

    pub fn solutions(&self) -> Vec<Grid> {
        self.rows.iter().map(|&row| Grid::new(self.outcomes.grids.get(row as usize))).collect()
    }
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
