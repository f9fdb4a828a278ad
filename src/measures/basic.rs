//! The default columns, which are read off a record and its outcome.

use super::measure::{ColumnType, Measure, Source};
use crate::model::Value;

pub(super) const FILE: Measure = Measure {
    value_type: ColumnType::Text,
    help: "the input's name",
    source: Source::Record(|record| Value::Text(record.batch.file().as_bytes())),
};

pub(super) const LINE: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the line on which the record starts, or its row in Parquet and NumPy",
    source: Source::Record(|record| Value::Count(record.line())),
};

pub(super) const PUZZLE: Measure = Measure {
    value_type: ColumnType::Grid,
    help: "the puzzle as one line",
    source: Source::Record(|record| record.puzzle().map_or(Value::Absent, Value::Puzzle)),
};

pub(super) const STATUS: Measure = Measure {
    value_type: ColumnType::Name,
    help: "unique, multiple, unsolvable, solved, gave-up or invalid",
    source: Source::Outcome(|_, outcome| Value::Name(outcome.status.name())),
};

pub(super) const SOLUTIONS: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how many solutions were found, up to the limit",
    source: Source::Outcome(|_, outcome| Value::Count(outcome.solutions)),
};

pub(super) const SOLUTION: Measure = Measure {
    value_type: ColumnType::Grid,
    help: "the first solution found",
    source: Source::Outcome(|_, outcome| {
        outcome.solution.as_ref().map_or(Value::Absent, Value::Grid)
    }),
};

pub(super) const CLUES: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how many cells are given",
    source: Source::Record(|record| {
        Value::Count(record.puzzle().map_or(0, |puzzle| puzzle.clue_count() as u64))
    }),
};

pub(super) const GUESSES: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how often the search had to guess",
    source: Source::Outcome(|_, outcome| Value::Count(outcome.counters.guesses)),
};

pub(super) const BACKTRACKS: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how many dead ends the search met",
    source: Source::Outcome(|_, outcome| Value::Count(outcome.counters.backtracks)),
};

pub(super) const FILLS: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how many cells the search filled, abandoned ones included",
    source: Source::Outcome(|_, outcome| Value::Count(outcome.counters.fills)),
};

pub(super) const DEPTH: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the maximum depth of the guess stack",
    source: Source::Outcome(|_, outcome| Value::Count(outcome.counters.depth)),
};

pub(super) const NANOS: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the puzzle's share of solver time, in nanoseconds",
    source: Source::Outcome(|_, outcome| Value::Count(outcome.nanos)),
};

pub(super) const NOTE: Measure = Measure {
    value_type: ColumnType::Text,
    help: "why a record is invalid, which clues clash, or why a field is empty",
    source: Source::Outcome(|record, outcome| {
        let note = record.puzzle().err().or(outcome.note.as_deref());
        note.map_or(Value::Absent, |note| Value::Text(note.as_bytes()))
    }),
};
