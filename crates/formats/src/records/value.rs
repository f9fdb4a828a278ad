//! One field of a record or of a row.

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

/// One field of a column that a job measures only when asked to.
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
    /// The puzzle is too hard for the rating's scale. The cause goes into `note`.
    PastScale(&'static str),
    /// It was not found out, and this goes into `note`.
    Unknown(String),
}

impl<'a> Value<'a> {
    /// A text, which is absent if it is empty.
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
