//! CSV and its relatives.
//!
//! A row ends with its line, unless that has an odd number of quotes and the lines up to the next
//! such one are valid RFC 4180. So a stray quote harms no other row.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use vector::{prefetch, text_pass};

use super::frame::{Cut, Frame, MOST_FRAMES, Window};
use crate::input::row::{Field, Row};
use crate::input::schema::Schema;
use crate::input::text;
use crate::input::text::{MAX_RECORD_BYTES, Span, find_in_block};

/// The most that a row may run on past its first line.
const MAX_QUOTED_BYTES: usize = MAX_RECORD_BYTES / 2;
/// With these delimiters, spaces belong to a field, as RFC 4180 says. With others they only align.
const EXACT_DELIMITERS: &[u8] = b",;\t";

/// The end of the first line from `start` on that has an odd number of quotes.
fn odd_line_end(text: &[u8], start: usize) -> Option<usize> {
    text_pass(
        #[inline(always)]
        || find_odd_line_end(text, start),
    )
}

#[inline(always)]
fn find_odd_line_end(text: &[u8], start: usize) -> Option<usize> {
    let mut carried = 0;
    for at in (start + memchr::memchr(b'"', &text[start..])?..text.len()).step_by(64) {
        prefetch(text, at + text::PREFETCH_BYTES);
        let [quotes, breaks] = find_in_block(text, at, [b"\"", b"\r\n"]);
        // Each bit becomes the parity of the quotes up to it.
        let quoted =
            [1, 2, 4, 8, 16, 32].into_iter().fold(quotes, |bits, step| bits ^ bits << step)
                ^ carried;
        if breaks & quoted != 0 {
            return Some(at + (breaks & quoted).trailing_zeros() as usize);
        }
        carried = (quoted as i64 >> 63) as u64;
    }
    (carried != 0).then_some(text.len())
}

/// Cuts at a row's end, and lists the rows that have several lines.
pub(super) fn frame(window: Window<'_>, delimiter: u8, schema: Option<&Schema>) -> Cut {
    let text = &window.text[..text::whole_lines(window.text, window.is_end)];
    let after = |end: usize| if end < text.len() { text::after_break(text, end) } else { end };
    let is_row = |line: &[u8]| schema.is_some_and(|schema| holds_puzzle(line, delimiter, schema));
    let (mut cut, mut at) = (Cut::default(), 0);
    while let Some(first_end) = odd_line_end(text, at) {
        let start = memchr::memrchr2(b'\n', b'\r', &text[at..first_end])
            .map_or(at, |before| at + before + 1);
        at = after(first_end);
        if text::is_comment(&text[start..first_end]) {
            continue;
        }
        let reach = at + MAX_QUOTED_BYTES;
        match odd_line_end(text, at).filter(|&end| end < reach) {
            Some(end) if is_quoted_properly(&text[start..end], delimiter) => {
                let lines = text::lines(&text[start..end]).map(|(line, _)| &text[start..][line]);
                if lines.filter(|line| is_row(line)).nth(1).is_some() {
                    let cause = "a quoted field runs over lines that hold puzzles of their own; remove the stray quote";
                    return cut.failing(start, cause);
                }
                at = after(end);
                cut.frames.push(Frame::of(start..end, at));
            }
            None if text.len() <= reach && !window.is_end => return cut.ending(start),
            None if text.len() > reach && !is_row(&text[at..text::line_end(text, at).0]) => {
                return cut.failing(start, "a quoted field is longer than the limit of 512 KiB");
            }
            _ => {}
        }
        if cut.frames.len() == MOST_FRAMES {
            return cut.ending(at);
        }
    }
    cut.ending(text.len())
}

/// Whether each line break in `row` lies in a field that is quoted from its start to its end.
fn is_quoted_properly(row: &[u8], delimiter: u8) -> bool {
    let has_break = |text: &[u8]| memchr::memchr2(b'\n', b'\r', text).is_some();
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == delimiter);
    let is_text = |&&byte: &&u8| byte != b' ' || delimiter == b' ';
    let (mut quotes, mut at) = (memchr::memchr_iter(b'"', row).peekable(), 0);
    while let (Some(open), Some(mut close)) = (quotes.next(), quotes.next()) {
        // Two quotes in a row stand for one.
        while quotes.next_if_eq(&(close + 1)).is_some() {
            close = quotes.next().unwrap_or(row.len() - 1);
        }
        let before = row[..open].strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(&row[..open]);
        let is_whole = || {
            is_edge(before.iter().rfind(is_text)) && is_edge(row[close + 1..].iter().find(is_text))
        };
        if has_break(&row[at..open]) || (has_break(&row[open..close]) && !is_whole()) {
            return false;
        }
        at = close + 1;
    }
    true
}

/// Whether `line` would be a record if its quotes were plain characters.
fn holds_puzzle(line: &[u8], delimiter: u8, schema: &Schema) -> bool {
    let (columns, decoder) = (&schema.columns, &schema.decoder);
    let fields = || line.split(|&byte| byte == delimiter);
    if !columns.groups.columns.is_empty() {
        return fields().count() >= columns.groups.width;
    }
    let is_puzzle = |field: &[u8]| {
        field.len() >= decoder.cells
            && (decoder.grid(field).is_ok() || decoder.is_pencilmarks(field))
    };
    let fewest = (columns.puzzle.unwrap_or(0) + 1).max(columns.types.len().min(2));
    fields().count() >= fewest && fields().any(is_puzzle)
}

