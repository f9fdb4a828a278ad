//! The running sums of a comparison, and the figures that come of them.
//!
//! Sums are integers, so the figures do not depend on how the corpus was divided among threads.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeSet;

use super::CompareOptions;
use super::measure::Measurement;
use crate::corpus::Corpus;
use crate::engine::Solver;
use crate::model::{Backend, Result, Status, Strategy};
use crate::report::{Distribution, Summary};

/// How many of the puzzles on which strategies differ most are kept.
const DIFFERENCES: usize = 10;

/// The result of [`compare`](crate::compare) on one corpus.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct StrategyResult {
    /// The strategy.
    pub strategy: Strategy,
    /// The engine that its time is for.
    pub backend: Backend,
    /// On how many puzzles it gave up.
    pub gave_up: u64,
    /// How many the SAT solver finished.
    pub handed_over: u64,
    /// Its guesses on each of the others.
    pub guesses: Distribution,
    /// Its mean fills on those.
    pub mean_fills: Option<f64>,
    /// Its mean time on those, in nanoseconds. For `sat`, on all that it finished.
    pub mean_nanos: Option<f64>,
    /// How it stands to the first strategy. The first has none.
    pub versus_first: Option<Versus>,
}

/// One strategy's guesses against another's, on the puzzles that both searched to the end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Versus {
    /// Its total over the other's, unless the other made no guess at all.
    pub ratio: Option<f64>,
    /// The ratio's 95% confidence interval, from a normal approximation on its logarithm.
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
#[non_exhaustive]
pub struct Difference {
    /// Its line.
    pub line: u64,
    /// The puzzle as one line.
    pub puzzle: String,
    /// Each strategy's guesses, or `None` where it gave up or handed over.
    pub guesses: Vec<Option<f64>>,
}

pub(super) struct Totals {
    runs: u32,
    puzzles: u64,
    pub unreadable: Summary,
    strategies: Vec<StrategyTotals>,
    /// With their gaps, widest first and then in input order.
    differences: Vec<(u64, Difference)>,
}

#[derive(Clone, Default)]
struct StrategyTotals {
    backends: BTreeSet<Backend>,
    gave_up: u64,
    handed_over: u64,
    guesses: Distribution,
    fills: u128,
    nanos: u128,
    handed_over_nanos: u128,
    paired: Paired,
}

/// Sums over pairs of this strategy's guesses, y, and the first's, x.
#[derive(Clone, Copy, Default)]
struct Paired {
    /// Of x, y, x², y² and xy.
    moments: [u128; 5],
    /// Wins, ties and losses.
    record: [u64; 3],
}

impl Totals {
    pub fn new(options: &CompareOptions) -> Self {
        let empty =
            StrategyTotals { guesses: Distribution::of_sums(options.runs()), ..Default::default() };
        let strategies = vec![empty; options.strategies.len()];
        Self {
            runs: options.runs(),
            puzzles: 0,
            unreadable: Summary::default(),
            strategies,
            differences: Vec::new(),
        }
    }

    pub fn add(&mut self, line: u64, results: &[&Measurement], puzzle: impl FnOnce() -> String) {
        self.puzzles += 1;
        let guesses =
            |result: &&Measurement| result.ran_to_end().then_some(result.counters.guesses);
        for (totals, result) in self.strategies.iter_mut().zip(results) {
            totals.add(result);
            if let (Some(first), Some(own)) = (guesses(&results[0]), guesses(result)) {
                totals.paired.add(first, own);
            }
        }
        let counts = || results.iter().filter_map(guesses);
        let gap = counts().max().unwrap_or(0) - counts().min().unwrap_or(0);
        if gap > self.differences.get(DIFFERENCES - 1).map_or(0, |(gap, _)| *gap) {
            let mean = |result| guesses(result).map(|sum| sum as f64 / f64::from(self.runs));
            let difference =
                Difference { line, puzzle: puzzle(), guesses: results.iter().map(mean).collect() };
            self.keep_widest([(gap, difference)]);
        }
    }

    pub fn note_backends(&mut self, solvers: &[Solver]) {
        for (totals, solver) in self.strategies.iter_mut().zip(solvers) {
            totals.backends.extend(solver.backends_used());
        }
    }

    fn keep_widest(&mut self, later: impl IntoIterator<Item = (u64, Difference)>) {
        self.differences.extend(later);
        self.differences.sort_by_key(|(gap, _)| Reverse(*gap));
        self.differences.truncate(DIFFERENCES);
    }

