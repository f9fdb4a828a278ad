//! One row of values, in each format of text.

use super::draw::draw;
use super::text::{write_csv_field, write_json_string};
use crate::model::{Outcome, Record, Symbols, Value};

/// Written rows. The room after them stays initialised, so that a row can be written in place.
#[derive(Default)]
pub(crate) struct RowBuffer {
    bytes: Vec<u8>,
    filled: usize,
}

impl RowBuffer {
    #[inline]
    pub fn rows(&self) -> &[u8] {
        &self.bytes[..self.filled]
    }

    pub fn clear(&mut self) {
        self.filled = 0;
    }

    /// Keeps as much of the room as `write` says that it wrote, unless it gives up.
    #[inline(always)]
    pub(super) fn fill<const N: usize>(
        &mut self,
        write: impl FnOnce(&mut [u8; N]) -> Option<usize>,
    ) -> bool {
        if self.bytes.len() < self.filled + N {
            self.bytes.resize(self.filled + 16 * N, 0);
        }
        let length =
            write(self.bytes[self.filled..].first_chunk_mut().expect("room was just made"));
        self.filled += length.unwrap_or(0);
        length.is_some()
    }

    #[inline]
    pub fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.bytes.truncate(self.filled);
        write(&mut self.bytes);
        self.filled = self.bytes.len();
    }
}

/// A value as plain text, with no quoting.
#[inline(always)]
fn write_plain(value: Value<'_>, symbols: &Symbols, out: &mut Vec<u8>) {
    match value {
        Value::Count(count) => out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes()),
        Value::Real(number) => out.extend_from_slice(number.to_string().as_bytes()),
        Value::Name(name) => out.extend_from_slice(name.as_bytes()),
        Value::Grid(grid) => symbols.write_grid(grid, out),
        Value::Puzzle(puzzle) => symbols.write_puzzle(puzzle, out),
        _ => out.extend_from_slice(value.input_text()),
    }
}

pub(crate) fn value_text(value: Value<'_>, symbols: &Symbols) -> String {
    let mut text = Vec::new();
    write_plain(value, symbols, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

#[inline]
pub(crate) fn write_csv<'a>(
    values: impl Iterator<Item = Value<'a>>,
    symbols: &Symbols,
    out: &mut Vec<u8>,
) {
    let start = out.len();
    for value in values {
        match value {
            Value::Text(_) | Value::Json(_) => write_csv_field(value.input_text(), out),
            _ => write_plain(value, symbols, out),
        }
        out.push(b',');
    }
    out.truncate(start.max(out.len().saturating_sub(1)));
    // Readers skip an empty line, which would lose the row.
    if out.len() == start {
        out.extend_from_slice(b"\"\"");
    }
    out.push(b'\n');
}

/// Each name as it stands before its value in JSON.
pub(crate) fn json_keys(names: &[String]) -> Vec<Vec<u8>> {
    let key = |name: &String| {
        let mut key = Vec::new();
        write_json_string(name.as_bytes(), &mut key);
        key.push(b':');
        key
    };
    names.iter().map(key).collect()
}

/// A member with an empty key is an object, whose own members take its place.
#[inline]
pub(crate) fn write_json<'a>(
    members: impl Iterator<Item = (&'a [u8], Value<'a>)>,
    symbols: &Symbols,
    out: &mut Vec<u8>,
) {
    out.push(b'{');
    for (key, value) in members {
        out.extend_from_slice(key);
        match value {
            Value::Absent => out.extend_from_slice(b"null"),
            Value::Json([b'{', inner @ .., b'}']) if key.is_empty() => out.extend_from_slice(inner),
            Value::Json(json) => out.extend_from_slice(json),
            Value::Text(text) => write_json_string(text, out),
            Value::Count(_) | Value::Real(_) => write_plain(value, symbols, out),
            Value::Name(_) | Value::Grid(_) | Value::Puzzle(_) => {
                out.push(b'"');
                write_plain(value, symbols, out);
                out.push(b'"');
            }
        }
        out.push(b',');
    }
    out.pop_if(|last| *last == b',');
    out.extend_from_slice(b"}\n");
}

/// The puzzle and its solution side by side, under a line that says where it is from.
pub(crate) fn write_drawing(
    record: Record<'_>,
    outcome: &Outcome,
    symbols: &Symbols,
    out: &mut Vec<u8>,
) {
    let mut text = format!("{}:{}: {}", record.batch.file(), record.line(), outcome.status);
    let note = record.puzzle().err().or(outcome.note.as_deref());
    text += &note.map_or("\n".to_owned(), |note| format!(" ({note})\n"));
    if let Ok(puzzle) = record.puzzle() {
        let drawn = |grid| draw(puzzle.layout(), grid, symbols);
        let (left, right) =
            (drawn(puzzle.clues()), outcome.solution.as_ref().map(drawn).unwrap_or_default());
        let mut right = right.lines();
        for line in left.lines() {
            text += format!("{line}   {}", right.next().unwrap_or("")).trim_end();
            text.push('\n');
        }
    }
    out.extend(text.bytes().chain([b'\n']));
}
