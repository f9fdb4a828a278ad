//! What the name of a column says about it, and finding a column by its name.

use model::unknown_name;

use crate::input::names::SOLUTION_NAMES;
#[cfg(feature = "parquet")]
use crate::input::roles::RuleField;

/// Names that mean the puzzle even where every one of them is damaged.
const SURE_PUZZLE_NAMES: [&str; 4] = ["puzzle", "puzzles", "quiz", "quizzes"];
const OTHER_PUZZLE_NAMES: [&str; 10] = [
    "question",
    "questions",
    "problem",
    "problems",
    "grid",
    "board",
    "sudoku",
    "givens",
    "mission",
    "data",
];
const PREDICTION_NAMES: [&str; 2] = ["prediction", "predictions"];
const LABEL_NAMES: [&str; 6] = ["label", "labels", "target", "targets", "y", "ground_truth"];
const REGION_NAMES: [&str; 2] = ["regions", "region_map"];

/// Ignores case. Of a nested name such as `game.puzzle`, only the last part counts.
fn is_among(name: &str, known: &[&str]) -> bool {
    let name = name.rsplit('.').next().unwrap_or(name);
    known.iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub(in crate::input) fn is_puzzle_name(name: &str) -> bool {
    is_sure_puzzle_name(name) || is_among(name, &OTHER_PUZZLE_NAMES)
}

pub(super) fn is_sure_puzzle_name(name: &str) -> bool {
    is_among(name, &SURE_PUZZLE_NAMES)
}

pub(super) fn is_solution_name(name: &str) -> bool {
    is_among(name, &SOLUTION_NAMES)
}

pub(super) fn is_prediction_name(name: &str) -> bool {
    is_among(name, &PREDICTION_NAMES)
}

/// Whether a column of this name holds solutions, if its values are large enough for that.
pub(in crate::input) fn is_label_name(name: &str) -> bool {
    is_solution_name(name) || is_prediction_name(name) || is_among(name, &LABEL_NAMES)
}

pub(super) fn is_region_name(name: &str) -> bool {
    is_among(name, &REGION_NAMES)
}

/// Whether a column of this name is meant to hold puzzles, solutions, regions or further rules.
#[cfg(feature = "parquet")]
pub(in crate::input) fn is_telling_name(name: &str) -> bool {
    is_sure_puzzle_name(name)
        || is_solution_name(name)
        || is_prediction_name(name)
        || is_region_name(name)
        || RuleField::named(name).is_some()
        || is_label_name(name)
}

/// How strongly a name suggests the puzzles, from 0 for not at all.
pub(super) fn puzzle_name_rank(name: &str) -> u8 {
    if is_among(name, &["puzzle"]) {
        3
    } else if is_sure_puzzle_name(name) {
        2
    } else if is_puzzle_name(name) {
        1
    } else {
        0
    }
}

/// The name of `column`, which is empty if it has none.
pub(super) fn name_of(names: &[String], column: usize) -> &str {
    names.get(column).map_or("", String::as_str)
}

/// The column that a user named, or numbered from 1, in a table of `width` columns.
pub(in crate::input) fn find(
    wanted: &str,
    names: &[String],
    width: usize,
) -> Result<usize, String> {
    let exact = names.iter().position(|name| name == wanted);
    let in_any_case = || names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    if let Some(column) = exact.or_else(in_any_case) {
        return Ok(column);
    }
    match wanted.parse::<usize>() {
        Ok(number) if (1..=width).contains(&number) => Ok(number - 1),
        Ok(number) => Err(format!("there is no column {number}: they go from 1 to {width}")),
        Err(_) if names.is_empty() => {
            Err(format!("no header names a column {wanted:?}; give its number, from 1"))
        }
        Err(_) => {
            let known = Vec::from_iter(names.iter().map(String::as_str));
            Err(unknown_name("column", wanted, &known).to_string())
        }
    }
}
