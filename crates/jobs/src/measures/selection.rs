//! Conditions, tied to the columns of one input.

use std::str::FromStr;

use explainer::Technique;
use formats::input::{Meter, Request};
use formats::records::{Batch, Record, Value, Values};
use formats::writing::value_text;
use model::{Error, Grade, Result, Status, Symbols, those};

use super::columns::Column;
use super::condition::{Condition, Doubt};
use super::measure::ColumnType;
use super::row_set::RowSet;
use super::steps::StepColumn;
use super::subject::Subject;

/// A condition whose names have been looked up.
pub(crate) struct Test {
    /// The column on the left side.
    pub(super) subject: Subject,
    /// The column on the right side, unless that is a value.
    other: Option<Subject>,
    condition: Condition,
    /// Collects the warnings.
    meter: Meter,
}

impl Test {
    /// Looks up the columns of `condition` with `find`. The right side is taken for a column only
    /// where it is not plainly a value of the left one.
    ///
    /// # Errors
    /// If the left side is no column, or the right is neither a column nor a value that it can have.
    pub fn new(
        condition: &Condition,
        mut request: Option<&mut Request<'_>>,
        find: fn(&str, Option<&mut Request<'_>>) -> Result<Subject>,
    ) -> Result<Self> {
        let subject = find(&condition.column, request.as_deref_mut())?;
        check_order(condition, subject)?;
        let meter = match &request {
            Some(request) => request.input.meter().clone(),
            None => Meter::default(),
        };
        let named_column =
            || if condition.is_quoted() { None } else { find(condition.value(), request).ok() };
        let other = match RightSide::of(condition, subject) {
            RightSide::Value => None,
            RightSide::NoValue(error) => Some(named_column().ok_or(error)?),
            // `kind=kind` can only ask for the word.
            RightSide::Word => named_column().filter(|&other| other != subject),
        };
        Ok(Self { subject, other, condition: condition.clone(), meter })
    }

    /// The one or two columns that it reads.
    pub fn subjects(&self) -> impl Iterator<Item = Subject> + use<> {
        std::iter::once(self.subject).chain(self.other)
    }

    /// Those of a puzzle's columns that it reads.
    pub fn columns(&self) -> impl Iterator<Item = Column> + use<> {
        self.subjects().filter_map(Subject::ours)
    }

    /// Whether it reads a column of a step.
    pub fn is_of_steps(&self) -> bool {
        self.subjects().any(|subject| subject.step().is_some())
    }

    /// About how many solves it takes for each puzzle.
    pub(super) fn cost(&self) -> u32 {
        self.columns().map(Column::cost).sum()
    }

    pub(super) fn is_against_a_number(&self) -> bool {
        self.condition.number.is_some()
    }

    /// Whether `value` passes. It must be no grid, and the right side no column.
    pub(super) fn holds_for(&self, value: Value<'_>) -> bool {
        // Symbols matter only to grids, so any will do.
        self.condition.judge(value, None, &Symbols::standard(1)).holds
    }

    /// Those of the `results` of `set` that pass.
    pub fn passing(&self, set: RowSet<'_>) -> Vec<u32> {
        let left = Side::new(set, self.subject);
        let right = self.other.map(|other| Side::new(set, other));
        if let (Values::Statuses(statuses), None) = (left.values, &right) {
            return self.passing_statuses(statuses, set.results);
        }
        // The commonest condition of all, in a loop that asks nothing about types.
        if let (Some(counts), None) = (left.plain_counts(), &right)
            && let Some(holds) = self.condition.test_of_counts()
        {
            return those(set.results, |row| holds(counts[row]));
        }
        let mut has_warned = false;
        those(set.results, |row| {
            let value = left.get(row);
            let other = right.as_ref().map(|side| side.get(row));
            let verdict = self.condition.judge(value, other, set.batch.symbols());
            if let Some(doubt) = verdict.doubt
                && !has_warned
            {
                has_warned = true;
                let record = set.steps.map_or(row, |steps| steps.records[row] as usize);
                self.warn(doubt, set.batch.record(record), value, other);
            }
            verdict.holds
        })
    }

    /// There are few statuses, so each is judged once rather than for every row.
    fn passing_statuses(&self, statuses: &[Status], rows: &[u32]) -> Vec<u32> {
        let passes: Vec<bool> =
            Status::ALL.iter().map(|status| self.holds_for(Value::Name(status.name()))).collect();
        those(rows, |row| passes[statuses[row] as usize])
    }

    #[cold]
    fn warn(&self, doubt: Doubt, record: Record<'_>, value: Value<'_>, other: Option<Value<'_>>) {
        let symbols = record.batch.symbols();
        let left = value_text(value, symbols);
        let right = match other {
            Some(other) => value_text(other, symbols),
            None => self.condition.value().to_owned(),
        };
        let cause = match doubt {
            Doubt::Comma => format!(
                "comparing {left:?} with {right:?}, a comma was taken as a decimal comma, but it could be between thousands"
            ),
            Doubt::Unordered => {
                format!("{left:?} and {right:?} have no order: only one is a number or a grade")
            }
        };
        let condition = self.condition.to_string();
        self.meter
            .warn(&condition, record.line(), || format!("condition {condition:?}: {cause}").into());
    }
}

fn refusal(condition: &Condition, cause: &str) -> Error {
    Error::invalid(format!("condition {:?}: {cause}", condition.to_string()))
}

/// Refuses `<` and `>` where the two sides have no clear order.
fn check_order(condition: &Condition, subject: Subject) -> Result<()> {
    if !condition.is_ordering() {
        return Ok(());
    }
    let refuse = |cause: &str| Err(refusal(condition, cause));
    let value = condition.value();
    if value.is_empty() {
        return refuse("the value is missing");
    }
    match subject {
        Subject::Ours(Column::Status) => refuse("a status has no order"),
        Subject::Ours(Column::SeTechnique) | Subject::Step(StepColumn::Technique) => {
            refuse("techniques have no order, but their ratings do")
        }
        Subject::Ours(Column::Grade) => Ok(()),
        _ if condition.number.is_some_and(|number| number.decimal != number.grouped) => {
            let whole = value.replace(',', "");
            let decimal = value.replace(',', ".");
            refuse(&format!("{value} could be two numbers; write {whole} or {decimal}"))
        }
        _ => Ok(()),
    }
}

/// What the right side of a condition is to the column on its left.
enum RightSide {
    /// Empty, a number, or one of the names that the column holds.
    Value,
    /// Nothing that the column can hold. Unless it names another column, this is the error.
    NoValue(Error),
    /// Text that the column could hold, unless it names another column.
    Word,
}

impl RightSide {
    fn of(condition: &Condition, subject: Subject) -> Self {
        let value = condition.value();
        if value.is_empty() {
            return Self::Value;
        }
        let holds_numbers = matches!(subject.value_type(), ColumnType::Count | ColumnType::Real);
        match subject {
            Subject::Ours(Column::Status) => Self::name_of::<Status>(value),
            Subject::Ours(Column::Grade) => Self::name_of::<Grade>(value),
            Subject::Ours(Column::SeTechnique) | Subject::Step(StepColumn::Technique) => {
                Self::name_of::<Technique>(value)
            }
            _ if condition.number.is_some() => Self::Value,
            _ if holds_numbers => {
                Self::NoValue(refusal(condition, "the value must be a number or a column"))
            }
            _ => Self::Word,
        }
    }

    /// For a column that holds the names of `T`.
    fn name_of<T: FromStr<Err = Error>>(value: &str) -> Self {
        match value.parse::<T>() {
            Ok(_) => Self::Value,
            Err(error) => Self::NoValue(error),
        }
    }
}

/// The values of one side of a test.
struct Side<'a> {
    values: Values<'a>,
    /// Set if the values count something in the puzzles of this batch. To a condition, an
    /// unreadable record has no counts, though its row shows zeros.
    counted: Option<&'a Batch>,
    /// The record of each row, if rows are steps and the values are not.
    records: Option<&'a [u32]>,
}

impl<'a> Side<'a> {
    fn new(set: RowSet<'a>, subject: Subject) -> Self {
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
        Self { values, counted, records }
    }

    /// The values, if they are counts and each row has its own.
    fn plain_counts(&self) -> Option<&'a [u64]> {
        let has_gaps = self.counted.is_some_and(|batch| !batch.faults.is_empty());
        match self.values {
            Values::Counts(counts) if !has_gaps && self.records.is_none() => Some(counts),
            _ => None,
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
