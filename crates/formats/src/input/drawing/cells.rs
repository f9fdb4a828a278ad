//! The cells of one line of a drawing.

use model::Symbols;

use super::style::Style;
use crate::input::decoder::BLANK_WORDS;
use crate::input::text;

/// Splits `line` into `cells`, with its margins if it has them. An empty cell becomes a dot.
pub(super) fn split<'a>(line: &'a [u8], style: &Style, cells: &mut Vec<&'a [u8]>) {
    cells.clear();
    cells.extend(tokens(line));
    let delimited = |count: usize| {
        if cells.len() >= count {
            return None;
        }
        text::delimited_cells(line, count)
    };
    if let Some(spans) = delimited(style.width()).or_else(|| delimited(style.side)) {
        cells.clear();
        cells.extend(spans.into_iter().map(|span| text::words(&line[span]).next().unwrap_or(b"")));
    } else if !are_single_cells(cells, style) {
        cells.clear();
        cells.extend(tokens(line).flat_map(characters));
    }
    if cells.len() < style.side
        && let Some(found) = between_walls(line, style.side)
    {
        *cells = found;
    }
    for cell in cells {
        if cell.is_empty() || *cell == "·".as_bytes() {
            *cell = b".";
        }
    }
}

/// The words of `line`. Some programs draw walls with `!`, and put clues in angle brackets.
fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let parts = text::words(line).flat_map(|word| word.split(|byte| b"!<>".contains(byte)));
    parts.filter(|token| !token.is_empty())
}

fn characters(token: &[u8]) -> impl Iterator<Item = &[u8]> {
    // The later bytes of a UTF-8 character are 10xxxxxx.
    token.chunk_by(|before, byte| !before.is_ascii() && byte >> 6 == 0b10)
}

/// Whether each of `tokens` is one cell, rather than a run of cells side by side.
fn are_single_cells(tokens: &[&[u8]], style: &Style) -> bool {
    let count = tokens.len();
    let side = style.side;
    let is_cell = |token: &&[u8]| {
        token.len() <= 2
            || (count >= side && (token.ends_with(b".0") || BLANK_WORDS.contains(token)))
    };
    let are_values = tokens.iter().all(is_cell) && 4 * count > 3 * side;
    let are_candidates = (side..=style.width()).contains(&count)
        && tokens.iter().filter(|token| is_marks(token)).count() >= side;
    are_values || are_candidates
}

/// The cells of a row whose blanks are spaces: `|5|3| |`, `| 5 3   |   7   |` or `|53 | 7 |`.
fn between_walls(line: &[u8], side: usize) -> Option<Vec<&[u8]>> {
    let inside = line.trim_ascii().strip_prefix(b"|")?.strip_suffix(b"|")?;
    let rooms = Vec::from_iter(inside.split(|&byte| byte == b'|'));
    if rooms.len() == side {
        return Some(rooms.into_iter().map(<[u8]>::trim_ascii).collect());
    }
    let is_packed = |room: &&[u8]| room.len() * rooms.len() == side;
    let is_spaced = |room: &&[u8]| {
        room.len() / 2 * rooms.len() == side && room.iter().step_by(2).all(|&byte| byte == b' ')
    };
    let cell_bytes = if rooms.iter().all(is_packed) {
        1
    } else if rooms.iter().all(is_spaced) {
        2
    } else {
        return None;
    };
    let cells = rooms.iter().flat_map(|room| room.chunks_exact(cell_bytes));
    Some(cells.map(<[u8]>::trim_ascii).collect())
}

/// Whether `cell` lists candidates: digits from 1, rising.
pub(super) fn is_marks(cell: &[u8]) -> bool {
    cell.iter().all(|byte| (b'1'..=b'9').contains(byte)) && cell.is_sorted_by(|a, b| a < b)
}

/// Whether a word of the line was split into `cells`, so that a value touches the next cell.
pub(super) fn is_packed(cells: &[&[u8]]) -> bool {
    cells.array_windows().any(|[cell, next]| {
        cell.iter().all(u8::is_ascii_alphanumeric) && cell.as_ptr_range().end == next.as_ptr()
    })
}

/// A number that cells of equal value share. It is 0 for a blank or for candidates.
#[inline]
pub(super) fn code(cell: &[u8]) -> u8 {
    let is_blank =
        || cell.iter().all(|byte| Symbols::BLANKS.contains(byte)) || BLANK_WORDS.contains(&cell);
    match *cell {
        [byte @ (b'.' | b'0'..=b'9')] => byte.saturating_sub(b'0'),
        _ if is_blank() => 0,
        // Zero as a real number, and three or more candidates.
        [b'0', b'.', ..] | [_, b'1'..=b'9', b'1'..=b'9', ..] => 0,
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => (tens - b'0') * 10 + (ones - b'0'),
        [ones @ b'0'..=b'9', ..] => ones - b'0',
        _ => cell[0] % 128,
    }
}
