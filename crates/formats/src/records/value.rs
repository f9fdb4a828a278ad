//! The fields of records and of rows.

use model::{Grid, Puzzle};

/// One field, borrowed from wherever it is kept.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Absent,
    Count(u64),
    Real(f64),
    /// A rating, which is written with one decimal.
    Tenths(u8),
    /// One of our own words, which need no quoting.
    Name(&'static str),
    /// UTF-8.
    Text(&'a [u8]),
    /// A JSON value other than a string, as it was written, on one line.
    Json(&'a [u8]),
    /// A value for each cell.
    Grid(&'a [u8]),
    Puzzle(&'a Puzzle),
}

/// One field of an optional column.
#[derive(Clone, Debug)]
pub enum Measured {
    Absent,
    Count(u64),
    Real(f64),
    Tenths(u8),
    Name(&'static str),
    Grid(Box<Grid>),
    /// The puzzle has no such value, for a cause that goes into `note`.
    Undefined(&'static str),
    /// It was not found out, and this goes into `note`.
    Unknown(String),
}

/// How an input wrote a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    #[default]
    Absent,
    Text,
    Json,
}

/// The type of a column, for outputs that have types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    Text,
    /// A puzzle or a grid, which is text too.
    Grid,
    /// The same as so many values, with 0 for a blank and for a grid that is absent.
    Cells(usize),
    Integer,
    Real,
    Boolean,
    Integers,
    RowsOfIntegers,
}

/// Fields end to end in one buffer, so that carrying one costs a copy and no allocation.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    bytes: Vec<u8>,
    ends: Vec<(usize, Notation)>,
}

impl Fields {
    /// `text` must be UTF-8.
    #[inline]
    pub fn push(&mut self, text: &[u8], notation: Notation) {
        self.bytes.extend_from_slice(text);
        self.ends.push((self.bytes.len(), notation));
    }

    /// The same for the first `length` bytes of `text`. Copying a fixed size needs no call.
    #[inline(always)]
    pub fn push_start(&mut self, text: &[u8], length: usize) {
        let Some(padded) = text.first_chunk::<32>().filter(|_| length <= 32) else {
            return self.push(&text[..length], Notation::Text);
        };
        let end = self.bytes.len() + length;
        self.bytes.extend_from_slice(padded);
        self.bytes.truncate(end);
        self.ends.push((end, Notation::Text));
    }

    /// A field of text that is shorter than 32 bytes, with what follows it, and its length.
    #[inline(always)]
    pub fn padded_text(&self, index: usize) -> Option<(&[u8; 32], usize)> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before].0);
        let (end, Notation::Text) = self.ends[index] else { return None };
        Some((self.bytes[start..].first_chunk().filter(|_| end - start < 32)?, end - start))
    }

    #[inline]
    pub fn get(&self, index: usize) -> Value<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before].0);
        match self.ends[index] {
            (_, Notation::Absent) => Value::Absent,
            (end, Notation::Text) => Value::Text(&self.bytes[start..end]),
            (end, Notation::Json) => Value::Json(&self.bytes[start..end]),
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }
}

impl<'a> Value<'a> {
    pub fn text(text: &'a str) -> Self {
        if text.is_empty() { Self::Absent } else { Self::Text(text.as_bytes()) }
    }

    /// The text of an input's field. It is empty for JSON's `null`.
    #[inline]
    pub fn input_text(self) -> &'a [u8] {
        match self {
            Self::Json(b"null") => b"",
            Self::Text(text) | Self::Json(text) => text,
            _ => b"",
        }
    }
}

impl FieldType {
    /// The narrowest type that holds all these JSON values.
    pub fn of_json<'a>(values: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        fn reads<T: serde::de::DeserializeOwned>(json: &[u8]) -> bool {
            serde_json::from_slice::<T>(json).is_ok()
        }
        type Test = fn(&[u8]) -> bool;
        let tests: [(Self, Test); 5] = [
            (Self::Integer, reads::<i64>),
            (Self::Real, |json| real(json).is_some() && !is_rounded_as_real(json)),
            (Self::Boolean, reads::<bool>),
            (Self::Integers, reads::<Vec<Option<i64>>>),
            (Self::RowsOfIntegers, reads::<Vec<Vec<Option<i64>>>>),
        ];
        let known = values.filter(|json| *json != b"null");
        let holds = |(_, test): &(Self, Test)| known.clone().all(test);
        let found = tests.into_iter().find(holds).filter(|_| known.clone().next().is_some());
        found.map_or(Self::Text, |(field_type, _)| field_type)
    }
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