/// Splits a line whose quotes enclose whole fields and are not doubled. `each` gets the span of
/// each field and that of its value. Returns where the line ends, and where the next one starts.
#[inline(always)]
pub(in crate::input) fn simple_fields(
    text: &[u8],
    mut start: usize,
    delimiter: u8,
    mut each: impl FnMut(Span, Span),
) -> Option<(usize, usize)> {
    if !EXACT_DELIMITERS.contains(&delimiter)
        || !text[start].is_ascii() && text[start..].starts_with(text::BYTE_ORDER_MARK)
    {
        return None;
    }
    // How many quotes the current field has had.
    let (mut quotes, mut block) = (0, start);
    while block < text.len() {
        let [mut marks] = find_in_block(text, block, [&[delimiter, b'"', b'\n', b'\r']]);
        while marks != 0 {
            let at = block + marks.trailing_zeros() as usize;
            marks &= marks - 1;
            match (text[at], quotes) {
                (b'"', 0) if at == start => quotes = 1,
                (b'"', 1) => quotes = 2,
                (byte, 1) if byte == delimiter => {}
                (byte, 0 | 2) if byte != b'"' && (quotes == 0 || text[at - 1] == b'"') => {
                    each(start..at, start + quotes / 2..at - quotes / 2);
                    if byte != delimiter {
                        return Some((at, text::after_break(text, at)));
                    }
                    (start, quotes) = (at + 1, 0);
                }
                _ => return None,
            }
        }
        block += 64;
    }
    None
}

pub(super) struct Splitter {
    pub delimiter: u8,
    /// Made on first use, since most chunks need none.
    reader: Option<Box<Reader>>,
    unquoted: Vec<u8>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, reader: None, unquoted: Vec::new() }
    }

    /// The fast path, as far as [`simple_fields`] goes.
    #[inline]
    pub fn split_simple(&self, start: usize, row: &mut Row<'_>) -> Option<(usize, usize)> {
        let Row { text, columns, .. } = row;
        let add = |span, value| columns.push(Field::with_value(span, value));
        simple_fields(text, start, self.delimiter, add)
    }

    pub fn split(&mut self, body: Span, row: &mut Row<'_>) {
        let (text, delimiter) = (&row.text[..body.end], self.delimiter);
        let is_padding = |byte: &&u8| **byte == b' ' || (**byte == b'\t' && delimiter != b'\t');
        let ends_field = |&byte: &u8| byte == delimiter || (delimiter == b' ' && byte == b'\t');
        let mut start =
            body.start + if text[body].starts_with(text::BYTE_ORDER_MARK) { 3 } else { 0 };
        row.columns.clear();
        while start <= text.len() {
            let first = start + text[start..].iter().take_while(is_padding).count();
            if delimiter == b' ' && first == text.len() {
                break;
            }
            let quoted =
                (text.get(first) == Some(&b'"')).then(|| self.unquote(first..text.len(), row));
            let (field, end) = quoted.flatten().unwrap_or_else(|| {
                let end =
                    text[first..].iter().position(ends_field).map_or(text.len(), |at| first + at);
                let trimmed = first..first + text[first..end].trim_ascii_end().len();
                (
                    Field::at(if EXACT_DELIMITERS.contains(&delimiter) {
                        start..end
                    } else {
                        trimmed
                    }),
                    end,
                )
            });
            row.columns.push(field);
            start = end + 1;
        }
    }

    /// The quoted field that `rest` starts with, and its end. `None` if its quotes are stray ones.
    fn unquote(&mut self, rest: Span, row: &mut Row<'_>) -> Option<(Field, usize)> {
        let input = &row.text[rest.clone()];
        let build = || Box::new(ReaderBuilder::new().delimiter(self.delimiter).build());
        let reader = self.reader.get_or_insert_with(build);
        reader.reset();
        self.unquoted.resize(self.unquoted.len().max(input.len()), 0);
        let (result, read, written) = reader.read_field(input, &mut self.unquoted);
        let length = read - usize::from(matches!(result, ReadFieldResult::Field { .. }));
        let raw = input[..length].trim_ascii_end();
        let is_closed =
            raw.ends_with(b"\"") && memchr::memchr_iter(b'"', raw).count().is_multiple_of(2);
        let value =
            self.unquoted.get(..written.checked_sub(length - raw.len())?).filter(|_| is_closed)?;
        let field =
            row.copy(rest.start..rest.start + raw.len(), |copy| copy.extend_from_slice(value));
        Some((field, rest.start + length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_paths_split_as_the_csv_crate_does() {
        let (mut splitter, mut simple) = (Splitter::new(b','), 0);
        for pattern in 0..5_usize.pow(7) {
            let line = (0..7).flat_map(|at| {
                [&b"a"[..], b"\"", b",", b" ", &[b'b'; 31]][pattern / 5_usize.pow(at) % 5]
            });
            let text = Vec::from_iter(line.chain(b"\n").copied());
            let values = |row: &Row<'_>| {
                Vec::from_iter((0..row.columns.len()).map(|at| row.column(at).to_vec()))
            };
            let (mut fast, mut slow) = (Row::new(&text), Row::new(&text));
            splitter.split(0..text.len() - 1, &mut slow);
            if splitter.split_simple(0, &mut fast).is_some() {
                assert_eq!(values(&fast), values(&slow), "{}", text::decode(&text));
                simple += 1;
            }
            assert_eq!(
                odd_line_end(&text, 0).is_some(),
                text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
            );

            let mut writer = csv::Writer::from_writer(Vec::new());
            let fields = [&text[..text.len() - 1], &text];
            writer.write_record(fields).unwrap();
            let written = writer.into_inner().unwrap();
            let (cut, mut row) =
                (frame(Window { text: &written, is_end: true }, b',', None), Row::new(&written));
            splitter.split(cut.frames[0].body.clone(), &mut row);
            assert_eq!(values(&row), fields);
        }
        assert!(simple > 10_000);
    }
}
