//! Conditions on a column, as users write them.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::model::{Error, Grade, Result, Symbols, Value, real};
use crate::report::value_text;

/// A test of one column, ours or the input's. It parses from text such as `guesses>=10`.
///
/// The operators are `=`, `!=`, `<`, `<=`, `>` and `>=`. Numbers compare as numbers, grades by
/// difficulty, and anything else as text. An empty field only equals an empty value.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub(super) column: String,
    operator: &'static str,
    pub(super) value: String,
    pub(super) number: Option<Number>,
    pub(super) grade: Option<Grade>,
}

/// Longest first, so that `>=` is not read as `>`.
const OPERATORS: [&str; 7] = [">=", "<=", "!=", "==", "=", "<", ">"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    Whole(i128),
    Real(f64),
}

impl Number {
    fn parse(text: &[u8]) -> Option<Self> {
        // Longer digits are a grid or a hash, which rounding would confuse with its neighbours.
        const LONGEST: usize = 38;
        let whole = std::str::from_utf8(text).ok()?.parse().ok().map(Self::Whole);
        whole
            .or_else(|| real(text).filter(|number| !number.is_nan()).map(Self::Real))
            .filter(|_| text.len() <= LONGEST)
    }

    fn compare(self, other: Self) -> Option<Ordering> {
        let real = |number| match number {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        };
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => Some(a.cmp(&b)),
            _ => real(self).partial_cmp(&real(other)),
        }
    }
}

impl Condition {
    pub(super) fn is_ordering(&self) -> bool {
        self.operator.starts_with(['<', '>'])
    }

    pub(super) fn holds(&self, value: Value<'_>, symbols: &Symbols) -> bool {
        let order = match value {
            Value::Count(count) => {
                self.number.and_then(|own| Number::Whole(count.into()).compare(own))
            }
            Value::Real(number) => self.number.and_then(|own| Number::Real(number).compare(own)),
            Value::Name(name) => self.order_of(name.as_bytes()),
            Value::Grid(_) | Value::Puzzle(_) => {
                let blank = if symbols.alphabet().contains(&b'0') { "0" } else { "." };
                Some(value_text(value, symbols).cmp(&self.value.replace('0', blank)))
            }
            _ => self.order_of(value.input_text().trim_ascii()),
        };
        match self.operator {
            "!=" => order != Some(Ordering::Equal),
            "<" => order == Some(Ordering::Less),
            ">" => order == Some(Ordering::Greater),
            "<=" => order.is_some_and(Ordering::is_le),
            ">=" => order.is_some_and(Ordering::is_ge),
            _ => order == Some(Ordering::Equal),
        }
    }

    fn order_of(&self, text: &[u8]) -> Option<Ordering> {
        match (self.number, self.grade) {
            _ if text.is_empty() => {
                (self.value.is_empty() && !self.is_ordering()).then_some(Ordering::Equal)
            }
            (Some(own), _) => Number::parse(text)?.compare(own),
            (_, Some(own)) => Grade::ALL
                .iter()
                .find(|grade| grade.name().as_bytes() == text)
                .map(|grade| grade.cmp(&own)),
            _ => Some(text.cmp(self.value.as_bytes())),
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
        // As a value, `inf` is more likely a word, and `12e4567` a hash.
        let is_finite =
            |number: &Number| !matches!(number, Number::Real(real) if real.is_infinite());
        let (number, grade) =
            (Number::parse(value.as_bytes()).filter(is_finite), value.parse().ok());
        Ok(Self { column: column.into(), operator, value: value.into(), number, grade })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.column, self.operator, self.value)
    }
}
