//! Some rows of a batch, with all that was measured of them.

use formats::records::{Batch, Measured, Value, Values};
use model::OutcomeList;

use super::measure::Source;
use super::steps::StepList;
use super::subject::Subject;

#[derive(Clone, Copy)]
pub(crate) struct RowSet<'a> {
    pub batch: &'a Batch,
    /// The record of each row.
    pub rows: &'a [u32],
    pub outcomes: &'a OutcomeList,
    /// The outcome of each row. That is the record's own, unless a puzzle has a row for each solution.
    /// Where it has one for each step, this is the step.
    pub results: &'a [u32],
    /// For each column, by its number, an item for each record; or none.
    pub(super) measured: &'a [Vec<Measured>],
    pub(super) steps: Option<&'a StepList>,
}

impl<'a> RowSet<'a> {
    pub fn with(self, rows: &'a [u32], outcomes: &'a OutcomeList, results: &'a [u32]) -> Self {
        Self { rows, outcomes, results, ..self }
    }

    /// A row for each of the `chosen` steps, which are those of the records `rows`.
    pub fn with_steps(self, rows: &'a [u32], steps: &'a StepList, chosen: &'a [u32]) -> Self {
        Self { rows, steps: Some(steps), results: chosen, ..self }
    }

    pub fn chunks(self, length: usize) -> impl Iterator<Item = Self> {
        let chunks = self.rows.chunks(length).zip(self.results.chunks(length));
        chunks.map(move |(rows, results)| Self { rows, results, ..self })
    }

    /// A column, and where each row is in it.
    pub fn column(self, subject: Subject) -> (Values<'a>, &'a [u32]) {
        let values = match subject {
            Subject::Field(field) => Values::Fields(self.batch, field),
            Subject::Answer => return (Values::Answers(self.outcomes), self.results),
            Subject::Step(column) => {
                return (self.steps.expect("the rows are steps").values(column), self.results);
            }
            Subject::Ours(column) => match &column.measure().source {
                Source::Record(read) => read(self.batch),
                Source::Outcome(read) if self.steps.is_some() => read(self.outcomes),
                Source::Outcome(read) => return (read(self.outcomes), self.results),
                Source::Batch(_) => Values::Measured(&self.measured[column as usize]),
            },
        };
        (values, self.rows)
    }

    /// The value in its row number `at`.
    pub fn value(self, subject: Subject, at: usize) -> Value<'a> {
        let (values, rows) = self.column(subject);
        values.get(rows[at] as usize)
    }
}
