//! Values as text, in each format of rows.

use model::Symbols;

use super::text::{strict_json, write_csv_field, write_json_string};
use crate::records::Value;

/// How rows of columns are written. Each field ends with a separator, which the row's end replaces.
pub enum Syntax {
    /// CSV with this delimiter.
    Delimited(u8),
    Json {
        /// For each column, what [`json_key`](Self::json_key) makes of its name. A column with an
        /// empty key holds objects, whose own members take its place.
        keys: Vec<Vec<u8>>,
        /// How many leading columns are left out of a row that lacks them.
        optional: usize,
        objects: Objects,
    },
}

/// How JSON objects follow one another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Objects {
    /// Each ends with a line break.
    OnLines,
    /// Each begins with a comma and a line break.
    InArray,
}

/// What takes the place of a row's last separator.
pub(super) struct Ending {
    /// How many bytes of the row stay.
    pub kept: usize,
    /// The first `length` of these follow them. A fixed size is quicker to copy.
    pub padded: &'static [u8; 4],
    pub length: usize,
}

impl Syntax {
    pub const CSV: Self = Self::Delimited(b',');

    /// A name as it stands before its value in JSON.
    pub fn json_key(name: &str) -> Vec<u8> {
        let mut key = Vec::new();
        write_json_string(name.as_bytes(), &mut key);
        key.push(b':');
        key
    }

    /// What a row begins with.
    pub(super) fn opening(&self) -> &'static [u8] {
        match self {
            Self::Delimited(_) => b"",
            Self::Json { objects: Objects::OnLines, .. } => b"{",
            Self::Json { objects: Objects::InArray, .. } => b",\n{",
        }
    }

    #[inline(always)]
    pub(super) fn separator(&self) -> u8 {
        if let Self::Delimited(delimiter) = self { *delimiter } else { b',' }
    }

    /// What goes around a name or a grid.
    pub(super) fn quote(&self) -> &'static [u8] {
        if matches!(self, Self::Delimited(_)) { b"" } else { b"\"" }
    }

    /// What goes before a value of `column`.
    pub(super) fn key(&self, column: usize) -> &[u8] {
        if let Self::Json { keys, .. } = self { &keys[column] } else { b"" }
    }

    /// Writes one row, unless it has no value. [`Program`](super::Program) is faster for many.
    pub fn write_row<'v>(
        &self,
        row: impl Iterator<Item = Value<'v>>,
        symbols: &Symbols,
        out: &mut Vec<u8>,
    ) {
        let mut row = row.peekable();
        if row.peek().is_none() {
            return;
        }
        let start = out.len();
        out.extend_from_slice(self.opening());
        for (column, value) in row.enumerate() {
            self.write_field(column, value, symbols, out);
        }
        self.end_row(start, out);
    }

    /// Ends the row that begins at `start` in `out`.
    #[inline]
    pub(super) fn end_row(&self, start: usize, out: &mut Vec<u8>) {
        let ending = self.ending(out.len() - start);
        out.truncate(start + ending.kept);
        out.extend_from_slice(&ending.padded[..ending.length]);
    }

    /// Writes a value with its key, and a separator.
    #[inline(always)]
    pub(super) fn write_field(
        &self,
        column: usize,
        mut value: Value<'_>,
        symbols: &Symbols,
        out: &mut Vec<u8>,
    ) {
        if let Self::Json { keys, optional, .. } = self {
            match value {
                Value::Absent if column < *optional => return,
                Value::Json([b'{', inner @ .., b'}']) if keys[column].is_empty() => {
                    value = Value::Json(inner);
                }
                _ => out.extend_from_slice(&keys[column]),
            }
        }
        self.write_value(value, symbols, out);
    }

    /// Writes a value, and a separator.
    #[inline(always)]
    pub(super) fn write_value(&self, value: Value<'_>, symbols: &Symbols, out: &mut Vec<u8>) {
        match (self, value) {
            (&Self::Delimited(delimiter), Value::Text(_) | Value::Json(_)) => {
                write_csv_field(value.input_text(), delimiter, out)
            }
            (Self::Delimited(_), _) | (_, Value::Count(_) | Value::Real(_) | Value::Tenths(_)) => {
                write_plain(value, symbols, out)
            }
            (_, Value::Absent) => out.extend_from_slice(b"null"),
            (_, Value::Json(json)) => out.extend_from_slice(&strict_json(json)),
            (_, Value::Text(text)) => write_json_string(text, out),
            (_, Value::Name(_) | Value::Grid(_) | Value::Puzzle(_)) => {
                out.push(b'"');
                write_plain(value, symbols, out);
                out.push(b'"');
            }
        }
        out.push(self.separator());
    }

    /// The ending of a row whose opening and fields take `length` bytes.
    #[inline(always)]
    pub(super) fn ending(&self, length: usize) -> Ending {
        match self {
            // Readers skip an empty line, which would lose the row.
            Self::Delimited(_) if length <= 1 => Ending { kept: 0, padded: b"\"\"\n ", length: 3 },
            Self::Delimited(_) => Ending { kept: length - 1, padded: b"\n   ", length: 1 },
            // An object with no member has no separator, so all of its opening stays.
            Self::Json { objects: Objects::OnLines, .. } => {
                Ending { kept: length.max(2) - 1, padded: b"}\n  ", length: 2 }
            }
            Self::Json { objects: Objects::InArray, .. } => {
                Ending { kept: length.max(4) - 1, padded: b"}   ", length: 1 }
            }
        }
    }
}

/// Writes a value as plain text, with no quoting.
#[inline(always)]
fn write_plain(value: Value<'_>, symbols: &Symbols, out: &mut Vec<u8>) {
    match value {
        Value::Count(count) => out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes()),
        Value::Real(number) => out.extend_from_slice(number.to_string().as_bytes()),
        Value::Tenths(tenths) => {
            out.extend_from_slice(itoa::Buffer::new().format(tenths / 10).as_bytes());
            out.extend_from_slice(&[b'.', b'0' + tenths % 10]);
        }
        Value::Name(name) => out.extend_from_slice(name.as_bytes()),
        Value::Grid(grid) => symbols.write_grid(grid, out),
        Value::Puzzle(puzzle) => symbols.write_puzzle(puzzle, out),
        _ => out.extend_from_slice(value.input_text()),
    }
}

/// A value as plain text, with no quoting.
pub fn value_text(value: Value<'_>, symbols: &Symbols) -> String {
    let mut text = Vec::new();
    write_plain(value, symbols, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// A rating with its one decimal, such as `7.2`.
pub fn tenths_text(tenths: u8) -> String {
    format!("{}.{}", tenths / 10, tenths % 10)
}
