//! Lines and tokens. A line ends at LF, CRLF or a lone CR.

use std::ops::Range;

pub(super) type Span = Range<usize>;

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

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
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = (Span, usize)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        (start < text.len()).then(|| {
            let end;
            (end, next) = line_end(text, start);
            (start..end, next)
        })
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

pub(super) fn count_breaks(text: &[u8]) -> u64 {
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
pub(super) fn is_ignored(line: &[u8]) -> bool {
    !line.first().is_some_and(|&first| first.is_ascii_alphanumeric() || first == b'.')
        && (is_comment(line) || tokens(line).next().is_none())
}

pub(super) fn is_comment(line: &[u8]) -> bool {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
    let starts: [&[u8]; 4] = [b"#", b"//", b"```", b"~~~"];
    // A first field such as `#12` is an id.
    let digits = line.iter().skip(1).take_while(|byte| byte.is_ascii_digit()).count();
    let is_id = digits > 0 && matches!(line.get(1 + digits), Some(b',' | b';' | b'\t'));
    starts.iter().any(|start| line.starts_with(start)) && !is_id
}

/// A line without a comment at its end.
pub(super) fn without_comment(line: &[u8]) -> &[u8] {
    let start = (0..line.len()).find(|&at| line[at] == b'#' || line[at..].starts_with(b"//"));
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

/// The length of the separator that `text` starts with, or 0.
#[inline]
fn separator_length(text: &[u8]) -> usize {
    match *text {
        [byte, ..] if byte.is_ascii() => is_ascii_separator(byte).into(),
        // A no-break space, in UTF-8 and in Latin-1.
        [0xc2, 0xa0, ..] => 2,
        [0xa0, ..] => 1,
        // Box drawing; wide and zero-width spaces and curly quotes; a byte-order mark.
        [0xe2, 0x94 | 0x95, _, ..]
        | [0xe2, 0x80, 0x80..=0x8b | 0x98..=0x9f | 0xaf, ..]
        | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

/// The runs of characters between separators.
pub(super) fn tokens(text: &[u8]) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let length @ 1.. = separator_length(&text[at..]) {
            at += length;
        }
        let start = at;
        while at < text.len() && separator_length(&text[at..]) == 0 {
            at += 1;
        }
        (start < at).then_some(start..at)
    })
}

/// The cells of a line in which a spreadsheet left the blanks empty, if it has just `count`.
pub(super) fn cells_with_gaps(line: &[u8], count: usize) -> Option<Vec<&[u8]>> {
    b",;\t".iter().find_map(|&delimiter| {
        let cell = |field| match tokens(field).collect::<Vec<_>>()[..] {
            [] => Some(&b"."[..]),
            [ref token] => Some(&field[token.clone()]),
            _ => None,
        };
        let fields = || line.split(move |&byte| byte == delimiter);
        (fields().count() == count).then(|| fields().map(cell).collect())?
    })
}

/// Text that is UTF-8 or, failing that, Latin-1 as Windows extends it.
pub(super) fn to_string(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
