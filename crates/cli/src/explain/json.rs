//! Steps as JSON Lines. Cells and units go by their names, and values are numbers from 1.

use engine::{Removal, SolveOptions, Step};
use model::{Candidates, Counters, Outcome, Reason};
use serde_json::{Value, json};

use super::story::{Story, Teller, is_placement};

pub struct Json;

impl Teller for Json {
    fn start(&self, story: &Story<'_>, options: &SolveOptions) -> String {
        let fields = json!({
            "puzzle": story.symbols.puzzle_text(story.puzzle),
            "layout": story.puzzle.layout().to_string(),
            "strategy": options.strategy.to_string(),
            "limit": (options.limit < u64::MAX).then_some(options.limit),
        });
        let place = story.place.map(|(file, line)| json!({ "file": file, "line": line }));
        line("start", [place.unwrap_or_default(), fields])
    }

    fn step(&self, story: &Story<'_>, step: Step<'_>) -> String {
        let guess = || json!({ "guess": story.guess, "depth": story.depth() });
        match step {
            Step::Rule { name, removals, reason, .. } => line(
                "rule",
                [json!({ "rule": name }), why(story, reason), changes(story, removals)],
            ),
            Step::Guess { removals, .. } => line("guess", [guess(), changes(story, removals)]),
            Step::Resume { removals, .. } => line("resume", [guess(), changes(story, removals)]),
            Step::Dead { is_backtrack, reason, .. } => {
                line(if is_backtrack { "backtrack" } else { "dead" }, [why(story, reason)])
            }
            Step::Solution(grid) => {
                line("solution", [json!({ "solution": story.symbols.grid_text(grid) })])
            }
        }
    }

    fn end(&self, story: &Story<'_>, outcome: &Outcome) -> String {
        let Counters { guesses, backtracks, fills, depth, .. } = outcome.counters;
        let verdict = json!({
            "status": outcome.status.name(),
            "solutions": outcome.solutions,
            "solution": outcome.solution.as_ref().map(|grid| story.symbols.grid_text(grid)),
            "note": outcome.note,
        });
        let counters =
            json!({ "guesses": guesses, "backtracks": backtracks, "fills": fills, "depth": depth });
        line("end", [verdict, counters])
    }
}

/// One object with the kind of step first, and then the fields of each part.
fn line<const PARTS: usize>(step: &str, parts: [Value; PARTS]) -> String {
    let fields = parts.iter().filter_map(Value::as_object).flatten();
    let fields = String::from_iter(fields.map(|(name, value)| format!(",\"{name}\":{value}")));
    format!("{{\"step\":\"{step}\"{fields}}}")
}

fn numbers(values: Candidates) -> Vec<u8> {
    values.iter().collect()
}

fn changes(story: &Story<'_>, removals: &[Removal]) -> Value {
    let placement =
        |at: &Removal| json!({ "cell": story.cell(at.cell), "value": numbers(at.left)[0] });
    let loss = |at: &Removal| json!({ "cell": story.cell(at.cell), "values": numbers(at.removed) });
    json!({
        "fixes": Vec::from_iter(removals.iter().filter(|at| is_placement(at)).map(placement)),
        "removes": Vec::from_iter(removals.iter().map(loss)),
    })
}

fn why(story: &Story<'_>, reason: Option<&Reason>) -> Value {
    let (cells, values, units) = match reason {
        Some(Reason::Hold { cells, values, units, .. }) => (cells.clone(), *values, units.clone()),
        Some(Reason::Fit { values, unit, cells, .. }) => (cells.clone(), *values, vec![*unit]),
        Some(Reason::Fish { value, base, cover, .. }) => {
            (Vec::new(), Candidates::only(*value), [&base[..], cover].concat())
        }
        Some(&Reason::Wing { value, pivot, wings: [a, b], .. }) => {
            (vec![pivot, a, b], Candidates::only(value), Vec::new())
        }
        Some(Reason::Chain { links, .. }) => {
            let (cells, values): (_, Vec<u8>) = links.as_flattened().iter().copied().unzip();
            (cells, values.into_iter().collect(), Vec::new())
        }
        Some(&Reason::Trial { cell, value, .. }) => {
            (vec![cell], Candidates::only(value), Vec::new())
        }
        None => Default::default(),
    };
    json!({
        "why": reason.map(|reason| story.why(reason)),
        "cells": Vec::from_iter(cells.iter().map(|&cell| story.cell(cell))),
        "values": numbers(values),
        "units": Vec::from_iter(units.iter().map(|&unit| story.puzzle.layout().unit_name(unit))),
    })
}
