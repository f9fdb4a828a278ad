//! Conditions, tied to the columns of one input.

use std::str::FromStr;

use explainer::Technique;
use formats::input::Request;
use formats::records::Value;
use model::{Error, Grade, Result, Status, Symbols};

use super::columns::Column;
use super::condition::Condition;
use super::measure::ColumnType;
use super::steps::StepColumn;
use super::subject::Subject;

/// A condition whose names have been looked up.
pub(crate) struct Test {
    pub(super) condition: Condition,
    pub(super) columns: Columns,
    /// What the names would mean if they meant the input's columns, where it has any so named.
    pub(super) namesakes: Option<Columns>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Columns {
    pub left: Subject,
    /// `None` if the right side is a value.
    pub right: Option<Subject>,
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
        let mut named_column = || {
            if condition.is_quoted() {
                None
            } else {
                find(condition.value(), request.as_deref_mut()).ok()
            }
        };
        let other = match RightSide::of(condition, subject) {
            RightSide::Value => None,
            RightSide::NoValue(error) => Some(named_column().ok_or(error)?),
            // `kind=kind` can only ask for the word.
            RightSide::Word => named_column().filter(|&other| other != subject),
        };
        let columns = Columns { left: subject, right: other };
        let mut namesakes = columns;
        if let Some(request) = request {
            namesakes.left = subject.namesake(&condition.column, request);
            namesakes.right = other.map(|other| other.namesake(condition.value(), request));
        }
        let namesakes = if namesakes == columns { None } else { Some(namesakes) };
        Ok(Self { condition: condition.clone(), columns, namesakes })
    }

    /// The one or two columns that it reads.
    pub fn subjects(&self) -> impl Iterator<Item = Subject> + use<> {
        std::iter::once(self.columns.left).chain(self.columns.right)
    }

    /// Those of a puzzle's columns that it reads.
    pub fn measured(&self) -> impl Iterator<Item = Column> + use<> {
        self.subjects().filter_map(Subject::ours)
    }

    /// Whether it reads a column of a step.
    pub fn is_of_steps(&self) -> bool {
        self.subjects().any(|subject| subject.step().is_some())
    }

    /// About how many solves it takes for each puzzle.
    pub(super) fn cost(&self) -> u32 {
        self.measured().map(Column::cost).sum()
    }

    pub(super) fn is_against_a_number(&self) -> bool {
        self.condition.number.is_some()
    }

    /// Whether `value` passes. It must be no grid, and the right side no column.
    pub(super) fn holds_for(&self, value: Value<'_>) -> bool {
        // Symbols matter only to grids, so any will do.
        let order = self.condition.compare(value, None, &Symbols::standard(1));
        order.is_ok_and(|order| self.condition.holds(order))
    }

    /// Refuses to ask whether a puzzle is unique under a `limit` that cannot tell.
    pub(super) fn check_limit(&self, limit: u64) -> Result<()> {
        let asks = matches!(self.condition.value().parse(), Ok(Status::Unique | Status::Multiple));
        if limit == 1 && self.columns.left == Subject::Ours(Column::Status) && asks {
            return Err(refusal(
                &self.condition,
                "a limit of 1 cannot tell whether a puzzle is unique",
            ));
        }
        Ok(())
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
