//! What to compare.

use engine::SolveOptions;
use formats::records::FieldType;
use model::Strategy;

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
        let strategies = Strategy::compared_by_default();
        Self {
            strategies,
            solve: SolveOptions::default(),
            sample: None,
            shuffles: None,
            seed: 0,
            others: Vec::new(),
        }
    }
}

impl CompareOptions {
    /// The columns of the rows that [`compare`](crate::compare) writes for each puzzle and strategy.
    pub const PER_PUZZLE_COLUMNS: &'static [&'static str] = &[
        "file",
        "line",
        "puzzle",
        "strategy",
        "status",
        "solutions",
        "guesses",
        "backtracks",
        "fills",
        "depth",
        "nanos",
        "note",
        "spelling",
        "limit",
        "shuffles",
        "version",
    ];

    pub fn per_puzzle_columns(&self) -> Vec<(&'static str, FieldType)> {
        let typed = |&name| match name {
            "guesses" | "backtracks" | "fills" | "depth" if self.shuffles.is_some() => {
                (name, FieldType::Real)
            }
            // No integer column holds the limit `all`.
            "limit" if i64::try_from(self.solve.limit).is_err() => (name, FieldType::Text),
            "line" | "solutions" | "guesses" | "backtracks" | "fills" | "depth" | "nanos"
            | "limit" | "shuffles" => (name, FieldType::Integer),
            "puzzle" => (name, FieldType::Grid),
            _ => (name, FieldType::Text),
        };
        Self::PER_PUZZLE_COLUMNS.iter().map(typed).collect()
    }

    pub(super) fn for_each_strategy(&self) -> impl Iterator<Item = SolveOptions> {
        self.strategies
            .iter()
            .map(|strategy| SolveOptions { strategy: strategy.clone(), ..self.solve.clone() })
    }

    /// How many rows a comparison has.
    pub(super) fn rows(&self) -> usize {
        self.strategies.len() + self.others.len()
    }

    pub(super) fn runs(&self) -> u32 {
        self.shuffles.unwrap_or(1)
    }
}
