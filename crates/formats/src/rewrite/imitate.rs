//! Writing a new grid the way that an old one was written.

use model::{Grid, Puzzle, Symbols};

use crate::input::decoder::Decoder;
use crate::input::text::{self, Span};
use crate::records::Rewriting;

/// `new`, written like `old`: cell for cell if that has its cells apart, and otherwise as one line.
pub(super) fn written_like(
    old: &[u8],
    new: &Puzzle,
    symbols: &Symbols,
    rewriting: Rewriting,
) -> Vec<u8> {
    let token = only_token(old);
    if token.is_none()
        && let Some(text) = cell_for_cell(old, new, symbols)
    {
        return text;
    }
    let line = with_blank_of(old, symbols).as_ref().unwrap_or(symbols).puzzle_text(new);
    let is_json = rewriting == Rewriting::Json;
    match token {
        // A bare JSON number must become a string, since the new grid may start with a blank.
        Some(token) if !is_json || token.start > 0 => {
            [&old[..token.start], line.as_bytes(), &old[token.end..]].concat()
        }
        _ if is_json || old.starts_with(b"\"") => format!("\"{line}\"").into_bytes(),
        _ => line.into_bytes(),
    }
}

/// Where the token of `text` is, if it has just one.
fn only_token(text: &[u8]) -> Option<Span> {
    if text::is_one_plain_word(text) {
        return Some(0..text.len());
    }
    let mut tokens = text::tokens(text);
    match (tokens.next(), tokens.next()) {
        (Some(token), None) => Some(token),
        _ => None,
    }
}

/// `symbols` with the blank that `old` uses, if it has one.
fn with_blank_of(old: &[u8], symbols: &Symbols) -> Option<Symbols> {
    let mut blanks = Symbols::BLANKS.iter().filter(|&&blank| memchr::memchr(blank, old).is_some());
    blanks.find_map(|&blank| symbols.with_blank(blank.into()).ok())
}

/// `old` with each cell replaced, and all that stands between the cells kept. `None` if `old` is no
/// grid, or `new` has pencilmarks.
fn cell_for_cell(old: &[u8], new: &Puzzle, symbols: &Symbols) -> Option<Vec<u8>> {
    if new.has_pencilmarks() {
        return None;
    }
    let layout = new.layout();
    let decoder = Decoder::new(layout.cells(), layout.values(), symbols.clone()).ok()?;
    let cells = decoder.cell_spans(old).ok()?;
    let style = CellStyle::of(old, &cells, &decoder.grid(old).ok()?);

    let mut out = Vec::new();
    let mut copied = 0;
    for (cell, &value) in cells.iter().zip(new.clues().values()) {
        out.extend_from_slice(&old[copied..cell.start]);
        style.write(value, &decoder, &mut out);
        copied = cell.end;
    }
    out.extend_from_slice(&old[copied..]);
    Some(out)
}

/// How a grid writes each cell.
struct CellStyle<'a> {
    blank: &'a [u8],
    /// What goes around a value, such as quotes or `.0`.
    prefix: &'a [u8],
    suffix: &'a [u8],
    spelling: Spelling,
}

enum Spelling {
    Symbols,
    /// Padded with zeros to this many digits.
    Numbers(usize),
}

impl<'a> CellStyle<'a> {
    /// The style of `text`, which has the values of `grid` at `cells`.
    fn of(text: &'a [u8], cells: &[Span], grid: &Grid) -> Self {
        let written = || cells.iter().map(|cell| &text[cell.clone()]).zip(grid.values());
        let clues = || written().filter(|(_, value)| **value != 0).map(|(cell, _)| cell);
        let blank = written().find(|(_, value)| **value == 0).map_or(&b"0"[..], |(cell, _)| cell);

        // The first clue shows what goes around a value.
        let example = clues().next().unwrap_or(b"1");
        let token = text::tokens(example).next().unwrap_or(0..0);
        let length = example[token.clone()].iter().take_while(|&&byte| byte != b'.').count();

        let are_side_by_side = cells.windows(2).any(|pair| pair[0].end == pair[1].start);
        let spelling = if are_side_by_side || clues().flatten().any(u8::is_ascii_alphabetic) {
            Spelling::Symbols
        } else if clues().any(|clue| matches!(clue, [b'0', b'0'..=b'9'])) {
            Spelling::Numbers(2)
        } else {
            Spelling::Numbers(1)
        };
        Self {
            blank,
            prefix: &example[..token.start],
            suffix: &example[token.start + length..],
            spelling,
        }
    }

    fn write(&self, value: u8, decoder: &Decoder, out: &mut Vec<u8>) {
        if value == 0 {
            out.extend_from_slice(self.blank);
            return;
        }
        let text = match self.spelling {
            Spelling::Symbols => decoder.symbols.value_text(value),
            Spelling::Numbers(digits) => {
                format!("{:0digits$}", value - u8::from(decoder.from_zero))
            }
        };
        out.extend_from_slice(self.prefix);
        out.extend_from_slice(text.as_bytes());
        out.extend_from_slice(self.suffix);
    }
}
