//! The running sums of a comparison, and the figures that come of them.
//!
//! Sums are integers, so the figures do not depend on how the corpus was divided among threads.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use engine::Solver;
use model::{Method, Status, Strategy};
use reports::Distribution;
use vector::Backend;

use super::comparison::{Comparison, Difference, StrategyResult};
use super::measurement::Measurement;
use super::options::CompareOptions;
use super::paired::Paired;
use crate::Summary;

/// How many of the puzzles on which strategies differ most are kept.
const DIFFERENCES: usize = 10;

pub(super) struct Totals {
    /// How many runs each measurement sums.
    runs: u32,
    puzzles: u64,
    pub unreadable: Summary,
    strategies: Vec<StrategyTotals>,
    /// Each with the gap between its fewest and its most guesses. Widest first, and then in input order.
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
    /// Its guesses against those of the first strategy.
    paired: Paired,
    /// The first line on which the two differ.
    first_difference: Option<u64>,
}

impl Totals {
    pub fn new(options: &CompareOptions) -> Self {
        let empty =
            StrategyTotals { guesses: Distribution::of_sums(options.runs()), ..Default::default() };
        let strategies = vec![empty; options.rows()];
        Self {
            runs: options.runs(),
            puzzles: 0,
            unreadable: Summary::default(),
            strategies,
            differences: Vec::new(),
        }
    }

    /// Adds the `results` of all strategies on one puzzle. Its text is asked for only if it is kept.
    pub fn add(&mut self, line: u64, results: &[&Measurement], puzzle: impl FnOnce() -> String) {
        self.puzzles += 1;
        for (totals, result) in self.strategies.iter_mut().zip(results) {
            totals.add(result);
            if let (Some(first), Some(own)) = (results[0].guesses(), result.guesses()) {
                totals.paired.add(first, own);
                if first != own {
                    totals.first_difference.get_or_insert(line);
                }
            }
        }

        let counts = || results.iter().filter_map(|result| result.guesses());
        let gap = counts().max().unwrap_or(0) - counts().min().unwrap_or(0);
        let gap_to_beat = self.differences.get(DIFFERENCES - 1).map_or(0, |(gap, _)| *gap);
        if gap > gap_to_beat {
            let mean = |sum: u64| sum as f64 / f64::from(self.runs);
            let guesses = results.iter().map(|result| result.guesses().map(mean)).collect();
            self.keep_widest([(gap, Difference { line, puzzle: puzzle(), guesses })]);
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
        for (ours, theirs) in self.strategies.iter_mut().zip(&later.strategies) {
            ours.merge(theirs);
        }
        self.keep_widest(later.differences);
    }

    pub fn into_comparison(self, file: &str, options: &CompareOptions) -> Comparison {
        let mut all = self.strategies.into_iter();
        let mut results = Vec::new();
        for (strategy, totals) in options.strategies.iter().zip(&mut all) {
            results.push(totals.into_result(strategy.clone(), self.runs));
        }
        for (name, totals) in options.others.iter().zip(all) {
            let result = totals.into_result(Strategy::default().with_name(name), self.runs);
            results.push(StrategyResult {
                is_ours: false,
                mean_fills: None,
                mean_nanos: None,
                ..result
            });
        }
        if let Some(first) = results.first_mut() {
            first.versus_first = None;
        }
        Comparison {
            file: file.to_owned(),
            puzzles: self.puzzles,
            unreadable: self.unreadable,
            results,
            differences: self.differences.into_iter().map(|(_, difference)| difference).collect(),
        }
    }
}

impl StrategyTotals {
    fn into_result(self, strategy: Strategy, runs: u32) -> StrategyResult {
        let mean = |sum: u128, puzzles: u64| match puzzles {
            0 => None,
            _ => Some(sum as f64 / puzzles as f64 / f64::from(runs)),
        };
        let mean_nanos = if strategy.method == Method::Sat {
            mean(self.handed_over_nanos, self.handed_over)
        } else {
            mean(self.nanos, self.guesses.len())
        };
        StrategyResult {
            strategy,
            backend: self.backends.first().copied().unwrap_or(Backend::General),
            gave_up: self.gave_up,
            handed_over: self.handed_over,
            mean_fills: mean(self.fills, self.guesses.len()),
            mean_nanos,
            mean_nanos_high: None,
            guesses: self.guesses,
            versus_first: Some(self.paired.versus()),
            is_ours: true,
            first_difference: self.first_difference,
        }
    }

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
        self.paired.merge(&other.paired);
        self.first_difference = self.first_difference.or(other.first_difference);
    }
}
