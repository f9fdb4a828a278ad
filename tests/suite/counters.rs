//! Counters against fixed expectations, which come from a separate, literal implementation of the
//! definitions in `docs/strategies.md`. They may never change.

use std::collections::BTreeMap;

use ninefold::{Backend, Puzzle, Step};

use crate::support::*;

const COLUMNS: [&str; 7] =
    ["status", "solutions", "solution", "guesses", "backtracks", "fills", "depth"];

fn expected() -> BTreeMap<(String, u64), Vec<Row>> {
    let mut groups: BTreeMap<_, Vec<Row>> = BTreeMap::new();
    for row in rows(include_str!("../fixtures/counters.csv")) {
        groups
            .entry((row["strategy"].clone(), row["limit"].parse().unwrap()))
            .or_default()
            .push(row);
    }
    groups
}

fn fields(outcome: &ninefold::Outcome) -> Vec<String> {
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
    assert!(groups.len() > 100);
    for ((strategy, limit), rows) in groups {
        let puzzles: Vec<Puzzle> = rows.iter().map(|row| row["puzzle"].parse().unwrap()).collect();
        for backend in vector_backends().into_iter().chain([Backend::General]) {
            let options = options(&strategy, backend, limit);
            let is_on_kernel =
                !["backtrack", "hidden-subsets", "fish"].iter().any(|name| strategy.contains(name));
            let ran_on = options.backend_for(puzzles[0].layout()).unwrap();
            assert_eq!(ran_on, if is_on_kernel { backend } else { Backend::General });
            if ran_on == backend {
                for (row, outcome) in rows.iter().zip(solved(&puzzles, &options)) {
                    assert_eq!(
                        fields(&outcome),
                        COLUMNS.map(|name| row[name].clone()),
                        "{backend}: {row:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_steps_of_explain_add_up_to_the_counters() {
    let groups = expected();
    for strategy in ["backtrack", "singles", "groups", "fish/degree"] {
        for row in groups[&(strategy.to_owned(), 2)].iter().filter(|row| row["fills"].len() < 6) {
            let (mut guesses, mut backtracks) = (0, 0);
            let count = |step: Step<'_>| match step {
                Step::Guess { .. } => guesses += 1,
                Step::Dead { is_backtrack: true, .. } => backtracks += 1,
                _ => {}
            };
            let outcome = ninefold::explain(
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
