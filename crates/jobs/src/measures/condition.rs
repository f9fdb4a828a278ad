//! Conditions on a column, as users write them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use formats::records::Value;
use formats::writing::value_text;
use model::{Error, Grade, Result, Symbols};

use super::number::{Number, Readings};

/// A test of one column, ours or the input's, against a value or another column. It parses from
/// text such as `guesses>=10` or `mine>theirs`.
///
/// The operators are `=`, `!=`, `<`, `<=`, `>` and `>=`. Numbers compare as numbers, grades by
/// difficulty, and anything else as text. An empty field only equals an empty value.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub(super) column: String,
    operator: &'static str,
    /// As it was written, with any quotes.
    pub(super) written: String,
    pub(super) number: Option<Readings>,
    /// Whether it holds if the field is less, equal, greater, or none of those.
    accepts: [bool; 4],
}

/// Longest first, so that `>=` is not read as `>`.
const OPERATORS: [&str; 7] = [">=", "<=", "!=", "==", "=", "<", ">"];

/// Why a verdict may not be the one that was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// It would be the other, if a comma were between thousands.
    Comma,
    /// The two sides are of kinds that have no order.
    Unordered,
}

pub(super) type Verdict = (bool, Option<Doubt>);

/// One side of a comparison.
struct Term<'a> {
    text: Cow<'a, [u8]>,
    number: Option<Readings>,
    is_grid: bool,
}

impl<'a> Term<'a> {
    fn of(value: Value<'a>, symbols: &Symbols, may_be_number: bool) -> Self {
        let text = match value {
            Value::Name(name) => name.as_bytes().into(),
            Value::Absent | Value::Text(_) | Value::Json(_) => {
                value.input_text().trim_ascii().into()
            }
            _ => Cow::Owned(value_text(value, symbols).into_bytes()),
        };
        let number = may_be_number.then(|| Number::read(&text)).flatten();
        Self { text, number, is_grid: matches!(value, Value::Grid(_) | Value::Puzzle(_)) }
    }

    fn grade(&self) -> Option<&Grade> {
        Grade::ALL.iter().find(|grade| grade.name().as_bytes() == &*self.text)
    }
}

impl Condition {
    pub(super) fn is_ordering(&self) -> bool {
        self.operator.starts_with(['<', '>'])
    }

    /// The right side, without quotes.
    pub(super) fn value(&self) -> &str {
        let inside = |quote| self.written.strip_prefix(quote)?.strip_suffix(quote);
        inside('"').or_else(|| inside('\'')).unwrap_or(&self.written)
    }

    #[inline(always)]
    fn accepts(&self, order: Option<Ordering>) -> bool {
        self.accepts[order.map_or(3, |order| (order as i8 + 1) as usize)]
    }

    /// Compares `value` with that of the `other` column, or else with the right side as it stands.
    #[inline(always)]
    pub(super) fn judge(
        &self,
        value: Value<'_>,
        other: Option<Value<'_>>,
        symbols: &Symbols,
    ) -> Verdict {
        let right = other.map_or(self.number, |other| Some([Number::of(other)?; 2]));
        match (Number::of(value), right) {
            (Some(left), Some(right)) => self.judge_numbers([left; 2], right),
            _ => self.judge_text(value, other, symbols),
        }
    }

    #[inline(always)]
    fn judge_numbers(&self, left: Readings, right: Readings) -> Verdict {
        let [holds, if_grouped] = [0, 1].map(|way| self.accepts(left[way].compare(right[way])));
        (holds, (holds != if_grouped).then_some(Doubt::Comma))
    }

    fn judge_text(&self, value: Value<'_>, other: Option<Value<'_>>, symbols: &Symbols) -> Verdict {
        let literal =
            Term { text: self.value().as_bytes().into(), number: self.number, is_grid: false };
        let right = other.map_or(literal, |other| Term::of(other, symbols, true));
        let left = Term::of(value, symbols, right.number.is_some() || self.is_ordering());
        let sure = |order| (self.accepts(order), None);
        let unordered =
            |order| (self.accepts(order), self.is_ordering().then_some(Doubt::Unordered));
        match (left.number, right.number) {
            // A field may hold the very word that also names a column.
            _ if !self.is_ordering() && *left.text == *self.written.as_bytes() => {
                sure(Some(Ordering::Equal))
            }
            _ if left.text.is_empty() || right.text.is_empty() => {
                sure((left.text == right.text && !self.is_ordering()).then_some(Ordering::Equal))
            }
            _ if left.is_grid || right.is_grid => {
                let blank = if symbols.alphabet().contains(&b'0') { b'0' } else { b'.' };
                let cell = |&cell: &u8| if cell == b'0' { blank } else { cell };
                sure(Some(left.text.iter().map(cell).cmp(right.text.iter().map(cell))))
            }
            (Some(left), Some(right)) => self.judge_numbers(left, right),
            (None, Some(_)) => unordered(None),
            (number, None) => match (left.grade(), right.grade()) {
                (Some(left), Some(right)) => sure(Some(left.cmp(right))),
                (None, Some(_)) => unordered(None),
                _ if number.is_none() => sure(Some(left.text.cmp(&right.text))),
                // Among ids, one may happen to be all digits.
                _ => unordered(other.is_none().then(|| left.text.cmp(&right.text))),
            },
        }
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let operator_at = |at: usize| {
            Some((at, OPERATORS.into_iter().find(|operator| text[at..].starts_with(operator))?))
        };
        let found = text.char_indices().find_map(|(at, _)| operator_at(at));
        let parts = found.map(|(at, operator)| {
            (text[..at].trim(), operator, text[at + operator.len()..].trim())
        });
        let is_sound = |(column, _, value): &(&str, &str, &str)| {
            !column.is_empty() && !value.starts_with(['<', '=', '>'])
        };
        let Some((column, operator, value)) = parts.filter(is_sound) else {
            return Err(Error::invalid(format!(
                "condition {text:?}: expected a column, one of = != < <= > >=, and a value, such as 'guesses>=10' in quotes"
            )));
        };
        let accepts = match operator {
            "!=" => [true, false, true, true],
            _ => ['<', '=', '>', '!'].map(|sign| operator.contains(sign)),
        };
        let condition =
            Self { column: column.into(), operator, written: value.into(), number: None, accepts };
        // As a value, `inf` is more likely a word, and `12e4567` a hash.
        let number = Number::read(condition.value().as_bytes())
            .filter(|[number, _]| number.real().is_finite());
        Ok(Self { number, ..condition })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.column, self.operator, self.written)
    }
}
