//! Telling counts and dates from the cells of a puzzle.

use super::decoder::SMALLEST_SIDE;
use super::text;

/// A count has at most so many digits, and a line at most so many counts.
const COUNT_DIGITS: usize = 10;
const MOST_COUNTS: usize = 8;

/// Whether `text` is a few counts, sizes such as `9x9`, decimals, times or dates.
pub(super) fn is_numbers(text: &[u8]) -> bool {
    let words = || text::words(text);
    let are_cells = words().count() >= SMALLEST_SIDE
        && words().all(|word| word.len() == 1)
        && words().any(|word| word == b"0");
    words().count() <= MOST_COUNTS && words().all(is_number) && !are_cells
}

fn is_number(word: &[u8]) -> bool {
    let has_digits =
        |part: &[u8], most| (1..=most).contains(&part.len()) && part.iter().all(u8::is_ascii_digit);
    match Vec::from_iter(word.split(|byte| b".xX*".contains(byte)))[..] {
        // A longer word with a leading zero is likelier to be cells.
        [count @ [b'0', ..]] => has_digits(count, 2) || is_date(word),
        [count] => has_digits(count, COUNT_DIGITS) || is_date(word),
        [before, after] => has_digits(before, 4) && has_digits(after, 6),
        _ => is_date(word),
    }
}

pub(super) fn is_date(word: &[u8]) -> bool {
    let shape =
        Vec::from_iter(word.iter().map(|&byte| if byte.is_ascii_digit() { b'd' } else { byte }));
    [&b"dd.dd.dddd"[..], b"dd-dd-dddd", b"dddd-dd-dd", b"dddd.dd.dd"].contains(&&shape[..])
        || shape.starts_with(b"dddd-dd-ddT")
}
