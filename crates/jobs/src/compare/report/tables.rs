//! The tables of a report, and the words around them.

use std::path::Path;

use model::Status;
use reports::figures::{counted, duration, figure, limit_text, three_digits};
use reports::table::Table;

use crate::compare::comparison::{Comparison, StrategyResult};
use crate::compare::options::CompareOptions;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What someone needs to repeat the run.
fn settings(options: &CompareOptions) -> String {
    let mut parts =
        vec![format!("ninefold {VERSION}"), format!("limit {}", limit_text(options.solve.limit))];
    parts.extend(options.solve.max_guesses.map(|most| format!("at most {most} guesses")));
    parts.extend(options.sample.map(|size| format!("a sample of {size}")));
    parts.extend(options.shuffles.map(|count| format!("means over {count} symmetries")));
    parts.extend(seed(options).map(|seed| format!("seed {seed}")));
    parts.join(", ")
}

pub fn seed(options: &CompareOptions) -> Option<u64> {
    (options.sample.is_some() || options.shuffles.is_some()).then_some(options.seed)
}

/// "locked = hidden-singles+locked-candidates/fewest", for the strategies that go by a name.
fn spellings(options: &CompareOptions) -> impl Iterator<Item = String> {
    let named =
        options.strategies.iter().filter(|strategy| strategy.name() != strategy.to_string());
    let others = options
        .others
        .iter()
        .map(|name| format!("{name} = counts from another solver, taken as they were given"));
    named.map(|strategy| format!("{} = {strategy}", strategy.name())).chain(others)
}

/// What the figures mean, and how to repeat the run.
pub fn notes(comparisons: &[Comparison], options: &CompareOptions) -> Vec<String> {
    let results = || comparisons.iter().flat_map(|comparison| &comparison.results);
    let mut ratios = results().filter_map(|result| result.versus_first);
    let is_withheld = ratios.any(|versus| versus.ratio.is_some() && versus.interval.is_none());
    let notes = [
        (true, "Mean, median, p99 and max count guesses per puzzle."),
        (options.rows() > 1, "Ratios and wins are in guesses, against the first strategy."),
        (
            is_withheld,
            "No interval is given where a few puzzles carry the difference: compare more puzzles.",
        ),
        (
            results().any(has_unfinished),
            "Puzzles that a strategy gave up or handed over are in none of its counts.",
        ),
    ];
    let notes = notes.into_iter().filter(|note| note.0).map(|note| note.1.to_owned());
    notes.chain([settings(options)]).chain(spellings(options)).collect()
}

fn has_unfinished(result: &StrategyResult) -> bool {
    result.gave_up + result.handed_over > 0
}

/// A corpus's file name, or its whole path if another has the same name.
pub fn short_name(comparison: &Comparison, all: &[Comparison]) -> String {
    let name = Path::new(&comparison.file).file_name();
    let is_namesake = |other: &Comparison| {
        other.file != comparison.file && Path::new(&other.file).file_name() == name
    };
    let name = name.filter(|_| !all.iter().any(is_namesake));
    name.map_or(comparison.file.clone(), |name| name.to_string_lossy().into_owned())
}

/// Strategies by corpora with its heading, if there are several corpora.
pub fn overview(comparisons: &[Comparison]) -> Option<(String, Table)> {
    let names = comparisons.get(1)?.results.iter().map(|result| result.strategy.name());
    let mut table = Table::new(["corpus".to_owned()].into_iter().chain(names));
    let cell =
        |result: &StrategyResult| match result.guesses.mean().zip(result.guesses.zero_share()) {
            Some((mean, share)) => format!("{mean:.2} ({:.1})", 100.0 * share),
            None => "-".into(),
        };
    for comparison in comparisons {
        let cells = comparison.results.iter().map(cell);
        table.push([short_name(comparison, comparisons)].into_iter().chain(cells));
    }
    Some(("Mean guesses, and in brackets the percentage solved with none".into(), table))
}

/// The puzzles on which strategies differ most.
pub fn differences(comparison: &Comparison) -> Table {
    let names = comparison.results.iter().map(|result| result.strategy.name());
    let mut table = Table::new(["line".into()].into_iter().chain(names).chain(["puzzle".into()]));
    for puzzle in &comparison.differences {
        let cells = puzzle.guesses.iter().map(|own| own.map_or("-".into(), |own| figure(own, 1)));
        table.push(
            [puzzle.line.to_string()].into_iter().chain(cells).chain([puzzle.puzzle.clone()]),
        );
    }
    table
}

pub fn heading(comparison: &Comparison, all: &[Comparison]) -> String {
    let invalid = comparison.unreadable.count(Status::Invalid);
    let left_out = if invalid > 0 {
        format!(", and {} left out", counted(invalid, "invalid record"))
    } else {
        String::new()
    };
    format!("{}: {}{left_out}", short_name(comparison, all), counted(comparison.puzzles, "puzzle"))
}

pub fn table(comparison: &Comparison) -> Table {
    let results = &comparison.results;
    let has_unfinished = results.iter().any(has_unfinished);
    let header = [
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
    let mut table = Table::new(
        header.into_iter().chain(["gave up", "handed over"].into_iter().filter(|_| has_unfinished)),
    );
    for result in results {
        let (guesses, versus) = (&result.guesses, result.versus_first);
        let ratio = versus.and_then(|versus| {
            let interval = versus.interval.map_or(" (no interval)".into(), |(low, high)| {
                format!(" ({}-{})", three_digits(low), three_digits(high))
            });
            Some(three_digits(versus.ratio?) + &interval)
        });
        let cells = [
            Some(result.strategy.name()),
            guesses.zero_share().map(|share| format!("{:.1}%", 100.0 * share)),
            guesses.mean().map(|mean| format!("{mean:.2}")),
            guesses.median().map(|median| figure(median, 1)),
            guesses.percentile(99).map(|high| figure(high, 1)),
            guesses.max().map(|max| figure(max, 1)),
            result.mean_fills.map(|fills| format!("{fills:.1}")),
            result.mean_nanos.map(duration),
            result.is_ours.then(|| result.backend.to_string()),
            ratio,
            versus.map(|versus| format!("{}/{}/{}", versus.wins, versus.ties, versus.losses)),
        ];
        let unfinished =
            [result.gave_up, result.handed_over].into_iter().filter(|_| has_unfinished);
        table.push(
            cells
                .into_iter()
                .map(|cell| cell.unwrap_or("-".into()))
                .chain(unfinished.map(|count| count.to_string())),
        );
    }
    table
}
