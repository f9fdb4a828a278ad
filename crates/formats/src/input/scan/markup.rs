//! Taking markup out of a line, so that its letters and digits are not read as words and cells.

use std::borrow::Cow;

const ESCAPE: u8 = 0x1b;
/// A tag with so many digits may have a grid in an attribute.
const SMALLEST_GRID: usize = 16;
const LONGEST_TAG: usize = 200;

/// `line` with a line break for markup that ends a row, and a colon for most other markup. A run of
/// cells may end at a colon, or go on.
pub(super) fn without(line: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr3(b'<', b'\\', ESCAPE, line).is_none() {
        return line.into();
    }
    let mut plain = Vec::with_capacity(line.len());
    let mut rest = line;
    while let [first, ..] = rest {
        let markup = match *first {
            b'<' => tag(rest),
            b'\\' => command(rest),
            ESCAPE => colour(rest),
            _ => None,
        };
        let (length, replacement) = markup.unwrap_or((1, &rest[..1]));
        plain.extend_from_slice(replacement);
        rest = &rest[length..];
    }
    plain.into()
}

/// The length of the markup at the start of a text, and what takes its place.
type Markup<'a> = Option<(usize, &'a [u8])>;

/// A tag of HTML or XML.
fn tag(text: &[u8]) -> Markup<'static> {
    let end = text.iter().take(LONGEST_TAG).position(|&byte| byte == b'>')?;
    let inside = &text[1..end];
    let name = leading_letters(inside.strip_prefix(b"/").unwrap_or(inside));
    let cells = inside.iter().filter(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
    if name.is_empty() || inside.contains(&b'<') || cells >= SMALLEST_GRID {
        return None;
    }
    let ends_row = inside == b"/tr" || name == b"br";
    Some((end + 1, if ends_row { b"\n" } else { b":" }))
}

/// A command of LaTeX, or an escape in a string of JSON.
fn command(text: &[u8]) -> Markup<'static> {
    match text[1..] {
        [b'\\', b'n', ..] => Some((3, b"\n")),
        [b'\\' | b'n', ..] => Some((2, b"\n")),
        [b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(u8::is_ascii_hexdigit) => Some((6, b":")),
        _ => Some((1 + leading_letters(&text[1..]).len(), b":")),
    }
}

/// A terminal's code for a colour or a style.
fn colour(text: &[u8]) -> Markup<'static> {
    let code = text[1..].strip_prefix(b"[")?;
    let last = code.iter().position(|&byte| !byte.is_ascii_digit() && byte != b';')?;
    Some((last + 3, b""))
}

fn leading_letters(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()]
}
