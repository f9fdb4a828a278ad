//! The plots of a report.

use model::named_enum;
use reports::plot;
use reports::plot::{Axis, Plot, Series};

use crate::compare::comparison::{Comparison, StrategyResult};

named_enum! {
    /// One of the plots of a [`Report`](crate::Report).
    pub enum PlotKind as "plot" {
        /// The share of puzzles that take at least so many guesses.
        Distribution = "distribution",
        /// Mean guesses against mean time.
        Time = "time",
        /// The puzzles on which strategies differ most.
        Differences = "differences",
    }
}

pub fn draw(kind: PlotKind, comparison: &Comparison) -> Plot {
    match kind {
        PlotKind::Distribution => distribution(comparison),
        PlotKind::Time => guesses_against_time(comparison),
        PlotKind::Differences => differences(comparison),
    }
}

/// A series for each strategy, with the `values` that its index and its result give.
fn series<T>(
    comparison: &Comparison,
    values: impl Fn(usize, &StrategyResult) -> Vec<T>,
) -> Vec<Series<T>> {
    let results = comparison.results.iter().enumerate();
    results
        .map(|(index, result)| Series {
            name: result.strategy.name(),
            values: values(index, result),
        })
        .collect()
}

/// The share of puzzles that take at least so many guesses, which shows the tail.
fn distribution(comparison: &Comparison) -> Plot {
    let curves = series(comparison, |_, result| {
        let total = result.guesses.len();
        let mut steps = Vec::new();
        let mut puzzles_left = total;
        let mut from = 0.0;
        for (guesses, puzzles) in result.guesses.iter() {
            let percent = 100.0 * puzzles_left as f64 / total as f64;
            steps.extend([(from, percent), (guesses, percent)]);
            puzzles_left -= puzzles;
            from = guesses;
        }
        steps
    });
    plot::curves(
        &curves,
        Axis { title: "guesses", has_zero: true },
        Axis { title: "% of puzzles that take at least as many", has_zero: false },
    )
}

fn guesses_against_time(comparison: &Comparison) -> Plot {
    let dots = series(comparison, |_, result| {
        Vec::from_iter(result.mean_nanos.map(|nanos| nanos / 1e3).zip(result.guesses.mean()))
    });
    plot::curves(
        &dots,
        Axis { title: "microseconds per puzzle", has_zero: false },
        Axis { title: "mean guesses", has_zero: true },
    )
}

fn differences(comparison: &Comparison) -> Plot {
    let puzzles = &comparison.differences;
    let labels = Vec::from_iter(puzzles.iter().map(|puzzle| format!("line {}", puzzle.line)));
    let dots =
        series(comparison, |index, _| puzzles.iter().map(|own| own.guesses[index]).collect());
    plot::dot_rows(&labels, &dots, Axis { title: "guesses", has_zero: true })
}
