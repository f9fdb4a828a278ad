//! Some rows of a batch, with all that was measured of them.

use formats::records::{Batch, Value, Values};
use model::OutcomeList;

use super::measure::Source;
use super::measured::MeasuredColumns;
use super::steps::StepList;
use super::subject::Subject;

/// Rows to test or to write. A record has one, or one for each solution, or one for each step.
#[derive(Clone, Copy)]
pub(crate) struct RowSet<'a> {
    pub batch: &'a Batch,
    /// The record of each row.
    pub rows: &'a [u32],
    pub outcomes: &'a OutcomeList,
    /// For each row, the index of its outcome. That is the record's own, unless there is a row for
    /// each solution. If there is a row for each step, it is the index of the step instead.
    pub results: &'a [u32],
    pub(super) measured: &'a MeasuredColumns,
    /// Set if the rows are steps.
    pub(super) steps: Option<&'a StepList>,
}

impl<'a> RowSet<'a> {
    /// Other rows about the same batch, with outcomes of their own.
    pub fn with(self, rows: &'a [u32], outcomes: &'a OutcomeList, results: &'a [u32]) -> Self {
        Self { rows, outcomes, results, ..self }
    }

    /// A row for each of the `chosen` steps, which are those of the records `rows`.
    pub fn with_steps(self, rows: &'a [u32], steps: &'a StepList, chosen: &'a [u32]) -> Self {
        Self { rows, steps: Some(steps), results: chosen, ..self }
    }

    /// The rows in parts of at most `length`.
    pub fn chunks(self, length: usize) -> impl Iterator<Item = Self> {
        let chunks = self.rows.chunks(length).zip(self.results.chunks(length));
        chunks.map(move |(rows, results)| Self { rows, results, ..self })
    }

    /// The values of a column, and the index of each row's value among them.
    pub fn column(self, subject: Subject) -> (Values<'a>, &'a [u32]) {
        match subject {
            Subject::Field(field) => (Values::Fields(self.batch, field), self.rows),
            Subject::Answer => (Values::Answers(self.outcomes), self.results),
            Subject::Step(column) => {
                (self.steps.expect("the rows are steps").values(column), self.results)
            }
            Subject::Ours(column) => match column.source() {
                Source::Record(read) => (read(self.batch), self.rows),
                Source::Outcome(read) if self.steps.is_some() => (read(self.outcomes), self.rows),
                Source::Outcome(read) => (read(self.outcomes), self.results),
                Source::Batch(_) | Source::Explained(_) => {
                    (Values::Measured(self.measured.get(column)), self.rows)
                }
            },
        }
    }

    /// The value that row number `at` has in a column.
    pub fn value(self, subject: Subject, at: usize) -> Value<'a> {
        let (values, rows) = self.column(subject);
        values.get(rows[at] as usize)
    }
}
