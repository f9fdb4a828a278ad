//! The tables of a report, and their headings.

use std::path::Path;

use model::Status;
use reports::figures::{counted, duration_range, figure, three_digits};
use reports::table::Table;

use crate::compare::comparison::{Comparison, StrategyResult, Versus};

/// The cell of a figure that does not exist.
const MISSING: &str = "-";

/// The heading of one corpus among `all`.
pub fn heading(comparison: &Comparison, all: &[Comparison]) -> String {
    let invalid = comparison.unreadable.count(Status::Invalid);
    let left_out = if invalid > 0 {
        format!(", and {} left out", counted(invalid, "invalid record"))
    } else {
        String::new()
    };
    format!("{}: {}{left_out}", short_name(comparison, all), counted(comparison.puzzles, "puzzle"))
}

/// A corpus's file name, or its whole path if another has the same name.
fn short_name(comparison: &Comparison, all: &[Comparison]) -> String {
    let name = Path::new(&comparison.file).file_name();
    let is_namesake = |other: &Comparison| {
        other.file != comparison.file && Path::new(&other.file).file_name() == name
    };
    match name {
        Some(name) if !all.iter().any(is_namesake) => name.to_string_lossy().into_owned(),
        _ => comparison.file.clone(),
    }
}

/// The main table of one corpus, with a row for each strategy.
pub fn table(comparison: &Comparison) -> Table {
    let shows_unfinished = comparison.results.iter().any(StrategyResult::has_unfinished);
    let mut header = HEADER.to_vec();
    if shows_unfinished {
        header.extend(["gave up", "handed over"]);
    }
    let mut table = Table::new(header);
    for result in &comparison.results {
        let mut row = cells(result).map(|cell| cell.unwrap_or_else(|| MISSING.into())).to_vec();
        if shows_unfinished {
            row.extend([result.gave_up.to_string(), result.handed_over.to_string()]);
        }
        table.push(row);
    }
    table
}

const HEADER: [&str; 11] = [
    "strategy",
    "no guess",
    "mean",
    "median",
    "p99",
    "max",
    "fills",
    "time",
    "engine",
    "ratio (95% interval)",
    "wins/ties/losses",
];

fn cells(result: &StrategyResult) -> [Option<String>; HEADER.len()] {
    let guesses = &result.guesses;
    let versus = result.versus_first;
    [
        Some(result.strategy.name()),
        guesses.zero_share().map(|share| format!("{:.1}%", 100.0 * share)),
        guesses.mean().map(|mean| format!("{mean:.2}")),
        guesses.median().map(|median| figure(median, 1)),
        guesses.percentile(99).map(|high| figure(high, 1)),
        guesses.max().map(|max| figure(max, 1)),
        result.mean_fills.map(|fills| format!("{fills:.1}")),
        result.mean_nanos.zip(result.mean_nanos_high).map(|(low, high)| duration_range(low, high)),
        if result.is_ours { Some(result.backend.to_string()) } else { None },
        versus.and_then(ratio_text),
        versus.map(|versus| format!("{}/{}/{}", versus.wins, versus.ties, versus.losses)),
    ]
}

fn ratio_text(versus: Versus) -> Option<String> {
    let ratio = three_digits(versus.ratio?);
    Some(match versus.interval {
        Some((low, high)) => format!("{ratio} ({}-{})", three_digits(low), three_digits(high)),
        None => format!("{ratio} (no interval)"),
    })
}

/// A table of strategies by corpora, with its heading, if there are several corpora.
pub fn overview(comparisons: &[Comparison]) -> Option<(String, Table)> {
    let [first, _, ..] = comparisons else { return None };
    let mut header = vec!["corpus".to_owned()];
    header.extend(first.results.iter().map(|result| result.strategy.name()));
    let mut table = Table::new(header);
    for comparison in comparisons {
        let mut row = vec![short_name(comparison, comparisons)];
        for result in &comparison.results {
            row.push(match (result.guesses.mean(), result.guesses.zero_share()) {
                (Some(mean), Some(share)) => format!("{mean:.2} ({:.1})", 100.0 * share),
                _ => MISSING.into(),
            });
        }
        table.push(row);
    }
    Some(("Mean guesses, and in brackets the percentage solved with none".into(), table))
}

/// The puzzles on which strategies differ most.
pub fn differences(comparison: &Comparison) -> Table {
    let mut header = vec!["line".to_owned()];
    header.extend(comparison.results.iter().map(|result| result.strategy.name()));
    header.push("puzzle".to_owned());
    let mut table = Table::new(header);
    for difference in &comparison.differences {
        let mut row = vec![difference.line.to_string()];
        for guesses in &difference.guesses {
            row.push(guesses.map_or(MISSING.into(), |guesses| figure(guesses, 1)));
        }
        row.push(difference.puzzle.clone());
        table.push(row);
    }
    table
}
