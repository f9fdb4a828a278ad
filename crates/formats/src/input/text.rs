//! Lines and tokens. A line ends at LF, CRLF or a lone CR.

use std::borrow::Cow;
use std::ops::Range;

use wide::u8x16;

/// Where something is in a text, in bytes.
pub(crate) type Span = Range<usize>;

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// The longest line or record. It is also the largest chunk, so the limit does not depend on
/// where chunks happen to be cut.
pub(super) const MAX_RECORD_BYTES: usize = 1 << 20;
/// How far ahead text is prefetched. The CPU by itself stops at the end of each page.
pub(super) const PREFETCH_BYTES: usize = 4096;
pub(super) const TOO_LONG: &str = "a line or record is longer than the limit of 1 MiB";

/// `span` in a longer text, in which its own begins at `shift`.
#[inline]
pub(super) fn shifted(span: &Span, shift: usize) -> Span {
    span.start + shift..span.end + shift
}

/// `bytes` as text, with a replacement character for whatever is not UTF-8.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// For each of `sets`, a bit for each of the 64 bytes at `at` that is in it.
#[inline(always)]
pub(super) fn find_in_block<const N: usize>(text: &[u8], at: usize, sets: [&[u8]; N]) -> [u64; N] {
    let mut padded = [0; 64];
    let block: &[u8; 64] = text[at..].first_chunk().unwrap_or_else(|| {
        padded[..text.len() - at].copy_from_slice(&text[at..]);
        &padded
    });
    let mut masks = [0; N];
    for (part, shift) in block.as_chunks::<16>().0.iter().zip([0, 16, 32, 48]) {
        for (mask, set) in masks.iter_mut().zip(sets) {
            let equals = |&byte: &u8| u8x16::from(*part).simd_eq(u8x16::splat(byte));
            let hits = set.iter().map(equals).fold(u8x16::ZERO, |any, hit| any | hit);
            *mask |= u64::from(hits.to_bitmask()) << shift;
        }
    }
    masks
}

/// Where the line at `start` ends, and where the next one begins.
#[inline]
pub(super) fn line_end(text: &[u8], start: usize) -> (usize, usize) {
    match memchr::memchr2(b'\n', b'\r', &text[start..]) {
        Some(length) => (start + length, after_break(text, start + length)),
        None => (text.len(), text.len()),
    }
}

/// The offset after the line break at `at`.
#[inline]
pub(super) fn after_break(text: &[u8], at: usize) -> usize {
    at + 1 + usize::from(text[at] == b'\r' && text.get(at + 1) == Some(&b'\n'))
}

/// Each line without its break, and the offset of the next.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = (Span, usize)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        if start >= text.len() {
            return None;
        }
        let end;
        (end, next) = line_end(text, start);
        Some((start..end, next))
    })
}

/// The length of the lines that are certainly complete.
pub(super) fn whole_lines(text: &[u8], is_end: bool) -> usize {
    if is_end {
        return text.len();
    }
    // A last CR may be the first half of a CRLF.
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    memchr::memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1)
}

/// The number of line breaks of all three kinds.
pub(crate) fn count_breaks(text: &[u8]) -> u64 {
    let mut count = memchr::memchr_iter(b'\n', text).count();
    if let Some(first) = memchr::memchr(b'\r', text) {
        // Blocks short enough to count in bytes let this loop vectorise.
        for (these, next) in text[first..].chunks(128).zip(text[first + 1..].chunks(128)) {
            let is_lone = |(&this, &next): (&u8, &u8)| u8::from((this == b'\r') & (next != b'\n'));
            count += usize::from(these.iter().zip(next).map(is_lone).sum::<u8>());
        }
        count += usize::from(text.ends_with(b"\r"));
    }
    count as u64
}

/// Whether a line is a comment, a code fence, or has nothing but separators.
#[inline]
pub(super) fn is_ignored(line: &[u8]) -> bool {
    !line.first().is_some_and(|&first| first.is_ascii_alphanumeric() || first == b'.')
        && (is_comment(line) || tokens(line).next().is_none())
}

/// Whether a line is a comment or a code fence.
pub(super) fn is_comment(line: &[u8]) -> bool {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
    let starts: [&[u8]; 5] = [b"#", b"%", b"//", b"```", b"~~~"];
    starts.iter().any(|start| line.starts_with(start)) && !starts_with_field(line)
}

/// Whether what looks like the mark of a comment begins a first field: an id such as `#12`, or a
/// spreadsheet's error such as `#N/A` or `#REF!`.
fn starts_with_field(line: &[u8]) -> bool {
    let Some(end) = line.iter().position(|byte| b",;\t".contains(byte)) else { return false };
    let after_mark = line.get(1..end).unwrap_or_default();
    let is_id = !after_mark.is_empty() && after_mark.iter().all(u8::is_ascii_digit);
    let is_error = matches!(after_mark, b"N/A" | [b'A'..=b'Z', .., b'!' | b'?'])
        && !after_mark.contains(&b' ');
    is_id || is_error
}

/// A line without a comment at its end.
pub(super) fn without_comment(line: &[u8]) -> &[u8] {
    let start =
        (0..line.len()).find(|&at| b"#%".contains(&line[at]) || line[at..].starts_with(b"//"));
    &line[..start.unwrap_or(line.len())]
}

const IS_SEPARATOR: [bool; 256] = {
    // The last is the end-of-file mark of DOS editors.
    let separators = b" \t\r\n\x0c,;:|\"'`[]{}()=#/+\x1a";
    let mut table = [false; 256];
    let mut index = 0;
    while index < separators.len() {
        table[separators[index] as usize] = true;
        index += 1;
    }
    table
};

