//! A comparison as a table, for people and for programs.

use ninefold::{CompareOptions, Comparison, Status, StrategyResult, csv_row};

use crate::cli::messages::{counted, duration, figure, three_digits};
use crate::cli::table::Table;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What someone needs to repeat the run.
pub fn settings(options: &CompareOptions) -> String {
    let mut parts = vec![format!("ninefold {VERSION}"), format!("limit {}", options.solve.limit)];
    parts.extend(options.solve.max_guesses.map(|most| format!("at most {most} guesses")));
    parts.extend(options.sample.map(|size| format!("a sample of {size}")));
    parts.extend(options.shuffles.map(|count| format!("means over {count} symmetries")));
    parts.extend(seed(options).map(|seed| format!("seed {seed}")));
    parts.join(", ")
}

fn seed(options: &CompareOptions) -> Option<u64> {
    (options.sample.is_some() || options.shuffles.is_some()).then_some(options.seed)
}

/// "locked = hidden-singles+locked-candidates/fewest", for the strategies that go by a name.
pub fn spellings(options: &CompareOptions) -> impl Iterator<Item = String> {
    let named =
        options.strategies.iter().filter(|strategy| strategy.name() != strategy.to_string());
    named.map(|strategy| format!("{} = {strategy}", strategy.name()))
}

pub fn heading(comparison: &Comparison) -> String {
    let invalid = comparison.unreadable.count(Status::Invalid);
    let left_out = if invalid > 0 {
        format!(", and {} left out", counted(invalid, "invalid record"))
    } else {
        String::new()
    };
    format!("{}: {}{left_out}", comparison.file, counted(comparison.puzzles, "puzzle"))
}

pub fn table(comparison: &Comparison) -> Table {
    let results = &comparison.results;
    let has_unfinished = results.iter().any(|result| result.gave_up + result.handed_over > 0);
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
            let interval = versus.interval.map_or(String::new(), |(low, high)| {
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
            Some(result.backend.to_string()),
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

pub fn text(
    comparisons: &[Comparison],
    options: &CompareOptions,
    render: fn(&Table) -> String,
) -> String {
    let tables = comparisons
        .iter()
        .map(|comparison| format!("{}\n{}\n", heading(comparison), render(&table(comparison))));
    let footer = [settings(options)].into_iter().chain(spellings(options)).map(|line| line + "\n");
    tables.chain(footer).collect()
}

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

fn fields(
    comparison: &Comparison,
    result: &StrategyResult,
    options: &CompareOptions,
) -> Vec<(&'static str, String)> {
    let real = |value: Option<f64>| value.map_or(String::new(), |value| figure(value, 6));
    let whole = |value: Option<u64>| value.map_or(String::new(), |value| value.to_string());
    let (guesses, versus) = (&result.guesses, result.versus_first);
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
        ("engine", result.backend.to_string()),
        ("ratio", real(versus.and_then(|versus| versus.ratio))),
        ("ratio_low", real(interval.map(|(low, _)| low))),
        ("ratio_high", real(interval.map(|(_, high)| high))),
        ("wins", whole(versus.map(|versus| versus.wins))),
        ("ties", whole(versus.map(|versus| versus.ties))),
        ("losses", whole(versus.map(|versus| versus.losses))),
        ("spelling", result.strategy.to_string()),
        ("limit", options.solve.limit.to_string()),
        ("guess_budget", whole(options.solve.max_guesses)),
        ("shuffles", options.shuffles.unwrap_or(0).to_string()),
        ("seed", whole(seed(options))),
        ("version", VERSION.to_owned()),
    ]
}
