//! One side of a condition: a column's values, and how well each is known.

use formats::records::{Batch, Measured, Value, Values};
use model::{OutcomeList, Status};

use super::columns::Column;
use super::measure::ColumnType;
use super::row_set::RowSet;
use super::subject::Subject;

/// What is known of one value.
#[derive(Clone, Copy)]
pub(super) enum Known<'a> {
    Exactly(Value<'a>),
    /// A count of a search that stopped early, for this cause.
    AtLeast(u64, Stop),
    /// A rating that is higher than any number.
    PastScale,
    /// A budget ran out.
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// It found as many solutions as were asked for.
    Limit,
    /// It gave up, or the SAT solver took over.
    Budget,
}

pub(super) struct Side<'a> {
    pub values: Values<'a>,
    column: Option<Column>,
    /// Set if the values count something in the puzzles of this batch. To a condition, an
    /// unreadable record has no counts, though its row shows zeros.
    counted: Option<&'a Batch>,
    /// The record of each row, if rows are steps and the values are not.
    records: Option<&'a [u32]>,
    outcomes: &'a OutcomeList,
    /// The limit that `outcomes` were found with.
    limit: u64,
}

impl<'a> Side<'a> {
    pub fn new(set: RowSet<'a>, subject: Subject, limit: u64) -> Self {
        let (values, _) = set.column(subject);
        let counted = match subject {
            Subject::Ours(Column::Line) => None,
            Subject::Ours(column) if column.value_type() == ColumnType::Count => Some(set.batch),
            _ => None,
        };
        let records = match subject {
            Subject::Step(_) => None,
            _ => set.steps.map(|steps| &steps.records[..]),
        };
        Self { values, column: subject.ours(), counted, records, outcomes: set.outcomes, limit }
    }

    /// The values, if they are counts and each of `rows` has an exact one of its own.
    pub fn exact_counts(&self, rows: &[u32]) -> Option<&'a [u64]> {
        let Values::Counts(counts) = self.values else { return None };
        let has_gaps = self.counted.is_some_and(|batch| !batch.faults.is_empty());
        if has_gaps || self.records.is_some() {
            return None;
        }
        let are_exact =
            !self.is_of_search() || rows.iter().all(|&row| self.stop(row as usize).is_none());
        are_exact.then_some(counts)
    }

    /// Whether the values grow while the search runs.
    fn is_of_search(&self) -> bool {
        use Column::{Backtracks, Depth, Fills, Guesses, Solutions};
        matches!(self.column, Some(Solutions | Guesses | Backtracks | Fills | Depth))
    }

    /// Why the count of the search in `row` may fall short, if it may.
    #[inline(always)]
    fn stop(&self, row: usize) -> Option<Stop> {
        if self.outcomes.statuses[row] == Status::GaveUp {
            Some(Stop::Budget)
        } else if self.column == Some(Column::Solutions) {
            (self.outcomes.solutions[row] == self.limit).then_some(Stop::Limit)
        } else {
            self.outcomes.handed_over[row].then_some(Stop::Budget)
        }
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Known<'a> {
        let row = self.records.map_or(row, |records| records[row] as usize);
        if self.counted.is_some_and(|batch| batch.fault(row).is_some()) {
            return Known::Exactly(Value::Absent);
        }
        match self.values {
            Values::Measured(fields) if matches!(fields[row], Measured::Unknown(_)) => {
                Known::Nothing
            }
            Values::Measured(fields) if matches!(fields[row], Measured::PastScale(_)) => {
                Known::PastScale
            }
            Values::Counts(counts) if self.is_of_search() => match self.stop(row) {
                // The search stopped rather than make one more guess.
                Some(stop) if self.column == Some(Column::Guesses) => {
                    Known::AtLeast(counts[row] + 1, stop)
                }
                Some(stop) => Known::AtLeast(counts[row], stop),
                None => Known::Exactly(Value::Count(counts[row])),
            },
            values => Known::Exactly(values.get(row)),
        }
    }
}

impl<'a> Known<'a> {
    /// The value to compare, or its lower bound. Beside an empty value, a field is as it is written.
    #[inline(always)]
    pub fn value(self, is_beside_empty: bool) -> Value<'a> {
        match self {
            Self::Exactly(value) => value,
            Self::AtLeast(count, _) => Value::Count(count),
            Self::PastScale if !is_beside_empty => Value::Real(f64::INFINITY),
            Self::PastScale | Self::Nothing => Value::Absent,
        }
    }

    /// Whether it is written as an empty field.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        match self {
            Self::Exactly(value @ (Value::Absent | Value::Text(_) | Value::Json(_))) => {
                value.input_text().is_empty()
            }
            Self::Exactly(_) | Self::AtLeast(..) => false,
            Self::PastScale | Self::Nothing => true,
        }
    }
}