    pub fn merge(&mut self, later: Self) {
        self.puzzles += later.puzzles;
        self.unreadable.merge(&later.unreadable);
        self.strategies
            .iter_mut()
            .zip(&later.strategies)
            .for_each(|(ours, theirs)| ours.merge(theirs));
        self.keep_widest(later.differences);
    }

    pub fn into_comparison(self, corpus: &Corpus, options: &CompareOptions) -> Result<Comparison> {
        let mut results = Vec::new();
        for (totals, solve) in self.strategies.into_iter().zip(options.for_each_strategy()) {
            let mean = |sum: u128, count: u64| {
                (count > 0).then(|| sum as f64 / count as f64 / f64::from(self.runs))
            };
            let is_sat = solve.strategy.method == crate::model::Method::Sat;
            results.push(StrategyResult {
                backend: totals.backends.first().copied().unwrap_or(Backend::General),
                strategy: solve.strategy,
                gave_up: totals.gave_up,
                handed_over: totals.handed_over,
                mean_fills: mean(totals.fills, totals.guesses.len()),
                mean_nanos: if is_sat {
                    mean(totals.handed_over_nanos, totals.handed_over)
                } else {
                    mean(totals.nanos, totals.guesses.len())
                },
                guesses: totals.guesses,
                versus_first: (!results.is_empty()).then(|| totals.paired.versus()),
            });
        }
        let differences = self.differences.into_iter().map(|(_, difference)| difference).collect();
        Ok(Comparison {
            file: corpus.name().to_owned(),
            puzzles: self.puzzles,
            unreadable: self.unreadable,
            results,
            differences,
        })
    }
}

impl StrategyTotals {
    fn add(&mut self, result: &Measurement) {
        if result.status == Status::GaveUp {
            self.gave_up += 1;
        } else if result.handed_over {
            self.handed_over += 1;
            self.handed_over_nanos += u128::from(result.nanos);
        } else {
            self.guesses.add(result.counters.guesses);
            self.fills += u128::from(result.counters.fills);
            self.nanos += u128::from(result.nanos);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.backends.extend(&other.backends);
        self.gave_up += other.gave_up;
        self.handed_over += other.handed_over;
        self.guesses.merge(&other.guesses);
        self.fills += other.fills;
        self.nanos += other.nanos;
        self.handed_over_nanos += other.handed_over_nanos;
        self.paired.merge(other.paired);
    }
}

impl Paired {
    fn add(&mut self, first: u64, own: u64) {
        let (x, y) = (u128::from(first), u128::from(own));
        let record = [Ordering::Less, Ordering::Equal, Ordering::Greater]
            .map(|order| u64::from(own.cmp(&first) == order));
        self.merge(Self { moments: [x, y, x * x, y * y, x * y], record });
    }

    fn merge(&mut self, other: Self) {
        self.moments.iter_mut().zip(other.moments).for_each(|(ours, theirs)| *ours += theirs);
        self.record.iter_mut().zip(other.record).for_each(|(ours, theirs)| *ours += theirs);
    }

    /// The delta method for a ratio of paired means.
    fn versus(&self) -> Versus {
        const Z_95: f64 = 1.96;
        let [x, y, xx, yy, xy] = self.moments.map(|sum| sum as f64);
        let [wins, ties, losses] = self.record;
        let pairs = (wins + ties + losses) as f64;
        let ratio = (x > 0.0).then_some(y / x);
        let interval = ratio.filter(|_| y > 0.0 && pairs > 1.0).map(|ratio| {
            let variance =
                (yy / (y * y) - 2.0 * xy / (x * y) + xx / (x * x)) * pairs / (pairs - 1.0);
            let factor = (Z_95 * variance.max(0.0).sqrt()).exp();
            (ratio / factor, ratio * factor)
        });
        Versus { ratio, interval, wins, ties, losses }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Random;

    #[test]
    fn the_interval_covers_the_true_ratio_about_19_times_in_20() {
        let mut random = Random::new(1, 0);
        let covers = |_: &u32| {
            let mut paired = Paired::default();
            for _ in 0..300 {
                // The means are 10 and 15.
                let first = random.below(21) as u64;
                paired.add(first, first + random.below(11) as u64);
            }
            let (low, high) = paired.versus().interval.unwrap();
            (low..high).contains(&1.5)
        };
        let covered = (0..1000).filter(covers).count();
        assert!((925..=975).contains(&covered), "{covered} of 1000");
    }
}
