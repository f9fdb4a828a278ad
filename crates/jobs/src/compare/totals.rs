//! The running sums of a comparison, and the figures that come of them.
//!
//! Sums are integers, so the figures do not depend on how the corpus was divided among threads.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use engine::Solver;
use model::{Method, Result, Status, Strategy};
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

    pub fn add(&mut self, line: u64, results: &[&Measurement], puzzle: impl FnOnce() -> String) {
        self.puzzles += 1;
        let guesses =
            |result: &&Measurement| result.ran_to_end().then_some(result.counters.guesses);
        for (totals, result) in self.strategies.iter_mut().zip(results) {
            totals.add(result);
            if let (Some(first), Some(own)) = (guesses(&results[0]), guesses(result)) {
                totals.paired.add(first, own);
                totals.first_difference =
                    totals.first_difference.or((first != own).then_some(line));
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

    pub fn into_comparison(self, file: &str, options: &CompareOptions) -> Result<Comparison> {
        let mut results = Vec::new();
        let others = options.others.iter().map(|name| Strategy::default().with_name(name));
        for (totals, strategy) in
            self.strategies.into_iter().zip(options.strategies.iter().cloned().chain(others))
        {
            let is_ours = results.len() < options.strategies.len();
            let mean = |sum: u128, count: u64| {
                (count > 0 && is_ours).then(|| sum as f64 / count as f64 / f64::from(self.runs))
            };
            let is_sat = strategy.method == Method::Sat;
            results.push(StrategyResult {
                backend: totals.backends.first().copied().unwrap_or(Backend::General),
                strategy,
                is_ours,
                first_difference: totals.first_difference,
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
            file: file.to_owned(),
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
        self.paired.merge(&other.paired);
        self.first_difference = self.first_difference.or(other.first_difference);
    }
}