#[inline]
pub(super) fn is_ascii_separator(byte: u8) -> bool {
    IS_SEPARATOR[usize::from(byte)]
}

/// The length of the character that `text` starts with, and whether it sets cells apart.
#[inline]
fn first_character(text: &[u8]) -> (usize, bool) {
    if let [b'e' | b'E', b'+', b'0'..=b'9', ..] = text {
        // The `+` of an exponent is part of its number, so it is taken along with the `e`.
        return (2, false);
    }
    if let [b'&', b'a'..=b'z', ..] = text {
        // The next parameter of a link.
        return (1, true);
    }
    if text[0].is_ascii() {
        return (1, is_ascii_separator(text[0]));
    }
    let valid = text[..text.len().min(4)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let Some(character) = valid.chars().next() else { return (1, true) };
    // Box drawing, typographic quotes, and spaces with no width.
    let is_mark = matches!(character, '─'..='╿' | '‘'..='‟' | '\u{200b}' | '\u{feff}');
    (character.len_utf8(), is_mark || character.is_whitespace())
}

/// The runs of characters between separators. A byte that is not UTF-8 counts as a separator.
pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = Span> + Clone {
    let skip = move |mut at: usize, separators: bool| {
        while at < text.len()
            && let (length, is_separator) = first_character(&text[at..])
            && is_separator == separators
        {
            at += length;
        }
        at
    };
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = skip(end, true);
        // Most tokens are grids, whose cells need no closer look.
        let cells = text[start..].iter().take_while(|&&byte| matches!(byte, b'0'..=b'9' | b'.'));
        end = skip(start + cells.count(), false);
        (start < end).then_some(start..end)
    })
}

/// Whether `text` is nothing but letters, digits and dots. This is far quicker than [`tokens`].
#[inline]
pub(crate) fn is_one_plain_word(text: &[u8]) -> bool {
    // With no early exit, the loop vectorises.
    let is_plain = |&byte: &u8| byte.is_ascii_alphanumeric() | (byte == b'.');
    !text.is_empty() && text.iter().fold(true, |all, byte| all & is_plain(byte))
}

/// The text of each of the [`tokens`].
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    tokens(text).map(|token| &text[token])
}

/// The cells between commas, semicolons or tabs, if there are just `count`. Some may be empty.
/// Each is trimmed of spaces and brackets, but keeps any quotes of its own.
pub(super) fn delimited_cells(text: &[u8], count: usize) -> Option<Vec<Span>> {
    b",;\t".iter().find_map(|&delimiter| cells_between(text, delimiter, count))
}

fn cells_between(text: &[u8], delimiter: u8, count: usize) -> Option<Vec<Span>> {
    if memchr::memchr_iter(delimiter, text).count() + 1 != count {
        return None;
    }
    let mut cells = Vec::with_capacity(count);
    let mut start = 0;
    for end in memchr::memchr_iter(delimiter, text).chain([text.len()]) {
        let cell = trimmed_cell(text, start..end);
        let has_two_tokens = tokens(&text[cell.clone()]).nth(1).is_some();
        if has_two_tokens {
            return None;
        }
        cells.push(cell);
        start = end + 1;
    }
    if is_one_short(text, delimiter, &cells) { None } else { Some(cells) }
}

fn trimmed_cell(text: &[u8], cell: Span) -> Span {
    let is_padding = |byte: &&u8| b" \t\r\n[]{}()".contains(byte);
    let trim = |cell: Span| {
        let start = cell.start + text[cell.clone()].iter().take_while(is_padding).count();
        start..cell.end - text[start..cell.end].iter().rev().take_while(is_padding).count()
    };
    let Span { start, end } = trim(cell.clone());
    // A quote with no partner in the first or the last cell encloses them all.
    let is_unpaired = || text[start..end].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    match text[start..end] {
        [b'"', ..] if cell.start == 0 && is_unpaired() => trim(start + 1..end),
        [.., b'"'] if cell.end == text.len() && is_unpaired() => trim(start..end - 1),
        _ => start..end,
    }
}

/// Whether the last of `cells` is only what follows a trailing delimiter, rather than a blank.
fn is_one_short(text: &[u8], delimiter: u8, cells: &[Span]) -> bool {
    let Some((last, others)) = cells.split_last() else { return false };
    if !last.is_empty() {
        return false;
    }
    let before = text[..memchr::memrchr(delimiter, text).unwrap_or(0)].trim_ascii_end();
    let is_past_bracket = matches!(before, [.., b']' | b'}' | b')']);
    let written_blanks = others.iter().filter(|&cell| matches!(text[cell.clone()], [b'0' | b'.']));
    // Past nine values, one 0 may be a symbol.
    let zeros_as_symbols = if cells.len() > 9 { 1 } else { 0 };
    let has_written_blanks = written_blanks.count() > zeros_as_symbols;
    // A grid that writes its blanks out would not leave just the last one empty.
    is_past_bracket || (has_written_blanks && !others.iter().any(Span::is_empty))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_is_not_split_at_a_byte_that_looks_like_a_space() {
        let words: Vec<_> = words("voilà\u{a0}Рим│x".as_bytes()).map(decode).collect();
        assert_eq!(words, ["voilà", "Рим", "x"]);
    }

    #[test]
    fn breaks_are_counted_as_lines_are_split() {
        for length in 0..9 {
            for pattern in 0..3_usize.pow(length) {
                let text: Vec<u8> =
                    (0..length).map(|at| b"a\r\n"[pattern / 3_usize.pow(at) % 3]).collect();
                let broken = lines(&text).filter(|(line, next)| line.end < *next).count();
                assert_eq!(count_breaks(&text), broken as u64, "{text:?}");
            }
        }
        assert_eq!(count_breaks(&b"a\r\n\r".repeat(1000)), 2000);
    }
}
