//! Splitting a row of a table into its fields.

use crate::input::row::{Field, Row};
use crate::input::text::{self, Span, find_in_block};

/// With these delimiters, spaces belong to a field, as RFC 4180 says. With others they only align.
pub(super) const EXACT_DELIMITERS: &[u8] = b",;\t";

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
    // How many quotes the current field has had: 1 inside them, and 2 after them.
    let mut quotes = 0;
    let mut block = start;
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
                    start = at + 1;
                    quotes = 0;
                }
                _ => return None,
            }
        }
        block += 64;
    }
    None
}

/// The fast path: splits the line at `start` into `row`, if [`simple_fields`] can.
#[inline]
pub(super) fn split_simple(
    start: usize,
    delimiter: u8,
    row: &mut Row<'_>,
) -> Option<(usize, usize)> {
    let Row { text, columns, .. } = row;
    let add = |span, value| columns.push(Field::with_value(span, value));
    simple_fields(text, start, delimiter, add)
}

/// Splits any row. Stray quotes count as plain characters.
pub(super) fn split(body: Span, delimiter: u8, row: &mut Row<'_>) {
    let text = &row.text[..body.end];
    let is_padding = |&&byte: &&u8| byte == b' ' || (byte == b'\t' && delimiter != b'\t');
    let ends_field = |&byte: &u8| byte == delimiter || (delimiter == b' ' && byte == b'\t');
    let mut start = body.start;
    if text[body].starts_with(text::BYTE_ORDER_MARK) {
        start += text::BYTE_ORDER_MARK.len();
    }
    row.columns.clear();
    while start <= text.len() {
        let first = start + text[start..].iter().take_while(is_padding).count();
        if delimiter == b' ' && first == text.len() {
            break;
        }
        if text.get(first) == Some(&b'"')
            && let Some(end) = row.push_quoted(first..text.len(), delimiter)
        {
            start = end + 1;
            continue;
        }
        let end = text[first..].iter().position(ends_field).map_or(text.len(), |at| first + at);
        let span = if EXACT_DELIMITERS.contains(&delimiter) {
            start..end
        } else {
            first..first + text[first..end].trim_ascii_end().len()
        };
        row.columns.push(Field::at(span));
        start = end + 1;
    }
}
