//! The default columns, which are stored with a batch and its outcomes.

use formats::records::{Value, Values};

use crate::measures::measure::{ColumnType, Measure, Source};

pub(super) const FILE: Measure = Measure {
    value_type: ColumnType::Text,
    help: "the input's name",
    source: Source::Record(|batch| Values::Same(Value::Text(batch.file().as_bytes()))),
};

pub(super) const LINE: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the line on which the record starts, or its row in Parquet and NumPy",
    source: Source::Record(|batch| Values::Counts(&batch.list.lines)),
};

pub(super) const PUZZLE: Measure = Measure {
    value_type: ColumnType::Grid,
    help: "the puzzle as one line",
    source: Source::Record(|batch| Values::Puzzles(batch)),
};

pub(super) const STATUS: Measure = Measure {
    value_type: ColumnType::Name,
    help: "unique, multiple, unsolvable, solved, gave-up or invalid",
    source: Source::Outcome(|outcomes| Values::Statuses(&outcomes.statuses)),
};

pub(super) const SOLUTIONS: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how many solutions were found, up to the limit",
    source: Source::Outcome(|outcomes| Values::Counts(&outcomes.solutions)),
};

pub(super) const SOLUTION: Measure = Measure {
    value_type: ColumnType::Grid,
    help: "the first solution found",
    source: Source::Outcome(|outcomes| Values::Solutions(outcomes)),
};

pub(super) const CLUES: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how many cells are given",
    source: Source::Record(|batch| Values::Counts(&batch.list.clue_counts)),
};

pub(super) const GUESSES: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how often the search had to guess",
    source: Source::Outcome(|outcomes| Values::Counts(&outcomes.guesses)),
};

pub(super) const BACKTRACKS: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how many dead ends the search met",
    source: Source::Outcome(|outcomes| Values::Counts(&outcomes.backtracks)),
};

pub(super) const FILLS: Measure = Measure {
    value_type: ColumnType::Count,
    help: "how many cells the search filled, abandoned ones included",
    source: Source::Outcome(|outcomes| Values::Counts(&outcomes.fills)),
};

pub(super) const DEPTH: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the maximum depth of the guess stack",
    source: Source::Outcome(|outcomes| Values::Counts(&outcomes.depths)),
};

pub(super) const NANOS: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the puzzle's share of solver time, in nanoseconds",
    source: Source::Outcome(|outcomes| Values::Counts(&outcomes.nanos)),
};

pub(super) const NOTE: Measure = Measure {
    value_type: ColumnType::Text,
    help: "why a record is invalid, which clues clash, or why a field is empty",
    source: Source::Outcome(|outcomes| Values::Notes(outcomes)),
};
