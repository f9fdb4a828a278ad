//! The notes under a report's tables: what the figures mean, and how to repeat the run.

use reports::figures::limit_text;

use crate::compare::comparison::{Comparison, StrategyResult};
use crate::compare::options::{CompareOptions, VERSION};

pub fn notes(comparisons: &[Comparison], options: &CompareOptions) -> Vec<String> {
    let results = || comparisons.iter().flat_map(|comparison| &comparison.results);
    let mut explanations = vec!["Mean, median, p99 and max count guesses per puzzle."];
    if !options.strategies.is_empty() {
        explanations.push("Time is per puzzle on one thread, from the best to the median of samples taken in turns.");
    }
    if options.rows() > 1 {
        explanations.push("Ratios and wins are in guesses, against the first strategy.");
    }
    if results().any(lacks_interval) {
        explanations.push(
            "No interval is given where a few puzzles carry the difference: compare more puzzles.",
        );
    }
    if results().any(StrategyResult::has_unfinished) {
        explanations
            .push("Puzzles that a strategy gave up or handed over are in none of its counts.");
    }
    let mut notes: Vec<String> = explanations.into_iter().map(String::from).collect();
    notes.push(settings(options));
    notes.extend(spellings(options));
    notes
}

fn lacks_interval(result: &StrategyResult) -> bool {
    result.versus_first.is_some_and(|versus| versus.ratio.is_some() && versus.interval.is_none())
}

/// What someone needs to repeat the run.
fn settings(options: &CompareOptions) -> String {
    let mut parts =
        vec![format!("ninefold {VERSION}"), format!("limit {}", limit_text(options.solve.limit))];
    parts.extend(options.solve.max_guesses.map(|most| format!("at most {most} guesses")));
    parts.extend(options.sample.map(|size| format!("a sample of {size}")));
    parts.extend(options.shuffles.map(|count| format!("means over {count} symmetries")));
    parts.extend(options.seed_in_use().map(|seed| format!("seed {seed}")));
    parts.join(", ")
}

/// What each name stands for, such as "locked = hidden-singles+locked-candidates/fewest".
fn spellings(options: &CompareOptions) -> Vec<String> {
    let mut lines = Vec::new();
    for strategy in &options.strategies {
        if strategy.name() != strategy.to_string() {
            lines.push(format!("{} = {strategy}", strategy.name()));
        }
    }
    for name in &options.others {
        lines.push(format!("{name} = counts from another solver, taken as they were given"));
    }
    lines
}
