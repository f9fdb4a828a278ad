//! A comparison as one page that needs no other file.

use anyhow::Result;
use ninefold::{CompareOptions, Comparison, StrategyResult};

use super::tables;
use crate::cli::messages::figure;
use crate::cli::plot::{self, Axis, Series};
use crate::cli::table::{Table, html_text};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Strategies compared</title>
<style>
body { font: 15px/1.5 sans-serif; max-width: 74em; margin: 2em auto; padding: 0 1em; color: #222 }
table { border-collapse: collapse; display: block; overflow-x: auto; font-variant-numeric: tabular-nums }
th, td { padding: .25em .6em; text-align: right; white-space: nowrap; border-bottom: 1px solid #ddd }
th:first-child, td:first-child { text-align: left }
.puzzles td:last-child { font: 11px monospace }
svg { max-width: 100%; height: auto }
</style>
<h1>Strategies compared</h1>
"#;

pub fn page(comparisons: &[Comparison], options: &CompareOptions) -> Result<String> {
    let spellings: String =
        tables::spellings(options).map(|line| format!("<li>{}</li>\n", html_text(&line))).collect();
    let mut page =
        format!("{HEAD}<p>{}</p>\n<ul>\n{spellings}</ul>\n", html_text(&tables::settings(options)));
    for comparison in comparisons {
        page += &format!(
            "<h2>{}</h2>\n{}",
            html_text(&tables::heading(comparison)),
            tables::table(comparison).to_html()
        );
        page += "<p>Ratios and wins are in guesses, against the first strategy. Puzzles that a strategy gave up \
                 or handed over are in none of its figures.</p>\n";
        page += &format!("<h3>Distribution of guesses</h3>\n{}", distribution(comparison)?);
        page += &format!("<h3>Guesses against time</h3>\n{}", guesses_against_time(comparison)?);
        if !comparison.differences.is_empty() {
            page +=
                &format!("<h3>Where the strategies differ most</h3>\n{}", differences(comparison)?);
        }
    }
    Ok(page + "</html>\n")
}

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
fn distribution(comparison: &Comparison) -> Result<String> {
    let curves = series(comparison, |_, result| {
        let (total, mut steps) = (result.guesses.len(), Vec::new());
        let (mut left, mut from) = (total, 0.0);
        for (guesses, times) in result.guesses.iter() {
            let percent = 100.0 * left as f64 / total as f64;
            steps.extend([(from, percent), (guesses, percent)]);
            (left, from) = (left - times, guesses);
        }
        steps
    });
    plot::curves(
        &curves,
        Axis { title: "guesses", has_zero: true },
        Axis { title: "% of puzzles that take at least as many", has_zero: false },
    )
}

fn guesses_against_time(comparison: &Comparison) -> Result<String> {
    let dots = series(comparison, |_, result| {
        Vec::from_iter(result.mean_nanos.map(|nanos| nanos / 1e3).zip(result.guesses.mean()))
    });
    plot::curves(
        &dots,
        Axis { title: "microseconds per puzzle", has_zero: false },
        Axis { title: "mean guesses", has_zero: true },
    )
}

fn differences(comparison: &Comparison) -> Result<String> {
    let puzzles = &comparison.differences;
    let labels: Vec<String> =
        puzzles.iter().map(|puzzle| format!("line {}", puzzle.line)).collect();
    let dots =
        series(comparison, |index, _| puzzles.iter().map(|puzzle| puzzle.guesses[index]).collect());
    let names = dots.iter().map(|series| series.name.as_str());
    let mut table = Table::new(["line"].into_iter().chain(names).chain(["puzzle"]));
    for puzzle in puzzles {
        let guesses = puzzle
            .guesses
            .iter()
            .map(|guesses| guesses.map_or("-".into(), |guesses| figure(guesses, 1)));
        table.push(
            [puzzle.line.to_string()].into_iter().chain(guesses).chain([puzzle.puzzle.clone()]),
        );
    }
    let plot = plot::rows(&labels, &dots, Axis { title: "guesses", has_zero: true })?;
    Ok(format!("{plot}<div class=\"puzzles\">{}</div>\n", table.to_html()))
}
