//! Conditions, tied to the columns of one input.

use explainer::Technique;
use formats::input::{Meter, Request};
use formats::records::{Batch, Value, Values};
use formats::writing::value_text;
use model::{Error, Grade, Result, Status, Symbols, those};

use super::Column;
use super::condition::{Condition, Doubt};
use super::measure::{ColumnType, Source};
use super::row_set::RowSet;
use super::steps::StepColumn;
use super::subject::Subject;

impl Column {
    /// About how many solves it takes for each puzzle.
    pub(super) fn cost(self) -> u32 {
        match &self.measure().source {
            Source::Record(_) => 0,
            Source::Outcome(_) => 1,
            Source::Batch(measure) => measure.cost,
        }
    }
}

pub(crate) struct Test {
    pub(super) subject: Subject,
    /// The column that the right side names.
    other: Option<Subject>,
    condition: Condition,
    /// Collects the warnings.
    meter: Meter,
}

impl Test {
    /// Refuses a value that the column can never have.
    pub fn new(
        condition: &Condition,
        mut request: Option<&mut Request<'_>>,
        find: fn(&str, Option<&mut Request<'_>>) -> Result<Subject>,
    ) -> Result<Self> {
        let (subject, value) =
            (find(&condition.column, request.as_deref_mut())?, condition.value());
        let meter =
            request.as_deref().map(|request| request.input.meter().clone()).unwrap_or_default();
        let fault = |cause: &str| {
            Err(Error::invalid(format!("condition {:?}: {cause}", condition.to_string())))
        };
        let fits = match subject {
            _ if value.is_empty() && condition.is_ordering() => {
                return fault("the value is missing");
            }
            _ if value.is_empty() => Some(Ok(())),
            Subject::Ours(Column::Status) if condition.is_ordering() => {
                return fault("a status has no order");
            }
            Subject::Ours(Column::SeTechnique) | Subject::Step(StepColumn::Technique) => {
                if condition.is_ordering() {
                    return fault("techniques have no order, but their ratings do");
                }
                Some(value.parse::<Technique>().map(drop))
            }
            Subject::Ours(Column::Status) => Some(value.parse::<Status>().map(drop)),
            Subject::Ours(Column::Grade) => Some(value.parse::<Grade>().map(drop)),

            _ if condition.number.is_some_and(|[decimal, grouped]| decimal != grouped)
                && condition.is_ordering() =>
            {
                let (whole, decimal) = (value.replace(',', ""), value.replace(',', "."));
                return fault(&format!("{value} could be two numbers; write {whole} or {decimal}"));
            }
            _ if condition.number.is_some() => Some(Ok(())),
            _ if matches!(subject.value_type(), ColumnType::Count | ColumnType::Real) => {
                Some(fault("the value must be a number or a column").map(|_: Self| ()))
            }
            _ => None,
        };
        let may_be_column = !matches!(fits, Some(Ok(()))) && value == condition.written;
        let other = may_be_column.then(|| find(value, request).ok()).flatten();
        // `kind=kind` can only ask for the word.
        let other = other.filter(|&other| other != subject || fits.is_some());
        fits.filter(|_| other.is_none()).transpose()?;
        Ok(Self { subject, other, condition: condition.clone(), meter })
    }

    pub fn subjects(&self) -> impl Iterator<Item = Subject> + use<> {
        [Some(self.subject), self.other].into_iter().flatten()
    }

    /// Those of a puzzle's columns that it reads.
    pub fn columns(&self) -> impl Iterator<Item = Column> + use<> {
        self.subjects().filter_map(Subject::ours)
    }

    pub fn is_of_steps(&self) -> bool {
        self.subjects().any(|subject| subject.step().is_some())
    }

    pub fn cost(&self) -> u32 {
        self.columns().map(Column::cost).sum()
    }

    pub fn is_against_a_number(&self) -> bool {
        self.condition.number.is_some()
    }

    /// For a value that is no grid, and a right side that is no column.
    pub fn holds_for(&self, value: Value<'_>) -> bool {
        self.condition.judge(value, None, &Symbols::standard(1)).0
    }

    /// Those of the `results` of `set` that pass.
    pub fn passing(&self, set: RowSet<'_>) -> Vec<u32> {
        let (batch, side) = (set.batch, |subject| Side::new(set, subject));
        let (left, right) = (side(self.subject), self.other.map(side));
        if let (Values::Statuses(statuses), None) = (left.values, &right) {
            let passes = Vec::from_iter(
                Status::ALL.iter().map(|status| self.holds_for(Value::Name(status.name()))),
            );
            return those(set.results, |row| passes[statuses[row] as usize]);
        }
        let mut is_warned = false;
        those(set.results, |row| {
            let (value, other) = (left.get(row), right.as_ref().map(|side| side.get(row)));
            let (holds, doubt) = self.condition.judge(value, other, batch.symbols());
            if let Some(doubt) = doubt.filter(|_| !is_warned) {
                is_warned = true;
                let record = set.steps.map_or(row, |steps| steps.records[row] as usize);
                self.warn(doubt, batch, record, (value, other));
            }
            holds
        })
    }

    #[cold]
    fn warn(
        &self,
        doubt: Doubt,
        batch: &Batch,
        row: usize,
        (value, other): (Value<'_>, Option<Value<'_>>),
    ) {
        let (condition, text) =
            (self.condition.to_string(), |value| value_text(value, batch.symbols()));
        let (left, right) =
            (text(value), other.map_or_else(|| self.condition.value().to_owned(), text));
        let cause = match doubt {
            Doubt::Comma => format!(
                "comparing {left:?} with {right:?}, a comma was taken as a decimal comma, but it could be between thousands"
            ),
            Doubt::Unordered => {
                format!("{left:?} and {right:?} have no order: only one is a number or a grade")
            }
        };
        self.meter.warn(&condition, batch.record(row).line(), || {
            format!("condition {condition:?}: {cause}")
        });
    }
}

/// The values of one side of a test.
struct Side<'a> {
    values: Values<'a>,
    /// An unreadable record has no counts here, though its row shows zeros.
    counted: Option<&'a Batch>,
    /// The record of each row, if rows are steps and the values are not.
    records: Option<&'a [u32]>,
}

impl<'a> Side<'a> {
    fn new(set: RowSet<'a>, subject: Subject) -> Self {
        let is_count =
            |column: Column| column != Column::Line && column.value_type() == ColumnType::Count;
        Self {
            values: set.column(subject).0,
            counted: subject.ours().is_some_and(is_count).then_some(set.batch),
            records: set.steps.filter(|_| subject.step().is_none()).map(|steps| &steps.records[..]),
        }
    }

    #[inline(always)]
    fn get(&self, row: usize) -> Value<'a> {
        let row = self.records.map_or(row, |records| records[row] as usize);
        match self.counted.and_then(|batch| batch.fault(row)) {
            Some(_) => Value::Absent,
            None => self.values.get(row),
        }
    }
}
