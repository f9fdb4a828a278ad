//! HoDoKu's library lines: `:technique:candidates:puzzle:deleted candidates:...`.

use crate::corpus::row::{Field, Row};
use crate::corpus::text::{self, Span};

pub(in crate::corpus) fn is_line(line: &[u8]) -> bool {
    matches!(line, [b':', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b':' | b'-', ..])
}

/// The puzzle with its deleted candidates, as clues if there are none and else as pencilmarks.
pub(super) fn puzzle(line: Span, row: &mut Row<'_>) -> Option<Field> {
    let text = Some(&row.text[line.clone()]).filter(|text| is_line(text))?;
    let colons = Vec::from_iter(memchr::memchr_iter(b':', text).chain([text.len()]));
    let (start, middle) = (colons.get(2)? + 1, *colons.get(3)?);
    let end = colons.get(4).copied().unwrap_or(middle);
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
