//! Finding the rows of a table that have line breaks in quoted fields.
//!
//! A row ends with its line, unless that has an odd number of quotes and the lines up to the next
//! such one are valid RFC 4180. So a stray quote harms no other row.

use vector::{prefetch, text_pass};

use crate::input::frame::{Cut, Frame, MOST_FRAMES, Window};
use crate::input::schema::Schema;
use crate::input::text::{self, MAX_RECORD_BYTES, find_in_block};

/// The most that a row may run on past its first line.
const MAX_QUOTED_BYTES: usize = MAX_RECORD_BYTES / 2;
const TOO_LONG: &str = "a quoted field is longer than the limit of 512 KiB";
const SWALLOWS_ROWS: &str =
    "a quoted field runs over lines that hold puzzles of their own; remove the stray quote";

/// Cuts at a row's end, and lists the rows that have several lines.
pub(super) fn frame(window: Window<'_>, delimiter: u8, schema: Option<&Schema>) -> Cut {
    let text = window.whole_lines();
    let after = |end: usize| if end < text.len() { text::after_break(text, end) } else { end };
    let is_row = |line: &[u8]| schema.is_some_and(|schema| holds_puzzle(line, delimiter, schema));
    let mut cut = Cut::default();
    let mut at = 0;
    while let Some(first_end) = odd_line_end(text, at) {
        let break_above = memchr::memrchr2(b'\n', b'\r', &text[at..first_end]);
        let start = break_above.map_or(at, |offset| at + offset + 1);
        at = after(first_end);
        if text::is_comment(&text[start..first_end]) {
            continue;
        }
        let reach = at + MAX_QUOTED_BYTES;
        match odd_line_end(text, at).filter(|&end| end < reach) {
            Some(end) if is_quoted_properly(&text[start..end], delimiter) => {
                let row = &text[start..end];
                let mut rows_inside =
                    text::lines(row).filter(|(line, _)| is_row(&row[line.clone()]));
                if rows_inside.nth(1).is_some() {
                    return cut.failing(start, SWALLOWS_ROWS);
                }
                at = after(end);
                cut.frames.push(Frame::of(start..end, at));
            }
            None if text.len() <= reach && !window.is_end => return cut.ending(start),
            None if text.len() > reach && !is_row(&text[at..text::line_end(text, at).0]) => {
                return cut.failing(start, TOO_LONG);
            }
            // The quote is a stray one.
            _ => {}
        }
        if cut.frames.len() == MOST_FRAMES {
            return cut.ending(at);
        }
    }
    cut.ending(text.len())
}

/// The end of the first line from `start` on that has an odd number of quotes.
fn odd_line_end(text: &[u8], start: usize) -> Option<usize> {
    text_pass(
        #[inline(always)]
        || find_odd_line_end(text, start),
    )
}

#[inline(always)]
fn find_odd_line_end(text: &[u8], start: usize) -> Option<usize> {
    let first_quote = start + memchr::memchr(b'"', &text[start..])?;
    // All ones if the blocks so far end inside quotes, and else zero.
    let mut carried = 0;
    for at in (first_quote..text.len()).step_by(64) {
        prefetch(text, at + text::PREFETCH_BYTES);
        let [quotes, breaks] = find_in_block(text, at, [b"\"", b"\r\n"]);
        // Each bit becomes the parity of the quotes up to it.
        let parity =
            [1, 2, 4, 8, 16, 32].into_iter().fold(quotes, |bits, step| bits ^ bits << step);
        let quoted = parity ^ carried;
        if breaks & quoted != 0 {
            return Some(at + (breaks & quoted).trailing_zeros() as usize);
        }
        carried = (quoted as i64 >> 63) as u64;
    }
    (carried != 0).then_some(text.len())
}

/// Whether each line break in `row` lies in a field that is quoted from its start to its end.
fn is_quoted_properly(row: &[u8], delimiter: u8) -> bool {
    let has_break = |text: &[u8]| memchr::memchr2(b'\n', b'\r', text).is_some();
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == delimiter);
    let is_not_padding = |&&byte: &&u8| byte != b' ' || delimiter == b' ';
    let is_whole_field = |open: usize, close: usize| {
        let before = row[..open].strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(&row[..open]);
        is_edge(before.iter().rfind(is_not_padding))
            && is_edge(row[close + 1..].iter().find(is_not_padding))
    };
    let mut quotes = memchr::memchr_iter(b'"', row).peekable();
    let mut at = 0;
    while let (Some(open), Some(mut close)) = (quotes.next(), quotes.next()) {
        // Two quotes in a row stand for one.
        while quotes.next_if_eq(&(close + 1)).is_some() {
            close = quotes.next().unwrap_or(row.len() - 1);
        }
        if has_break(&row[at..open]) {
            return false;
        }
        if has_break(&row[open..close]) && !is_whole_field(open, close) {
            return false;
        }
        at = close + 1;
    }
    true
}

/// Whether `line` would be a record if its quotes were plain characters.
fn holds_puzzle(line: &[u8], delimiter: u8, schema: &Schema) -> bool {
    let Schema { columns, decoder, .. } = schema;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::row::Row;
    use crate::input::syntax::fields::{split, split_simple};

    #[test]
    fn both_paths_split_as_the_csv_crate_does() {
        let parts = [&b"a"[..], b"\"", b",", b" ", &[b'b'; 31]];
        let values = |row: &Row<'_>| {
            Vec::from_iter((0..row.columns.len()).map(|at| row.column(at).to_vec()))
        };
        let mut simple = 0;
        for pattern in 0..5_usize.pow(7) {
            let line = (0..7).flat_map(|at| parts[pattern / 5_usize.pow(at) % 5]);
            let text = Vec::from_iter(line.chain(b"\n").copied());
            let mut fast = Row::new(&text);
            let mut slow = Row::new(&text);
            split(0..text.len() - 1, b',', &mut slow);
            if split_simple(0, b',', &mut fast).is_some() {
                assert_eq!(values(&fast), values(&slow), "{}", text::decode(&text));
                simple += 1;
            }
            let quotes = text.iter().filter(|&&byte| byte == b'"').count();
            assert_eq!(odd_line_end(&text, 0).is_some(), quotes % 2 == 1);

            let mut writer = csv::Writer::from_writer(Vec::new());
            let fields = [&text[..text.len() - 1], &text];
            writer.write_record(fields).unwrap();
            let written = writer.into_inner().unwrap();
            let cut = frame(Window { text: &written, is_end: true }, b',', None);
            let mut row = Row::new(&written);
            split(cut.frames[0].body.clone(), b',', &mut row);
            assert_eq!(values(&row), fields);
        }
        assert!(simple > 10_000);
    }
}
