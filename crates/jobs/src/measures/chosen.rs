//! The column that `--by` names.

use formats::input::Request;
use formats::records::Value;
use model::{Error, Grade, Message, Result, Setting};

use super::columns::Column;
use super::measure::ColumnType;
use super::number::{Number, Readings};
use super::row_set::RowSet;
use super::selection::Test;
use super::side::{Known, Side, Stop};
use super::sieve::Open;
use super::subject::Subject;

/// One of our columns or the input's, to group or to rank records by.
pub(crate) struct ChosenColumn {
    name: String,
    pub subject: Subject,
    /// If it is one of ours, and the input has one of that name too: the test that they are equal.
    agreement: Option<Test>,
}

/// Where a record stands by a column.
pub(crate) enum Standing {
    At(Number),
    /// It has no value there.
    Nowhere,
    /// A budget ran out before its value was known.
    Undecided,
}

impl ChosenColumn {
    pub fn new(name: &str, request: &mut Request<'_>) -> Result<Self> {
        let subject = Subject::find(name, Some(request))?;
        let mut agreement = None;
        if subject.namesake(name, request) != subject {
            let condition = format!("{name}=input_{name}").parse()?;
            agreement = Some(Test::new(&condition, Some(request), Subject::find)?);
        }
        Ok(Self { name: name.to_owned(), subject, agreement })
    }

    pub fn check_one_meaning(&self, set: RowSet<'_>, limit: u64) -> Result<()> {
        let Some(test) = &self.agreement else { return Ok(()) };
        match test.sift(set, limit).open.iter().find(|(_, cause)| *cause == Open::TwoMeanings) {
            Some(&(row, cause)) => Err(test.refusal(set, row, cause)),
            None => Ok(()),
        }
    }

    /// Refuses one of our columns that holds neither numbers nor grades.
    pub fn check_has_order(&self) -> Result<()> {
        let holds_numbers =
            matches!(self.subject.value_type(), ColumnType::Count | ColumnType::Real);
        match self.subject.ours() {
            Some(column) if !holds_numbers && column != Column::Grade => {
                Err(Error::invalid(format!("the column {column} has no order to rank records by")))
            }
            _ => Ok(()),
        }
    }

    /// Calls `each` on the readable records of `set`, whose outcomes were found with this `limit`.
    pub fn for_each_standing(
        &self,
        set: RowSet<'_>,
        limit: u64,
        mut each: impl FnMut(u32, Standing),
    ) -> Result<()> {
        let side = Side::new(set, self.subject, limit);
        for &row in set.batch.readable(set.rows).iter() {
            let standing = match side.get(row as usize) {
                Known::Exactly(value) => self.standing_of(value),
                Known::PastScale => Ok(Standing::At(Number::Real(f64::INFINITY))),
                Known::Nothing | Known::AtLeast(_, Stop::Budget) => Ok(Standing::Undecided),
                Known::AtLeast(_, Stop::Limit) => {
                    let cause = Message::new("its solutions were not all counted; give a higher ");
                    Err(cause.and(Setting::Limit))
                }
            };
            each(row, standing.map_err(|cause| set.batch.record(row as usize).error(cause))?);
        }
        Ok(())
    }

    #[inline]
    fn standing_of(&self, value: Value<'_>) -> Result<Standing, Message> {
        if let Some(number) = Number::of(value) {
            return Ok(Standing::At(number));
        }
        let text = match value {
            Value::Name(name) => name.as_bytes(),
            _ => value.input_text().trim_ascii(),
        };
        if text.is_empty() || text.eq_ignore_ascii_case(b"nan") {
            return Ok(Standing::Nowhere);
        }
        if let Some(grade) = Grade::ALL.iter().position(|grade| grade.name().as_bytes() == text) {
            return Ok(Standing::At(Number::Whole(grade as i128)));
        }
        let why = match Readings::of(text) {
            Some(Readings { decimal, grouped }) if decimal == grouped => {
                return Ok(Standing::At(decimal));
            }
            Some(_) => "could be two numbers; write it without the comma",
            None => "is neither a number nor a grade; leave such records out with a condition",
        };
        Err(format!("{:?} in the column {} {why}", String::from_utf8_lossy(text), self.name).into())
    }
}
