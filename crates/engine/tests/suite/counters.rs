//! Counters against fixed expectations, which come from a separate, literal implementation of the
//! definitions in `docs/strategies.md`. They may never change.

use std::collections::BTreeMap;

use engine::Step;
use model::{Outcome, Puzzle};
use rayon::prelude::*;
use vector::Backend;

use crate::agreement::*;
use crate::rows::{Row, rows};
use crate::support::*;

const COLUMNS: [&str; 7] =
    ["status", "solutions", "solution", "guesses", "backtracks", "fills", "depth"];

/// By layout, strategy and limit.
fn expected() -> BTreeMap<(String, String, u64), Vec<Row>> {
    let mut groups: BTreeMap<_, Vec<Row>> = BTreeMap::new();
    for row in rows(include_str!("../fixtures/counters.csv")) {
        let key = (row["box"].clone(), row["strategy"].clone(), row["limit"].parse().unwrap());
        groups.entry(key).or_default().push(row);
    }
    groups
}

fn fields(outcome: &Outcome) -> Vec<String> {
    let (counters, solution) =
        (outcome.counters, outcome.solution.as_ref().map(ToString::to_string));
    let counts = [counters.guesses, counters.backtracks, counters.fills, counters.depth]
        .map(|count| count.to_string());
    [outcome.status.to_string(), outcome.solutions.to_string(), solution.unwrap_or_default()]
        .into_iter()
        .chain(counts)
        .collect()
}

#[test]
fn every_back_end_gives_the_expected_counters() {
    let groups = expected();
    assert!(groups.len() > 500);
    groups.par_iter().for_each(|((shape, strategy, limit), rows)| {
        let layout = layout(shape);
        let puzzles: Vec<Puzzle> =
            rows.iter().map(|row| puzzle_on(&layout, &row["puzzle"])).collect();
        let outcomes = match strategy.as_str() {
            "backtrack" => solved(&puzzles, &options(strategy, Backend::Auto, *limit)),
            _ => assert_agree(&puzzles, strategy, *limit, None),
        };
        for (row, outcome) in rows.iter().zip(outcomes) {
            assert_eq!(fields(&outcome), COLUMNS.map(|name| row[name].clone()), "{row:?}");
        }
    });
}

#[test]
fn the_steps_of_explain_add_up_to_the_counters() {
    let groups = expected();
    for strategy in ["backtrack", "singles", "groups", "fish/degree"] {
        let rows = &groups[&("3x3".to_owned(), strategy.to_owned(), 2)];
        let quick = Vec::from_iter(rows.iter().filter(|row| row["fills"].len() < 6));
        assert!(quick.iter().any(|row| row["backtracks"] != "0"), "{strategy}");
        for row in quick {
            let (mut guesses, mut backtracks) = (0, 0);
            let count = |step: Step<'_>| match step {
                Step::Guess { .. } => guesses += 1,
                Step::Dead { is_backtrack: true, .. } => backtracks += 1,
                _ => {}
            };
            let outcome = engine::explain(
                &row["puzzle"].parse().unwrap(),
                &options(strategy, Backend::Auto, 2),
                count,
            )
            .unwrap();
            assert_eq!(fields(&outcome), COLUMNS.map(|name| row[name].clone()));
            assert_eq!(
                (guesses, backtracks),
                (outcome.counters.guesses, outcome.counters.backtracks),
                "{row:?}"
            );
        }
    }
}
