//! Reading another solver's answers.

use std::path::Path;

use model::{Grid, Puzzle, Result};

use super::matching::{Companion, Entry, Key, Matching};
use super::open_with_fallbacks;
use crate::input::{Input, IsUnique, ReadOptions};
use crate::records::Record;

/// What solvers print in place of a solution, unlike their banners and totals.
const VERDICTS: [&str; 11] = [
    "unsolv",
    "no solution",
    "not solv",
    "impossible",
    "unsat",
    "invalid",
    "multiple",
    "gave",
    "fail",
    "none",
    "timeout",
];

/// A solution, or else the solver's verdict or the reason why its answer is unreadable.
pub type Answer = Result<Grid, Box<str>>;

/// A record of the file, before it is known whether its first grid is a puzzle or an answer.
struct Undecided {
    line: u64,
    first_grid: Result<Puzzle, Box<str>>,
    stored_solution: Option<Answer>,
}

impl Companion<Answer> {
    /// Reads a file of answers, which may have their puzzles beside them. `options` name the column
    /// of solutions, if any, and give the puzzles' shape.
    pub fn of_answers(path: &Path, options: &ReadOptions, is_unique: IsUnique) -> Result<Self> {
        // Every line counts, since a verdict stands for an answer.
        let with_puzzles = ReadOptions {
            whole_records: true,
            strict: true,
            format: None,
            puzzle_column: None,
            ..options.clone()
        };
        let answers_only = ReadOptions {
            puzzle_column: options.solution_column.clone(),
            solution_column: None,
            ..with_puzzles.clone()
        };
        let mut input = open_with_fallbacks(path, &with_puzzles, &[answers_only], is_unique)?;
        let mut records = Vec::new();
        while let Some(batch) = input.next_batch()? {
            records.extend(batch.records().filter_map(|record| Undecided::of(record, &input)));
        }
        let has_pair = |own: &Undecided| own.first_grid.is_ok() && own.stored_solution.is_some();
        let has_puzzles = input.has_solutions() || records.iter().any(has_pair);
        let matching = if has_puzzles { Matching::ByPuzzle } else { Matching::ByOrder };
        let entries = records.into_iter().map(|record| record.into_entry(matching));
        Ok(Self::new(&input, entries, matching))
    }
}

impl Undecided {
    /// `None` for a title, which is no answer.
    fn of(record: Record<'_>, input: &Input) -> Option<Self> {
        let first_grid = match record.puzzle() {
            Ok(puzzle) => Ok(puzzle.clone()),
            Err(cause) => Err(failure(record, cause, input)?),
        };
        let stored = record.stored_solution();
        let stored_solution = stored.map(|stored| stored.cloned().map_err(Box::from));
        Some(Self { line: record.line(), first_grid, stored_solution })
    }

    fn into_entry(self, matching: Matching) -> Entry<Answer> {
        let Self { line, first_grid, stored_solution } = self;
        match matching {
            Matching::ByPuzzle => Entry {
                line,
                key: first_grid.ok().as_ref().map(Key::of),
                value: stored_solution.unwrap_or_else(|| Err("it is empty".into())),
            },
            Matching::ByOrder => {
                Entry { line, key: None, value: first_grid.map(|grid| grid.clues().clone()) }
            }
        }
    }
}

/// What a record with no grid says: a verdict, or else why it is unreadable. A title says nothing.
fn failure(record: Record<'_>, cause: &str, input: &Input) -> Option<Box<str>> {
    let text = String::from_utf8_lossy(record.text()).trim().to_lowercase();
    if VERDICTS.iter().any(|word| text.contains(word)) && !text.contains(char::is_numeric) {
        Some(text.into())
    } else if input.is_title(text.as_bytes()) {
        None
    } else {
        Some(cause.into())
    }
}
