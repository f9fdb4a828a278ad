//! Conditions on a column, as users write them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use formats::records::Value;
use formats::writing::value_text;
use model::{Error, Grade, Result, Symbols};

use super::number::{Number, Readings};
use super::operator::Operator;

/// A test of one column, ours or the input's, against a value or another column. It parses from
/// text such as `guesses>=10` or `mine>theirs`.
///
/// The operators are `=`, `!=`, `<`, `<=`, `>` and `>=`. Numbers compare as numbers, grades by
/// difficulty, and anything else as text. An empty field only equals an empty value.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// The left side.
    pub(super) column: String,
    operator: Operator,
    /// The right side as it was written, with any quotes.
    written: String,
    /// The right side, if it is a number.
    pub(super) number: Option<Readings>,
}

/// How the left side of one row compares with the right. `None` if they differ but have no order.
pub(super) type Comparison = Result<Option<Ordering>, Doubt>;

/// Why two sides cannot be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// A comma could be a decimal comma or one between thousands, and that decides.
    Comma,
    /// They are of kinds that have no order.
    Unordered,
}

impl Condition {
    pub(super) fn is_ordering(&self) -> bool {
        self.operator.is_ordering()
    }

    /// The right side, without quotes.
    pub(super) fn value(&self) -> &str {
        unquoted(&self.written)
    }

    /// Whether the right side is in quotes, which say that it is not a column's name.
    pub(super) fn is_quoted(&self) -> bool {
        self.value() != self.written
    }

    /// Whether it holds for sides in this order.
    #[inline(always)]
    pub(super) fn holds(&self, order: Option<Ordering>) -> bool {
        self.operator.holds(order)
    }

    /// Compares `value` with that of the `other` column, or else with the right side as it stands.
    #[inline(always)]
    pub(super) fn compare(
        &self,
        value: Value<'_>,
        other: Option<Value<'_>>,
        symbols: &Symbols,
    ) -> Comparison {
        let right = match other {
            Some(other) => Number::of(other).map(Readings::only),
            None => self.number,
        };
        match (Number::of(value), right) {
            (Some(left), Some(right)) => self.compare_numbers(Readings::only(left), right),
            _ => self.compare_text(value, other, symbols),
        }
    }

    /// Whether it holds for a count, if the right side is a whole number in every reading.
    pub(super) fn test_of_counts(&self) -> Option<impl Fn(u64) -> bool> {
        let readings = self.number.filter(|number| number.decimal == number.grouped)?;
        let Number::Whole(right) = readings.decimal else { return None };
        let operator = self.operator;
        Some(move |count| operator.holds(Some(i128::from(count).cmp(&right))))
    }

    #[inline(always)]
    fn compare_numbers(&self, left: Readings, right: Readings) -> Comparison {
        let order = left.decimal.compare(right.decimal);
        let order_if_grouped = left.grouped.compare(right.grouped);
        if self.holds(order) == self.holds(order_if_grouped) {
            Ok(order)
        } else {
            Err(Doubt::Comma)
        }
    }

    /// Compares the two sides by their text, which may spell numbers, grids or grades.
    fn compare_text(
        &self,
        value: Value<'_>,
        other: Option<Value<'_>>,
        symbols: &Symbols,
    ) -> Comparison {
        let left = Term::of(value, symbols);
        let right = match other {
            Some(other) => Term::of(other, symbols),
            None => Term { text: self.value().as_bytes().into(), is_grid: false },
        };
        // A field may hold the very word that also names a column.
        if !self.is_ordering() && *left.text == *self.written.as_bytes() {
            return Ok(Some(Ordering::Equal));
        }
        if left.text.is_empty() || right.text.is_empty() {
            let are_equal = left.text == right.text && !self.is_ordering();
            return Ok(if are_equal { Some(Ordering::Equal) } else { None });
        }
        if left.is_grid || right.is_grid {
            return Ok(Some(compare_grids(&left.text, &right.text, symbols)));
        }

        let right_number = if other.is_some() { right.number() } else { self.number };
        if let Some(right_number) = right_number {
            return match left.number() {
                Some(left_number) => self.compare_numbers(left_number, right_number),
                None => self.of_different_kinds(),
            };
        }
        if let Some(right_grade) = right.grade() {
            return match left.grade() {
                Some(left_grade) => Ok(Some(left_grade.cmp(&right_grade))),
                None => self.of_different_kinds(),
            };
        }
        let order = left.text.cmp(&right.text);
        // Among ids, one may happen to be all digits. Quotes say that text is meant.
        if left.number().is_none() || self.is_quoted() {
            Ok(Some(order))
        } else {
            self.of_different_kinds()
        }
    }

    /// Sides of different kinds are plainly unequal, but have no order.
    fn of_different_kinds(&self) -> Comparison {
        if self.is_ordering() { Err(Doubt::Unordered) } else { Ok(None) }
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || {
            Error::invalid(format!(
                "condition {text:?}: expected a column, one of = != < <= > >=, and a value, such as 'guesses>=10' in quotes"
            ))
        };
        let (left, operator, right) = Operator::split(text).ok_or_else(malformed)?;
        let column = left.trim();
        let written = right.trim();
        if column.is_empty() || written.starts_with(['<', '=', '>']) {
            return Err(malformed());
        }
        // As a value, `inf` is more likely a word, and `12e4567` a hash.
        let number = Readings::of(unquoted(written).as_bytes())
            .filter(|number| number.decimal.real().is_finite());
        Ok(Self { column: column.into(), operator, written: written.into(), number })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.column, self.operator.sign, self.written)
    }
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// Compares grids as text. `0` and `.` are both blanks, unless `0` is a symbol.
fn compare_grids(left: &[u8], right: &[u8], symbols: &Symbols) -> Ordering {
    let zero = if symbols.alphabet().contains(&b'0') { b'0' } else { b'.' };
    let cell = |&cell: &u8| if cell == b'0' { zero } else { cell };
    left.iter().map(cell).cmp(right.iter().map(cell))
}

/// One side of a comparison, as text.
struct Term<'a> {
    text: Cow<'a, [u8]>,
    is_grid: bool,
}

impl<'a> Term<'a> {
    fn of(value: Value<'a>, symbols: &Symbols) -> Self {
        let text = match value {
            Value::Name(name) => name.as_bytes().into(),
            Value::Absent | Value::Text(_) | Value::Json(_) => {
                value.input_text().trim_ascii().into()
            }
            _ => Cow::Owned(value_text(value, symbols).into_bytes()),
        };
        Self { text, is_grid: matches!(value, Value::Grid(_) | Value::Puzzle(_)) }
    }

    fn number(&self) -> Option<Readings> {
        Readings::of(&self.text)
    }

    fn grade(&self) -> Option<Grade> {
        Grade::ALL.iter().copied().find(|grade| grade.name().as_bytes() == &*self.text)
    }
}
