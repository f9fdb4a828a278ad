//! JSON. Records are found by matching brackets, so that a huge array streams; each is then parsed
//! by `serde_json`.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Fatal, Frame, Window};
use crate::corpus::MAX_CHUNK_RECORDS;
use crate::corpus::dialect::{Field, SOLUTION_NAMES};
use crate::corpus::text::{self, Span};
use crate::model::MAX_VALUES;

const MAX_NESTING: usize = 64;

/// Finds the records at `depth`, as [`Syntax::Json`](super::Syntax::Json) defines it.
/// `open` is twice the objects that are open around them, and one more inside their array.
pub(super) fn frame(
    window: Window<'_>,
    depth: usize,
    open: &mut usize,
    frames: &mut Vec<Frame>,
) -> Result<usize, Fatal> {
    let text = window.text;
    let cut_short = |at: usize| {
        Err((at, "the JSON ends before its last bracket or quote is closed".to_owned()))
    };
    let mut at = 0;
    while frames.len() < MAX_CHUNK_RECORDS {
        let Some(&byte) = text.get(at) else {
            return if window.is_end && *open > 0 { cut_short(at) } else { Ok(at) };
        };
        let is_among_records = depth == 0 || *open % 2 == 1;
        let is_in_object = !is_among_records && *open > 0;
        match byte {
            // A CR that ends the window waits for its LF, so that the two count as one break.
            b'\r' if at + 1 == text.len() && !window.is_end => break,
            b' ' | b'\t' | b'\r' | b'\n' | b',' => at += 1,
            b'#' | b'/' | b'`' | b'~'
                if text::is_comment(&text[at..text::line_end(text, at).0]) =>
            {
                let end = text::line_end(text, at).0;
                if end == text.len() && !window.is_end {
                    break;
                }
                at = end;
            }
            b':' if is_in_object => at += 1,
            b']' if *open % 2 == 1 => (*open, at) = (*open - 1, at + 1),
            b'}' if is_in_object => (*open, at) = (*open - 2, at + 1),
            b'{' if depth == 2 && !is_among_records && *open < 2 * MAX_NESTING => {
                (*open, at) = (*open + 2, at + 1);
            }
            b'[' if is_in_object || (depth == 1 && *open == 0) => (*open, at) = (*open + 1, at + 1),
            _ if matches!(byte, b']' | b'}' | b':') || (*open == 0 && depth > 0) => {
                return Err((at, format!("unexpected {:?} in JSON", char::from(byte))));
            }
            _ => match value_end(text, at).map_err(|cause| (at, cause))? {
                Some(end) => {
                    if is_among_records {
                        frames.push(Frame::of(at..end, end));
                    } else if is_list_of_solutions(&text[at..end], &text[end..]) {
                        let cause =
                            "the solutions are a list of their own; save each beside its puzzle";
                        return Err((at, cause.into()));
                    }
                    at = end;
                }
                None if window.is_end => return cut_short(at),
                None => break,
            },
        }
    }
    Ok(at)
}

/// Whether a member's value is an array of solutions, which would pass for more puzzles.
fn is_list_of_solutions(key: &[u8], after: &[u8]) -> bool {
    let name = key.strip_prefix(b"\"").and_then(|key| key.strip_suffix(b"\"")).unwrap_or_default();
    let value = after.trim_ascii_start().strip_prefix(b":").unwrap_or_default();
    SOLUTION_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
        && value.trim_ascii_start().starts_with(b"[")
}

/// Where the value at `start` ends, or `None` if the text ends first.
fn value_end(text: &[u8], start: usize) -> Result<Option<usize>, String> {
    if !b"[{\"".contains(&text[start]) {
        return Ok(text[start..]
            .iter()
            .position(|byte| b" \t\r\n,:]}".contains(byte))
            .map(|length| start + length.max(1)));
    }
    let (mut nesting, mut in_string, mut at) = (0, false, start);
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b'\\' if in_string => at += 1,
            b'"' => in_string = !in_string,
            // No string has a line break, so a lost quote harms one record and not all that follow.
            b'\n' | b'\r' if in_string && nesting == 0 => return Ok(Some(at - 1)),
            b'\n' | b'\r' => in_string = false,
            b'[' | b'{' if !in_string => nesting += 1,
            b']' | b'}' if !in_string => nesting -= 1,
            _ => {}
        }
        if nesting > MAX_NESTING {
            return Err(format!("JSON nested more than {MAX_NESTING} deep"));
        } else if nesting == 0 && !in_string {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// An object's members, with those of nested objects as `outer.inner`. An array that is no grid
/// has its items named from 1. Any other value is one field without a name.
pub(super) fn fields(text: &[u8], body: Span) -> Result<Vec<(String, Field<'_>)>, String> {
    let record = text[body].trim_ascii();
    let record = record.strip_suffix(b",").unwrap_or(record);
    if !record.is_empty() {
        value_end(record, 0)?;
    }
    let mut fields = Vec::new();
    let value = serde_json::from_slice(record);
    value.and_then(|value| flatten(text, String::new(), value, &mut fields)).map_err(|error| {
        // Its own position is within the record, which would mislead.
        let cause = error.to_string();
        format!("not valid JSON: {}", cause.split(" at line ").next().unwrap_or(&cause))
    })?;
    Ok(fields)
}

fn flatten<'a>(
    text: &'a [u8],
    name: String,
    value: &'a RawValue,
    fields: &mut Vec<(String, Field<'a>)>,
) -> serde_json::Result<()> {
    let raw = value.get();
    let start = raw.as_ptr().addr() - text.as_ptr().addr();
    let mut field = Field::at(text, start..start + raw.len());
    match raw.as_bytes()[0] {
        b'{' => {
            for (key, member) in serde_json::from_str::<Members<'a>>(raw)?.0 {
                flatten(
                    text,
                    if name.is_empty() { key } else { format!("{name}.{key}") },
                    member,
                    fields,
                )?;
            }
            return Ok(());
        }
        b'"' => field.text = Cow::Owned(serde_json::from_str::<String>(raw)?.into_bytes()),
        b'n' => field.text = Cow::Borrowed(b""),
        b'[' => {
            let mut cells = String::new();
            // Any other array is quoted, which keeps it from passing for a grid.
            let is_grid = list_cells(&serde_json::from_str(raw)?, 2, &mut cells);
            if !is_grid && name.is_empty() {
                let items: Vec<&RawValue> = serde_json::from_str(raw)?;
                let mut numbered = (1_usize..).zip(items);
                return numbered
                    .try_for_each(|(n, item)| flatten(text, n.to_string(), item, fields));
            }
            field.text = Cow::Owned(if is_grid {
                cells.trim_end().into()
            } else {
                format!("<{raw}>").into()
            });
        }
        _ => {}
    }
    fields.push((name, field));
    Ok(())
}

/// Appends the cells of a row, or of rows, and says whether that is what `value` is.
fn list_cells(value: &Value, depth: usize, cells: &mut String) -> bool {
    match value {
        Value::Array(items) => {
            return depth > 0 && items.iter().all(|item| list_cells(item, depth - 1, cells));
        }
        Value::Null => cells.push('.'),
        Value::String(cell) if cell.trim().is_empty() => cells.push('.'),
        Value::String(row) if row.len() <= MAX_VALUES => cells.push_str(row),
        // Arrays that went through floating point hold 5.0 for 5.
        Value::Number(number) => cells.push_str(number.to_string().trim_end_matches(".0")),
        _ => return false,
    }
    cells.push(' ');
    true
}

/// An object's members in order, still unparsed, so that each one's place in the text is known.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
