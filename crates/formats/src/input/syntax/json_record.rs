//! One JSON record: where it ends, and its members as the fields of a row.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::input::row::{Field, Row};
use crate::input::text::{self, Span};
use crate::records::Notation;

pub(super) const MAX_NESTING: usize = 64;

/// What a record means that is an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrays {
    AreGrids,
    /// Its items are fields, which are named from 1.
    AreRows,
}

/// Where the value at `start` ends, or `None` if the text ends first.
pub(super) fn value_end(text: &[u8], start: usize, is_end: bool) -> Result<Option<usize>, String> {
    if !b"[{\"".contains(&text[start]) {
        let length = text[start..].iter().position(|byte| b" \t\r\n,:]}".contains(byte));
        return Ok(match length {
            Some(length) => Some(start + length.max(1)),
            None if is_end => Some(text.len()),
            None => None,
        });
    }
    let mut nesting = 0;
    let mut in_string = false;
    let mut at = start;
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

/// An object's members go to their columns, and so do the items of an array that is a row. Any
/// other value is the puzzle.
pub(super) fn split(body: Span, arrays: Arrays, names: &[String], row: &mut Row<'_>) {
    let record = row.text[body].trim_ascii();
    let record = record.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(record).trim_ascii_start();
    let record = record.strip_suffix(b",").unwrap_or(record);
    let could_be_too_deep = memchr::memchr2_iter(b'[', b'{', record).count() > MAX_NESTING;
    if could_be_too_deep && let Err(cause) = value_end(record, 0, true) {
        row.fault = Some(cause);
        return;
    }
    let start = record.as_ptr().addr() - row.text.as_ptr().addr();
    let mut parse = |json: &[u8]| Parser { json, start, names, row }.parse(arrays);
    if let Err(error) = parse(record).or_else(|_| parse(&made_strict(record))) {
        // Its own position is within the record, which would mislead.
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or(&message);
        row.fault = Some(format!("not valid JSON: {cause}"));
    }
}

/// A copy in ASCII, with numbers for Python's `NaN` and `Infinity`. Every byte keeps its place.
fn made_strict(record: &[u8]) -> Vec<u8> {
    let ascii = record.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' });
    String::from_iter(ascii).replace("NaN", "0.0").replace("Infinity", "0.000000").into_bytes()
}

/// Parsing gives only positions. Keys and values come from the row's own text.
struct Parser<'r, 'a> {
    /// The record, or a stricter copy of it.
    json: &'r [u8],
    /// Where the record starts in the row's text.
    start: usize,
    names: &'r [String],
    row: &'r mut Row<'a>,
}

impl<'a> Parser<'_, 'a> {
    fn parse(mut self, arrays: Arrays) -> serde_json::Result<()> {
        match self.json.first() {
            Some(b'{') => self.add_members(self.json, "", 0)?,
            Some(b'[') if arrays == Arrays::AreRows => {
                let items: Vec<&RawValue> = serde_json::from_slice(self.json)?;
                for (number, item) in (1_usize..).zip(items) {
                    self.add(&number.to_string(), item, 0)?;
                }
            }
            _ => self.row.puzzle = Some(self.field(serde_json::from_slice(self.json)?)?),
        }
        Ok(())
    }

    /// Where a part of `json` stands in the row's text.
    fn span(&self, value: &RawValue) -> Span {
        let start = self.start + (value.get().as_ptr().addr() - self.json.as_ptr().addr());
        start..start + value.get().len()
    }

    fn add_members(&mut self, object: &[u8], outer: &str, depth: usize) -> serde_json::Result<()> {
        for (key, value) in serde_json::from_slice::<Members<'_>>(object)?.0 {
            let key = self.key(key)?;
            let name = if depth == 0 { key } else { format!("{outer}.{key}").into() };
            self.add(&name, value, depth)?;
        }
        Ok(())
    }

    fn key(&self, key: &RawValue) -> serde_json::Result<Cow<'a, str>> {
        let quoted = &self.row.text[self.span(key)];
        if quoted.contains(&b'\\') {
            return serde_json::from_str(&text::decode(quoted)).map(Cow::Owned);
        }
        Ok(text::decode(&quoted[1..quoted.len() - 1]))
    }

    fn add(&mut self, name: &str, value: &RawValue, depth: usize) -> serde_json::Result<()> {
        let field = self.field(value)?;
        self.row.set(self.names, name, field, depth > 0);
        if value.get().starts_with('{') && depth < MAX_NESTING {
            self.add_members(value.get().as_bytes(), name, depth + 1)?;
        }
        Ok(())
    }

    /// A string as its text, and anything else as JSON on one line.
    fn field(&mut self, value: &RawValue) -> serde_json::Result<Field> {
        let span = self.span(value);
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
