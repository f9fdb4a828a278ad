//! A comparison as CSV, for programs.

use formats::writing::csv_row;
use reports::figures::figure;

use crate::compare::comparison::{Comparison, StrategyResult};
use crate::compare::options::{CompareOptions, VERSION};

pub fn csv(comparisons: &[Comparison], options: &CompareOptions) -> Vec<u8> {
    let rows = comparisons.iter().flat_map(|comparison| {
        comparison.results.iter().map(move |result| fields(comparison, result, options))
    });
    let mut csv = Vec::new();
    for (index, row) in rows.enumerate() {
        if index == 0 {
            csv.extend(csv_row(row.iter().map(|(name, _)| name)));
        }
        csv.extend(csv_row(row.iter().map(|(_, value)| value)));
    }
    csv
}

/// The name and the text of each field of one row.
fn fields(
    comparison: &Comparison,
    result: &StrategyResult,
    options: &CompareOptions,
) -> Vec<(&'static str, String)> {
    let real = |value: Option<f64>| value.map_or(String::new(), |value| figure(value, 6));
    let whole = |value: Option<u64>| value.map_or(String::new(), |value| value.to_string());
    let ours = |text: String| if result.is_ours { text } else { String::new() };
    let guesses = &result.guesses;
    let versus = result.versus_first;
    let interval = versus.and_then(|versus| versus.interval);
    vec![
        ("file", comparison.file.clone()),
        ("strategy", result.strategy.name()),
        ("puzzles", comparison.puzzles.to_string()),
        ("gave_up", result.gave_up.to_string()),
        ("handed_over", result.handed_over.to_string()),
        ("no_guess_share", real(guesses.zero_share())),
        ("mean_guesses", real(guesses.mean())),
        ("median_guesses", real(guesses.median())),
        ("p99_guesses", real(guesses.percentile(99))),
        ("max_guesses", real(guesses.max())),
        ("mean_fills", real(result.mean_fills)),
        ("mean_nanos", real(result.mean_nanos.map(f64::round))),
        ("engine", ours(result.backend.to_string())),
        ("ratio", real(versus.and_then(|versus| versus.ratio))),
        ("ratio_low", real(interval.map(|(low, _)| low))),
        ("ratio_high", real(interval.map(|(_, high)| high))),
        ("wins", whole(versus.map(|versus| versus.wins))),
        ("ties", whole(versus.map(|versus| versus.ties))),
        ("losses", whole(versus.map(|versus| versus.losses))),
        ("spelling", ours(result.strategy.to_string())),
        ("limit", options.solve.limit.to_string()),
        ("guess_budget", whole(options.solve.max_guesses)),
        ("shuffles", options.shuffles.unwrap_or(0).to_string()),
        ("seed", whole(options.seed_in_use())),
        ("version", VERSION.to_owned()),
        ("sample", whole(options.sample.map(|size| size as u64))),
        ("mean_nanos_high", real(result.mean_nanos_high.map(f64::round))),
    ]
}
