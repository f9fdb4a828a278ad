//! HoDoKu's library lines: `:technique:candidates:puzzle:deleted candidates:...`.

use crate::input::row::{Field, Row};
use crate::input::text;
use crate::input::text::Span;

pub(crate) fn is_line(line: &[u8]) -> bool {
    fields_before(line).is_some()
}

/// A line may also be just the puzzle and the deleted candidates.
fn fields_before(line: &[u8]) -> Option<usize> {
    if line.starts_with(b":") {
        let digits = line.iter().skip(1).take_while(|byte| byte.is_ascii_digit()).count();
        return (matches!(digits, 4 | 5) && matches!(line.get(digits + 1), Some(b':' | b'-')))
            .then_some(3);
    }
    let cells = &line[..memchr::memchr(b':', line).unwrap_or(line.len())];
    let placed = memchr::memchr(b'+', cells).map(|_| memchr::memchr_iter(b'+', cells).count())?;
    (cells.len() == 81 + placed && cells.iter().all(|byte| b"0123456789.+".contains(byte)))
        .then_some(0)
}

/// The puzzle with its deleted candidates, as clues if there are none and else as pencilmarks.
pub(super) fn puzzle(line: Span, row: &mut Row<'_>) -> Option<Field> {
    let text = &row.text[line.clone()];
    let before = fields_before(text)?;
    let colons = Vec::from_iter(memchr::memchr_iter(b':', text).chain([text.len()]));
    let (start, middle) =
        (if before == 0 { 0 } else { colons.get(before - 1)? + 1 }, *colons.get(before)?);
    let end = colons.get(before + 1).copied().unwrap_or(middle);
    // A `+` marks a digit that was placed and not given, which makes no difference here.
    let mut cells =
        Vec::from_iter(text[start..middle].iter().copied().filter(|&byte| byte != b'+'));
    let deletions = text::words(&text[middle..end]);
    if cells.len() == 81 && deletions.clone().next().is_some() {
        let mark = |cell: u8| {
            (b'1'..=b'9').map(move |digit| match cell {
                b'.' | b'0' => digit,
                b'1'..=b'9' if cell != digit => b'.',
                _ => cell,
            })
        };
        cells = cells.into_iter().flat_map(mark).collect();
        for deletion in deletions {
            let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *deletion else {
                let deletion = text::decode(deletion);
                row.fault =
                    Some(format!("{deletion:?} is not a digit, a row and a column to delete"));
                continue;
            };
            cells[[row, column, digit]
                .iter()
                .fold(0, |at, part| 9 * at + usize::from(part - b'1'))] = b'.';
        }
    }
    Some(row.copy(line.start + start..line.start + end, |copy| copy.extend(cells)))
}
