//! CSV and its relatives.
//!
//! The `csv` crate is not used to read: it cannot say where a field lies, and it lets one stray
//! quote swallow the rows that follow.

use std::borrow::Cow;

use super::{Frame, Window};
use crate::corpus::MAX_CHUNK_RECORDS;
use crate::corpus::decoder::classic_digits;
use crate::corpus::dialect::{Dialect, Field, Parts, is_region_map};
use crate::corpus::text::{self, Span};

/// A quoted field may run over this many bytes. Past that its quote is taken as never closed.
const LONGEST_QUOTE: usize = 1 << 16;

/// See [`Syntax::plain_line`](super::Syntax::plain_line). The text has no quotes.
#[inline]
pub(super) fn plain(
    text: &[u8],
    start: usize,
    delimiter: u8,
    column: usize,
    clues: &mut [u8; 81],
) -> Option<usize> {
    if column > 0 && (delimiter == b' ' || matches!(text[start], b'#' | b'/')) {
        return None;
    }
    let mut at = start;
    for _ in 0..column {
        at += text[at..]
            .iter()
            .position(|&byte| byte == delimiter || byte == b'\n' || byte == b'\r')?;
        if text[at] != delimiter {
            return None;
        }
        at += 1;
    }
    let is_whole_field =
        text.get(at + 81).is_none_or(|&byte| matches!(byte, b'\n' | b'\r') || byte == delimiter);
    (is_whole_field && classic_digits(&text[at..], clues)).then(|| text::line_end(text, at + 81).1)
}

/// Finds rows, which may have line breaks inside quotes.
pub(super) fn frame(window: Window<'_>, delimiter: u8, frames: &mut Vec<Frame>) -> usize {
    let text = &window.text[..text::whole_lines(window.text, window.is_end)];
    let mut start = 0;
    while start < text.len() && frames.len() < MAX_CHUNK_RECORDS {
        let (mut end, mut next) = text::line_end(text, start);
        let mut at = if text::is_comment(&text[start..end]) { end } else { start };
        while let Some(quote) = memchr::memchr(b'"', &text[at..end]).map(|offset| at + offset) {
            at = quote + 1;
            if !opens_field(&text[start..quote], delimiter) {
                continue;
            }
            let reach = &text[..text.len().min(quote + LONGEST_QUOTE)];
            match closing_quote(reach, quote) {
                Some(close) if close < end => at = close + 1,
                Some(close) if is_one_field(text, end..close, delimiter) => {
                    at = close + 1;
                    (end, next) = text::line_end(text, close);
                }
                None if !window.is_end && reach.len() < quote + LONGEST_QUOTE => return start,
                _ => break,
            }
        }
        frames.push(Frame::of(start..end, next));
        start = next;
    }
    start
}

fn opens_field(before: &[u8], delimiter: u8) -> bool {
    let mut bytes = before.iter().rev().skip_while(|&&byte| byte == b' ' && delimiter != b' ');
    bytes.next().is_none_or(|&byte| byte == delimiter)
}

/// The quote that closes the one at `open`. Two quotes in a row stand for one.
fn closing_quote(text: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += memchr::memchr(b'"', text.get(at..)?)?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// Whether the lines up to a closing quote are the rest of a field rather than rows that two stray
/// quotes happen to enclose: the quote ends a field, and no line has a puzzle between delimiters.
fn is_one_field(text: &[u8], further_lines: Span, delimiter: u8) -> bool {
    const SHORTEST_PUZZLE: usize = 16;
    let is_cells = |field: &[u8]| {
        let field = field.trim_ascii();
        let is_cell = |byte: &u8| {
            byte.is_ascii_digit() || byte.is_ascii_uppercase() || b".-_*x".contains(byte)
        };
        field.len() >= SHORTEST_PUZZLE && field.iter().all(is_cell)
    };
    let has_puzzle = |line: &[u8]| {
        line.contains(&delimiter) && line.split(|&byte| byte == delimiter).any(is_cells)
    };
    let ends_field = text
        .get(further_lines.end + 1)
        .is_none_or(|&byte| matches!(byte, b'\n' | b'\r') || byte == delimiter);
    let enclosed = &text[further_lines];
    ends_field && !text::lines(enclosed).any(|(line, _)| has_puzzle(&enclosed[line]))
}

/// A row's fields, trimmed. Runs of spaces count as one delimiter.
pub(in crate::corpus) fn fields(text: &[u8], row: Span, delimiter: u8) -> Vec<Field<'_>> {
    let text = &text[..row.end];
    let is_padding = |byte: u8| byte == b' ' || (byte == b'\t' && delimiter != b'\t');
    let ends_field = |&byte: &u8| byte == delimiter || (delimiter == b' ' && byte == b'\t');
    let mut fields = Vec::new();
    let mut start =
        row.start + if text[row.start..].starts_with(text::BYTE_ORDER_MARK) { 3 } else { 0 };
    loop {
        start += text[start..].iter().take_while(|&&byte| is_padding(byte)).count();
        if delimiter == b' ' && start == text.len() {
            return fields;
        }
        let close = (text.get(start) == Some(&b'"')).then(|| closing_quote(text, start)).flatten();
        let from = close.unwrap_or(start);
        let end =
            text[from..].iter().position(ends_field).map_or(text.len(), |length| from + length);
        let trimmed_end = start + text[start..end].trim_ascii_end().len();
        fields.push(match close {
            Some(close) if close + 1 == trimmed_end => unquoted(text, start + 1..close),
            _ => Field::at(text, start..trimmed_end),
        });
        if end == text.len() {
            return fields;
        }
        start = end + 1;
    }
}

fn unquoted(text: &[u8], span: Span) -> Field<'_> {
    let mut field = Field::at(text, span);
    if field.text.contains(&b'"') {
        let mut bytes = field.text.to_vec();
        let mut is_second = false;
        bytes.retain(|&byte| {
            is_second = byte == b'"' && !is_second;
            byte != b'"' || is_second
        });
        field.text = Cow::Owned(bytes);
    }
    field
}

pub(super) fn parts<'a>(
    text: &'a [u8],
    row: Span,
    delimiter: u8,
    dialect: &Dialect,
) -> Option<Parts<'a>> {
    let (columns, cells) = (&dialect.columns, dialect.decoder.cells);
    let fields = fields(text, row.clone(), delimiter);
    let mut parts = columns.pick(&fields);
    // Under a header, a code such as "#ff0" in the first column does not make a row a comment.
    let is_numbered =
        columns.puzzle > 0 && !columns.names.is_empty() && parts.puzzle.text.len() >= cells;
    let is_rule = |line: &[u8]| {
        parts.puzzle.text.len() != cells && line.iter().all(|byte| b"|-: ".contains(byte))
    };
    let line = &text[row];
    if (text::is_ignored(line) && !is_numbered) || (delimiter == b'|' && is_rule(line)) {
        return None;
    }
    parts.solution =
        parts.solution.or_else(|| dialect.stray_solution(fields.iter().cloned(), &parts.puzzle));
    if columns.names.is_empty() && parts.regions.is_none() {
        let is_map = |(column, field): &(usize, Field<'_>)| {
            *column != columns.puzzle
                && field.text.len() >= cells
                && is_region_map(&field.text, cells)
        };
        parts.regions = fields.into_iter().enumerate().find(is_map).map(|(_, field)| field);
    }
    Some(parts)
}
