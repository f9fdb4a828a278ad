//! The numbers or letters that label the rows and columns of a drawing.

use crate::input::decoder::SMALLEST_SIDE;
use crate::input::text;

/// For rows and columns, and what R puts before a column's number.
const LABEL_PREFIXES: [char; 6] = ['r', 'R', 'c', 'C', 'V', 'X'];

/// The first line of `head` that could label the columns of grids with this side.
pub(in crate::input) fn label_line(head: &[u8], side: usize) -> Option<Vec<u8>> {
    if side < SMALLEST_SIDE {
        return None;
    }
    let is_labels = |line: &&[u8]| {
        let words = || text::words(line);
        let characters = || words().flat_map(|word| word.chunks(1));
        (words().count() == side && are_labels(words()))
            || (characters().count() == side && are_labels(characters()))
    };
    let mut lines = text::lines(head).map(|(line, _)| head[line].trim_ascii_end());
    lines.find(is_labels).map(<[u8]>::to_vec)
}

/// Whether `cells` count up from 0 or 1.
pub(super) fn are_labels<'a>(cells: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let is_in_place = |(cell, number): (&[u8], usize)| {
        // Letters often skip I, which looks like 1.
        let may_have_skipped = number >= 9 && cell.iter().all(u8::is_ascii_alphabetic);
        is_label(cell, number) || (may_have_skipped && is_label(cell, number + 1))
    };
    (0..=1).any(|first| cells.clone().zip(first..).all(is_in_place))
}

/// Whether `cell` is the number `number`, or its letter, where A is either 1 or 10.
fn is_label(cell: &[u8], number: usize) -> bool {
    let spells = |letter: u8| matches!(cell, [own] if own.eq_ignore_ascii_case(&letter));
    text::decode(cell).trim_start_matches(LABEL_PREFIXES).parse() == Ok(number)
        || ((1..=26).contains(&number) && spells(b'A' + number as u8 - 1))
        || ((10..=35).contains(&number) && spells(b'A' + number as u8 - 10))
}
