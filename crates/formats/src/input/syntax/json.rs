//! JSON. Records are found by matching brackets, so that a huge array streams; each is then parsed
//! by `serde_json`.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::frame::{Cut, Frame, MOST_FRAMES, Window};
use crate::input::row::{Field, Row};
use crate::input::text;
use crate::input::text::Span;
use crate::records::Notation;

const MAX_NESTING: usize = 64;
const CUT_SHORT: &str = "the JSON ends before its last bracket or quote is closed";
pub(in crate::input) const SOLUTION_NAMES: [&str; 5] =
    ["solution", "solutions", "answer", "answers", "solved"];

/// Where the records are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Depth {
    Top,
    InArray,
    /// In any array that is a member of an object, or of objects in that.
    InMembers,
}

/// What is open around the records.
#[derive(Default)]
pub(super) struct Nesting {
    objects: usize,
    in_array: bool,
    /// Whether the last key was a name for solutions.
    names_solutions: bool,
}

pub(super) fn frame(window: Window<'_>, depth: Depth, open: &mut Nesting) -> Cut {
    let (text, mut cut, mut at) = (window.text, Cut::default(), 0);
    while cut.frames.len() < MOST_FRAMES {
        let is_among_records = depth == Depth::Top || open.in_array;
        let is_in_object = !is_among_records && open.objects > 0;
        let Some(&byte) = text.get(at) else {
            let is_cut_short = window.is_end && (open.in_array || open.objects > 0);
            return if is_cut_short { cut.failing(at, CUT_SHORT) } else { cut.ending(at) };
        };
        let mut end = at + 1;
        match byte {
            // A CR that ends the window waits for its LF, so that the two count as one break.
            b'\r' if end == text.len() && !window.is_end => break,
            b' ' | b'\t' | b'\r' | b'\n' | b',' | 0x1a => {}
            b'#' | b'/' | b'`' | b'~' => {
                end = text::line_end(text, at).0;
                if end == text.len() && !window.is_end {
                    break;
                } else if !text::is_comment(&text[at..end]) {
                    return cut.failing(at, format!("unexpected {:?} in JSON", char::from(byte)));
                }
            }
            b':' if is_in_object => {}
            b']' if open.in_array => open.in_array = false,
            b'}' if is_in_object => open.objects -= 1,
            b'{' if depth == Depth::InMembers && !open.in_array && open.objects < MAX_NESTING => {
                open.objects += 1
            }
            b'[' if is_in_object && open.names_solutions => {
                return cut.failing(
                    at,
                    "the solutions are a list of their own; save each beside its puzzle",
                );
            }
            b'[' if is_in_object || (depth == Depth::InArray && !open.in_array) => {
                open.in_array = true
            }
            _ if b"]}:".contains(&byte) || !(is_among_records || is_in_object) => {
                return cut.failing(at, format!("unexpected {:?} in JSON", char::from(byte)));
            }
            _ => match value_end(text, at, window.is_end) {
                Ok(Some(value_end)) if is_among_records => {
                    end = value_end;
                    cut.frames.push(Frame::of(at..end, end));
                }
                Ok(Some(value_end)) => {
                    end = value_end;
                    let is_key = |name: &&str| {
                        text[at..end].eq_ignore_ascii_case(format!("{name:?}").as_bytes())
                    };
                    open.names_solutions = SOLUTION_NAMES.iter().any(is_key);
                }
                Ok(None) if window.is_end => return cut.failing(at, CUT_SHORT),
                Ok(None) => break,
                Err(cause) => return cut.failing(at, cause),
            },
        }
        at = end;
    }
    cut.ending(at)
}

/// Where the value at `start` ends, or `None` if the text ends first.
fn value_end(text: &[u8], start: usize, is_end: bool) -> Result<Option<usize>, String> {
    if !b"[{\"".contains(&text[start]) {
        let length = text[start..].iter().position(|byte| b" \t\r\n,:]}".contains(byte));
        return Ok(length.map(|length| start + length.max(1)).or(is_end.then_some(text.len())));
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
        } else if in_string && at < text.len() {
            at += text::find_in_block(text, at, [b"\"\\\n\r"])[0].trailing_zeros() as usize;
        }
    }
    Ok(None)
}

