//! Conditions, tied to the columns of one input.

use super::Column;
use super::condition::Condition;
use super::measure::{ColumnType, Source};
use crate::corpus::Corpus;
use crate::model::{Batch, Error, Grade, Result, Status, Value, Values, those};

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

    /// Those of `rows` that pass, given the `values` of its subject.
    pub fn passing(&self, batch: &Batch, values: Values<'_>, rows: &[u32]) -> Vec<u32> {
        let holds = |value: Value<'_>| self.condition.holds(value, batch.symbols());
        let is_count =
            |column: Column| column != Column::Line && column.value_type() == ColumnType::Count;
        let is_count = matches!(self.subject, Subject::Ours(column) if is_count(column));
        match values {
            Values::Statuses(statuses) => {
                let names = Status::ALL.iter().map(|status| Value::Name(status.name()));
                let passes = Vec::from_iter(names.map(holds));
                those(rows, |row| passes[statuses[row] as usize])
            }
            // An unreadable record has no counts here, though its row shows zeros.
            _ => those(rows, |row| match batch.fault(row) {
                Some(_) if is_count => holds(Value::Absent),
                _ => holds(values.get(row)),
            }),
        }
    }
}
