//! Conditions, tied to the columns of one input.

use super::Column;
use super::condition::Condition;
use super::measure::{ColumnType, Row, Source};
use crate::corpus::Corpus;
use crate::model::{Error, Grade, Result, Status, Value};

/// A column that a user named: ours, or a field that the input's records carry.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    Ours(Column),
    Field(usize),
}

impl Subject {
    /// Ours wins where both have the name. The input's then has `input_` before it.
    pub fn find(name: &str, corpus: Option<&mut Corpus>) -> Result<Self> {
        let (unknown, corpus) = match (name.parse(), corpus) {
            (Err(unknown), Some(corpus)) => (unknown, corpus),
            (ours, _) => return ours.map(Self::Ours),
        };
        let found = corpus
            .find_column(name)
            .or_else(|error| corpus.find_column(name.strip_prefix("input_").ok_or(error)?));
        match found {
            Ok(column) => Ok(Self::Field(corpus.carry(column))),
            Err(error)
                if error.to_string().contains("did you mean")
                    || !unknown.to_string().contains("did you mean") =>
            {
                Err(error)
            }
            Err(_) => Err(unknown),
        }
    }

    #[inline(always)]
    pub fn value(self, row: Row<'_>) -> Value<'_> {
        match self {
            Self::Ours(column) => row.read(&column.measure().source, column as usize),
            Self::Field(field) => row.record.field(field),
        }
    }

    /// About how many solves it takes for each puzzle.
    pub(super) fn cost(self) -> u32 {
        let Self::Ours(column) = self else { return 0 };
        match &column.measure().source {
            Source::Record(_) => 0,
            Source::Outcome(_) => 1,
            Source::Batch(measure) => measure.cost,
        }
    }
}

pub(super) struct Test {
    pub subject: Subject,
    condition: Condition,
}

impl Test {
    /// Refuses a value that the column can never have.
    pub fn new(condition: &Condition, corpus: Option<&mut Corpus>) -> Result<Self> {
        let (subject, value) = (Subject::find(&condition.column, corpus)?, &condition.value);
        let fault = |cause: &str| {
            Err(Error::invalid(format!("condition {:?}: {cause}", condition.to_string())))
        };
        match subject {
            _ if value.is_empty() && condition.is_ordering() => {
                return fault("the value is missing");
            }
            Subject::Ours(_) if value.is_empty() => {}
            Subject::Ours(Column::Status) if condition.is_ordering() => {
                return fault("a status has no order");
            }
            Subject::Ours(Column::Status) => drop(value.parse::<Status>()?),
            Subject::Ours(Column::Grade) => drop(value.parse::<Grade>()?),
            Subject::Ours(column)
                if matches!(column.value_type(), ColumnType::Count | ColumnType::Real)
                    && condition.number.is_none() =>
            {
                return fault("the value must be a number");
            }
            _ => {}
        }
        Ok(Self { subject, condition: condition.clone() })
    }

    /// An unreadable record has no counts here, though its row shows zeros.
    pub fn holds(&self, row: Row<'_>) -> bool {
        let is_count =
            |column: Column| column != Column::Line && column.value_type() == ColumnType::Count;
        let is_unknown = row.record.puzzle().is_err()
            && matches!(self.subject, Subject::Ours(column) if is_count(column));
        let value = if is_unknown { Value::Absent } else { self.subject.value(row) };
        self.condition.holds(value, row.record.batch.symbols())
    }
}
