//! Steps as JSON Lines. Cells and units go by their names, and values are numbers from 1.

use engine::{Removal, SolveOptions, Step};
use model::{Candidates, Counters, Outcome, Reason};
use serde_json::{Value, json};

use super::story::{Place, Story, Teller, is_placement};
use super::wording;

pub struct Json;

impl Teller for Json {
    fn start(&self, story: &Story<'_>, options: &SolveOptions) -> String {
        let place = match story.place {
            Some(Place { file, line }) => json!({ "file": file, "line": line }),
            None => json!({}),
        };
        let limit = if options.limit == u64::MAX { None } else { Some(options.limit) };
        let fields = json!({
            "puzzle": story.symbols.puzzle_text(story.puzzle),
            "layout": story.puzzle.layout().to_string(),
            "strategy": options.strategy.to_string(),
            "limit": limit,
        });
        line("start", [place, fields])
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

/// The cells, values and units that a reason is about.
#[derive(Default)]
struct Pattern {
    cells: Vec<usize>,
    values: Candidates,
    units: Vec<usize>,
}

impl Pattern {
    fn of(reason: &Reason) -> Self {
        match reason {
            Reason::Hold { cells, values, units, .. } => {
                Self { cells: cells.clone(), values: *values, units: units.clone() }
            }
            Reason::Fit { values, unit, cells, .. } => {
                Self { cells: cells.clone(), values: *values, units: vec![*unit] }
            }
            Reason::Fish { value, base, cover, .. } => {
                let units = [&base[..], cover].concat();
                Self { cells: Vec::new(), values: Candidates::only(*value), units }
            }
            &Reason::Wing { value, pivot, wings: [a, b], .. } => Self {
                cells: vec![pivot, a, b],
                values: Candidates::only(value),
                units: Vec::new(),
            },
            Reason::Chain { links, .. } => {
                let candidates = links.as_flattened();
                let cells = candidates.iter().map(|&(cell, _)| cell).collect();
                let values = candidates.iter().map(|&(_, value)| value).collect();
                Self { cells, values, units: Vec::new() }
            }
            &Reason::Trial { cell, value, .. } => {
                Self { cells: vec![cell], values: Candidates::only(value), units: Vec::new() }
            }
        }
    }
}

/// The reason in words, and its pattern.
fn why(story: &Story<'_>, reason: Option<&Reason>) -> Value {
    let Pattern { cells, values, units } = reason.map(Pattern::of).unwrap_or_default();
    json!({
        "why": reason.map(|reason| wording::why(story, reason)),
        "cells": Vec::from_iter(cells.iter().map(|&cell| story.cell(cell))),
        "values": numbers(values),
        "units": Vec::from_iter(units.iter().map(|&unit| story.puzzle.layout().unit_name(unit))),
    })
}
