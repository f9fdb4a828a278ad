//! What to compare.

use engine::SolveOptions;
use formats::records::FieldType;
use model::{Error, Result, Strategy};

use super::row_column::RowColumn;

/// Reports and rows give it beside the options, since counts may differ between versions.
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What to compare. Start from `default()` and set fields.
#[derive(Clone, Debug)]
pub struct CompareOptions {
    /// The others are measured against the first. By default, the named ones that propagate, but for `dlx`.
    pub strategies: Vec<Strategy>,
    /// The limits and the back end for all of them. Its own strategy is not used.
    pub solve: SolveOptions,
    /// Takes a random sample of this many puzzles.
    pub sample: Option<usize>,
    /// Averages each puzzle's counters over this many random symmetries of it.
    pub shuffles: Option<u32>,
    /// Decides the sample and the symmetries.
    pub seed: u64,
    /// The names of other solvers, whose counts come with each batch. Their rows follow the strategies'.
    pub others: Vec<String>,
}

impl Default for CompareOptions {
    fn default() -> Self {
        Self {
            strategies: Strategy::compared_by_default(),
            solve: SolveOptions::default(),
            sample: None,
            shuffles: None,
            seed: 0,
            others: Vec::new(),
        }
    }
}

impl CompareOptions {
    /// The columns of the rows that [`compare`](crate::compare()) writes for each puzzle and strategy.
    pub fn per_puzzle_columns(&self) -> Vec<(&'static str, FieldType)> {
        RowColumn::ALL.iter().map(|&column| (column.name(), self.field_type(column))).collect()
    }

    pub(super) fn field_type(&self, column: RowColumn) -> FieldType {
        match column {
            RowColumn::Guesses | RowColumn::Backtracks | RowColumn::Fills | RowColumn::Depth => {
                if self.shuffles.is_some() {
                    FieldType::Real
                } else {
                    FieldType::Integer
                }
            }
            // No integer column holds the limit `all`.
            RowColumn::Limit if i64::try_from(self.solve.limit).is_err() => FieldType::Text,
            RowColumn::Line
            | RowColumn::Solutions
            | RowColumn::Nanos
            | RowColumn::Limit
            | RowColumn::Shuffles => FieldType::Integer,
            RowColumn::Puzzle => FieldType::Grid,
            RowColumn::File
            | RowColumn::Strategy
            | RowColumn::Status
            | RowColumn::Note
            | RowColumn::Spelling
            | RowColumn::Version => FieldType::Text,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.rows() == 0 || self.shuffles == Some(0) || self.sample == Some(0) {
            return Err(Error::invalid(
                "a comparison needs a strategy, and any sample or shuffle at least 1",
            ));
        }
        let ours = self.strategies.iter().map(|strategy| (strategy.name(), strategy.to_string()));
        let rows = Vec::from_iter(ours);
        for (index, (name, spelling)) in rows.iter().enumerate() {
            let is_taken =
                rows[..index].iter().any(|(other, theirs)| other == name && theirs != spelling);
            if is_taken {
                return Err(Error::invalid(format!("two strategies have the name {name:?}")));
            }
        }
        Ok(())
    }

    /// The options with which each strategy solves.
    pub(super) fn for_each_strategy(&self) -> impl Iterator<Item = SolveOptions> {
        self.strategies
            .iter()
            .map(|strategy| SolveOptions { strategy: strategy.clone(), ..self.solve.clone() })
    }

    /// How many rows a comparison's table has: one for each strategy and each other solver.
    pub(super) fn rows(&self) -> usize {
        self.strategies.len() + self.others.len()
    }

    /// The seed, if anything is drawn from it.
    pub(super) fn seed_in_use(&self) -> Option<u64> {
        if self.sample.is_some() || self.shuffles.is_some() { Some(self.seed) } else { None }
    }

    /// How often each strategy solves each puzzle.
    pub(super) fn runs(&self) -> u32 {
        self.shuffles.unwrap_or(1)
    }
}
