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

impl Syntax {
    pub const CSV: Self = Self::Delimited(b',');

    /// A name as it stands before its value in JSON.
    pub fn json_key(name: &str) -> Vec<u8> {
        let mut key = Vec::new();
        write_json_string(name.as_bytes(), &mut key);
        key.push(b':');
        key
    }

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

    pub(super) fn key(&self, column: usize) -> &[u8] {
        if let Self::Json { keys, .. } = self { &keys[column] } else { b"" }
    }

    /// One row, with its line break, unless it has no value. [`Program`](super::Program) is for many.
    pub fn write_row<'v>(
        &self,
        row: impl Iterator<Item = Value<'v>>,
        symbols: &Symbols,
        out: &mut Vec<u8>,
    ) {
        let (start, mut row) = (out.len(), row.enumerate().peekable());
        if row.peek().is_some() {
            out.extend_from_slice(self.opening());
            row.for_each(|(column, value)| self.write_field(column, value, symbols, out));
            let (kept, (end, length)) = self.ending(out.len() - start);
            out.truncate(start + kept);
            out.extend_from_slice(&end[..length]);
        }
    }

    /// A value with its key.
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

    /// How much is kept of a row whose fields take `length` bytes, and what follows that.
    #[inline(always)]
    pub(super) fn ending(&self, length: usize) -> (usize, (&'static [u8; 4], usize)) {
        match (self, length) {
            // Readers skip an empty line, which would lose the row.
            (Self::Delimited(_), 0 | 1) => (0, (b"\"\"\n ", 3)),
            (Self::Delimited(_), _) => (length - 1, (b"\n   ", 1)),
            // An object with no member has no separator to replace.
            (Self::Json { objects: Objects::OnLines, .. }, _) => (length.max(2) - 1, (b"}\n  ", 2)),
            (Self::Json { objects: Objects::InArray, .. }, _) => (length.max(4) - 1, (b"}   ", 1)),
        }
    }
}

/// A value as plain text, with no quoting.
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

pub fn value_text(value: Value<'_>, symbols: &Symbols) -> String {
    let mut text = Vec::new();
    write_plain(value, symbols, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

pub fn tenths_text(tenths: u8) -> String {
    format!("{}.{}", tenths / 10, tenths % 10)
}
