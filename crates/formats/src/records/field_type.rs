//! The types of columns.

/// The type of a column, for outputs that have types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    Text,
    /// A puzzle or a grid, which is text too.
    Grid,
    /// A grid as a list of this many values. A blank is 0, and an absent grid is all blanks.
    Cells(usize),
    Integer,
    Real,
    Boolean,
    /// A list of integers.
    Integers,
    /// A list of lists of integers.
    RowsOfIntegers,
}

impl FieldType {
    /// The narrowest type that holds all these JSON values. It is text if they are all null.
    pub(crate) fn of_json<'a>(values: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        let known = values.filter(|json| *json != b"null");
        let are_all = |test: fn(&[u8]) -> bool| known.clone().all(test);
        if known.clone().next().is_none() {
            Self::Text
        } else if are_all(parses_as::<i64>) {
            Self::Integer
        } else if are_all(|json| real(json).is_some() && !is_rounded_as_real(json)) {
            Self::Real
        } else if are_all(parses_as::<bool>) {
            Self::Boolean
        } else if are_all(parses_as::<Vec<Option<i64>>>) {
            Self::Integers
        } else if are_all(parses_as::<Vec<Vec<Option<i64>>>>) {
            Self::RowsOfIntegers
        } else {
            Self::Text
        }
    }
}

fn parses_as<T: serde::de::DeserializeOwned>(json: &[u8]) -> bool {
    serde_json::from_slice::<T>(json).is_ok()
}

/// The number that `text` spells, `NaN` and `Infinity` included.
pub fn real(text: &[u8]) -> Option<f64> {
    std::str::from_utf8(text).ok()?.parse().ok()
}

/// Whether `text` is a whole number that a real may not hold, such as an id or a puzzle.
pub(crate) fn is_rounded_as_real(text: &[u8]) -> bool {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let is_large = |number: f64| number >= (1_u64 << f64::MANTISSA_DIGITS) as f64;
    digits.iter().all(u8::is_ascii_digit) && real(digits).is_some_and(is_large)
}
