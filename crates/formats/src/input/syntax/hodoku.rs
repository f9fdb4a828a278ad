//! HoDoKu's library lines: `:technique:candidates:puzzle:deleted candidates:...`.

use crate::input::row::{Field, Row};
use crate::input::text::{self, Span};

pub(crate) fn is_line(line: &[u8]) -> bool {
    fields_before_puzzle(line).is_some()
}

/// A line may also be just the puzzle and the deleted candidates.
fn fields_before_puzzle(line: &[u8]) -> Option<usize> {
    if let Some(code) = line.strip_prefix(b":") {
        let digits = code.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_technique = matches!(digits, 4 | 5) && matches!(code.get(digits), Some(b':' | b'-'));
        return is_technique.then_some(3);
    }
    let cells = &line[..memchr::memchr(b':', line).unwrap_or(line.len())];
    // Nearly every other line is ruled out here, which is quicker than counting.
    memchr::memchr(b'+', cells)?;
    let placed = memchr::memchr_iter(b'+', cells).count();
    let is_puzzle =
        cells.len() == 81 + placed && cells.iter().all(|byte| b"0123456789.+".contains(byte));
    is_puzzle.then_some(0)
}

/// The puzzle with its deleted candidates, as clues if there are none and else as pencilmarks.
pub(super) fn puzzle(line: Span, row: &mut Row<'_>) -> Option<Field> {
    let text = &row.text[line.clone()];
    let before = fields_before_puzzle(text)?;
    let field_ends = Vec::from_iter(memchr::memchr_iter(b':', text).chain([text.len()]));
    let cells_end = *field_ends.get(before)?;
    let start = if before == 0 { 0 } else { field_ends[before - 1] + 1 };
    let end = field_ends.get(before + 1).copied().unwrap_or(cells_end);

    // A `+` marks a digit that was placed and not given, which makes no difference here.
    let mut cells = text[start..cells_end].to_vec();
    cells.retain(|&byte| byte != b'+');
    let mut deletions = text::words(&text[cells_end..end]).peekable();
    if cells.len() == 81 && deletions.peek().is_some() {
        cells = cells.into_iter().flat_map(pencilmarks).collect();
        for deletion in deletions {
            match place_of_mark(deletion) {
                Some(place) => cells[place] = b'.',
                None => {
                    let deletion = text::decode(deletion);
                    row.fault =
                        Some(format!("{deletion:?} is not a digit, a row and a column to delete"));
                }
            }
        }
    }
    Some(row.copy(line.start + start..line.start + end, |copy| copy.extend(cells)))
}

/// The nine marks of a cell. A stray character is repeated, for the decoder to report.
fn pencilmarks(cell: u8) -> impl Iterator<Item = u8> {
    (b'1'..=b'9').map(move |digit| match cell {
        b'.' | b'0' => digit,
        b'1'..=b'9' if cell != digit => b'.',
        _ => cell,
    })
}

/// Where a candidate, given as a digit, a row and a column, stands among a puzzle's pencilmarks.
fn place_of_mark(candidate: &[u8]) -> Option<usize> {
    let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *candidate else {
        return None;
    };
    let index = |number: u8| usize::from(number - b'1');
    Some(81 * index(row) + 9 * index(column) + index(digit))
}