/// An object's members go to their columns, and so do an array's items, named from 1, if it
/// `has_items`. Any other value is the puzzle.
pub(super) fn split(body: Span, has_items: bool, names: &[String], row: &mut Row<'_>) {
    let record = row.text[body].trim_ascii();
    let record = record.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(record).trim_ascii_start();
    let record = record.strip_suffix(b",").unwrap_or(record);
    let start = record.as_ptr().addr() - row.text.as_ptr().addr();
    let parse = |json: &[u8], row: &mut Row<'_>| {
        let mut record = Record { base: json.as_ptr().addr().wrapping_sub(start), names, row };
        match json.first() {
            Some(b'{') => record.add_members(json, "", 0)?,
            Some(b'[') if has_items => {
                for (number, item) in (1_usize..).zip(serde_json::from_slice::<Vec<_>>(json)?) {
                    record.add(&number.to_string(), item, 0)?;
                }
            }
            _ => record.row.puzzle = Some(record.field(serde_json::from_slice(json)?)?),
        }
        serde_json::Result::Ok(())
    };
    let could_be_deep = memchr::memchr2_iter(b'[', b'{', record).count() > MAX_NESTING;
    if let Some(Err(cause)) = could_be_deep.then(|| value_end(record, 0, true)) {
        row.fault = Some(cause);
    } else if let Err(error) = parse(record, row).or_else(|_| parse(&made_strict(record), row)) {
        // Its own position is within the record, which would mislead.
        let cause = error.to_string();
        row.fault =
            Some(format!("not valid JSON: {}", cause.split(" at line ").next().unwrap_or(&cause)));
    }
}

/// A copy with every byte in its place, but numbers for Python's `NaN` and `Infinity`, and ASCII only.
fn made_strict(record: &[u8]) -> Vec<u8> {
    let ascii = record.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' });
    String::from_iter(ascii).replace("NaN", "0.0").replace("Infinity", "0.000000").into_bytes()
}

struct Record<'r, 'a> {
    /// The address that offset 0 of the row's text would have in what is being parsed.
    base: usize,
    names: &'r [String],
    row: &'r mut Row<'a>,
}

impl Record<'_, '_> {
    fn add_members(&mut self, object: &[u8], outer: &str, depth: usize) -> serde_json::Result<()> {
        for (key, value) in serde_json::from_slice::<Members<'_>>(object)?.0 {
            // What is parsed may be a stricter copy, so keys too come from the text itself.
            let (text, start) = (self.row.text, key.get().as_ptr().addr().wrapping_sub(self.base));
            let key = match &text[start..start + key.get().len()] {
                escaped if escaped.contains(&b'\\') => {
                    serde_json::from_str::<String>(&text::decode(escaped))?.into()
                }
                plain => text::decode(&plain[1..plain.len() - 1]),
            };
            let name = if depth == 0 { key } else { format!("{outer}.{key}").into() };
            self.add(&name, value, depth)?;
        }
        Ok(())
    }

    fn add(&mut self, name: &str, value: &RawValue, depth: usize) -> serde_json::Result<()> {
        let field = self.field(value)?;
        self.row.set(self.names, name, field, depth > 0);
        let is_object = value.get().starts_with('{') && depth < MAX_NESTING;
        if is_object { self.add_members(value.get().as_bytes(), name, depth + 1) } else { Ok(()) }
    }

    fn field(&mut self, value: &RawValue) -> serde_json::Result<Field> {
        let start = value.get().as_ptr().addr().wrapping_sub(self.base);
        let span = start..start + value.get().len();
        let raw = &self.row.text[span.clone()];
        if raw[0] == b'"' && !raw.contains(&b'\\') {
            return Ok(Field::with_value(span.clone(), span.start + 1..span.end - 1));
        } else if raw[0] == b'"' {
            let text: String = serde_json::from_str(&text::decode(raw))?;
            return Ok(self.row.copy(span, |copy| copy.extend_from_slice(text.as_bytes())));
        }
        let on_one_line = text::lines(raw).flat_map(|(line, _)| raw[line].trim_ascii());
        let has_breaks = memchr::memchr2(b'\n', b'\r', raw).is_some();
        let mut field = if has_breaks {
            self.row.copy(span, |copy| copy.extend(on_one_line))
        } else {
            Field::at(span)
        };
        field.notation = Notation::Json;
        Ok(field)
    }
}

/// An object's members in order, still unparsed, so that each one's place in the text is known.
pub(in crate::input) struct Members<'a>(pub Vec<(&'a RawValue, &'a RawValue)>);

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
