//! The figures of a comparison.

use model::Strategy;
use reports::Distribution;
use vector::Backend;

use crate::Summary;

/// The result of [`compare`](crate::compare()) on one corpus.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The corpus's name.
    pub file: String,
    /// How many puzzles were compared.
    pub puzzles: u64,
    /// The records that could not be read.
    pub unreadable: Summary,
    /// A result for each strategy, in the order given.
    pub results: Vec<StrategyResult>,
    /// The puzzles with the widest gap between the fewest and the most guesses, widest first.
    pub differences: Vec<Difference>,
}

/// How one strategy did. Averages leave out the puzzles that it gave up or handed over.
#[derive(Clone, Debug)]
pub struct StrategyResult {
    /// The strategy.
    pub strategy: Strategy,
    /// The engine that its time is for.
    pub backend: Backend,
    /// On how many puzzles it gave up.
    pub gave_up: u64,
    /// How many the SAT solver finished.
    pub handed_over: u64,
    /// Guesses per puzzle, without those given up or handed to SAT.
    pub guesses: Distribution,
    /// Mean fills, on the same puzzles.
    pub mean_fills: Option<f64>,
    /// Mean nanoseconds on one thread, in the best of several samples of those puzzles. For `sat`, of
    /// all that it finished.
    pub mean_nanos: Option<f64>,
    /// Mean nanoseconds in the median sample. The gap to the best shows how noisy the machine was.
    pub mean_nanos_high: Option<f64>,
    /// How it stands to the first strategy. The first has none.
    pub versus_first: Option<Versus>,
    /// False for another solver, of which only the name and the guesses are known.
    pub(crate) is_ours: bool,
    /// The first line on which its guesses are not the first strategy's.
    pub first_difference: Option<u64>,
}

impl StrategyResult {
    /// Whether it gave up or handed over any puzzle.
    pub(super) fn has_unfinished(&self) -> bool {
        self.gave_up + self.handed_over > 0
    }
}

/// One strategy's guesses against another's, on the puzzles that both searched to the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Versus {
    /// Its total over the other's, unless the other made no guess at all.
    pub ratio: Option<f64>,
    /// The ratio's 95% confidence interval. There is none where a few puzzles carry most of the
    /// variance, since no interval could then be trusted.
    pub interval: Option<(f64, f64)>,
    /// The puzzles on which it made fewer guesses.
    pub wins: u64,
    /// Those on which it made as many.
    pub ties: u64,
    /// Those on which it made more.
    pub losses: u64,
}

/// A puzzle on which strategies differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Its line.
    pub line: u64,
    /// The puzzle as one line.
    pub puzzle: String,
    /// Each strategy's guesses, or `None` where it gave up or handed over.
    pub guesses: Vec<Option<f64>>,
}
