//! Telling a title from what is left of a puzzle, on a line that holds no whole one.

use model::MAX_VALUES;

use super::pieces::pieces;
use crate::input::decoder::{Decoder, find_scientific, side_of};
use crate::input::numbers::{is_date, is_numbers};
use crate::input::text;

/// Beside words, this many cells are a puzzle cut short. Fewer could be anything.
const FEWEST_BESIDE_WORDS: usize = 9;
/// Above the data, this many cells on their own are a puzzle cut short, unless they are a number.
const FEWEST_ALONE: usize = 4;
/// A run of more cells than this is no seed or time in a title, since 2^64 has so many digits.
const LONGEST_NUMBER: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Place {
    AboveData,
    BetweenPuzzles,
}

pub(in crate::input) fn is_title(line: &[u8], decoder: &Decoder, place: Place) -> bool {
    if find_scientific(line).is_some() {
        return false;
    }
    if is_rule(line) || is_counting(line) {
        return true;
    }
    if has_empty_cells(line, decoder) {
        return false;
    }
    let has_words = text::words(line).any(|token| is_word(token, decoder));
    let fewest_cells = match place {
        Place::AboveData if !has_words => FEWEST_ALONE,
        Place::AboveData if text::words(line).any(is_long_run_of_cells) => LONGEST_NUMBER,
        Place::AboveData if text::words(line).any(is_start_of_puzzle) => FEWEST_BESIDE_WORDS,
        Place::AboveData => decoder.cells / 2,
        Place::BetweenPuzzles if has_words => FEWEST_BESIDE_WORDS,
        Place::BetweenPuzzles => return text::words(line).next().is_some_and(is_date),
    };
    !pieces(line).into_iter().any(|piece| is_remains(&line[piece], decoder, fewest_cells))
}

/// Whether `word` has clues and blanks, and is too long for a number.
fn is_long_run_of_cells(word: &[u8]) -> bool {
    word.len() > LONGEST_NUMBER
        && word.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
        && word.iter().any(|byte| b"0.".contains(byte))
        && word.iter().filter(|byte| (b'1'..=b'9').contains(byte)).count() >= FEWEST_ALONE
}

/// Whether `word` has clues, and more blanks than a number, a date or a version has dots and zeros.
fn is_start_of_puzzle(word: &[u8]) -> bool {
    let count = |bytes: &[u8]| word.iter().filter(|byte| bytes.contains(byte)).count();
    let clues = count(b"123456789");
    let has_dots_for_blanks =
        word.windows(2).any(|pair| pair == b"..") && clues + count(b".") == word.len();
    let has_zeros_for_blanks = word.len() > 12
        && clues + count(b"0") == word.len()
        && 2 * clues <= word.len()
        && clues >= FEWEST_ALONE;
    word.len() >= FEWEST_BESIDE_WORDS && clues > 1 && (has_dots_for_blanks || has_zeros_for_blanks)
}

/// Whether `text` is at least `fewest` cells of a puzzle, or a whole one of another size.
pub(in crate::input) fn is_remains(text: &[u8], decoder: &Decoder, fewest: usize) -> bool {
    let is_digit_or_dot = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    // Prose mostly ends here, before it is cut into words.
    if text.len() != decoder.cells && !text.iter().any(is_digit_or_dot) {
        return false;
    }
    let words = text::words(text);
    let characters = || words.clone().flatten().copied();
    let is_cell = |&&byte: &&u8| byte.is_ascii_digit() || decoder.is_cell(byte);
    // A short word with anything else in it is a name, such as `c12`.
    let is_name =
        |word: &&[u8]| word.len() < FEWEST_BESIDE_WORDS && !word.iter().all(|byte| is_cell(&byte));
    let cells = words.clone().filter(|word| !is_name(word)).flatten().filter(is_cell).count();
    let has_clue = characters().any(|byte| byte.is_ascii_alphanumeric());
    let has_digit_or_dot = characters().any(|byte| is_digit_or_dot(&byte));
    let is_other_size = side_of(cells).is_some_and(|side| {
        characters().all(|byte| byte == b'.' || (b'0'..=b'0' + side.min(9) as u8).contains(&byte))
    });
    let is_whole =
        text.len() == decoder.cells && text.len() > MAX_VALUES && words.clone().count() == 1;
    let is_mostly_cells = || 4 * cells >= 3 * characters().count();
    (is_whole && has_clue)
        || is_other_size
        || (cells >= fewest && is_mostly_cells() && has_digit_or_dot && !is_numbers(text))
}

fn is_word(token: &[u8], decoder: &Decoder) -> bool {
    let letters = || token.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    // In the largest grids every letter is a cell.
    let is_all_letters = decoder.values > 9 && letters().count() == token.len();
    letters().count() >= 2 && (is_all_letters || letters().any(|&byte| !decoder.is_cell(byte)))
}

/// Whether it is like `,,2,5,`: single cells, with empty ones before or between them.
fn has_empty_cells(line: &[u8], decoder: &Decoder) -> bool {
    let is_delimiter = |byte: &u8| b",;\t".contains(byte);
    let fields = || line.split(is_delimiter).map(<[u8]>::trim_ascii);
    fields().count() >= FEWEST_ALONE
        && fields().all(|field| field.len() <= 1 && field.iter().all(|&byte| decoder.is_cell(byte)))
        && fields().skip_while(|field| !field.is_empty()).any(|field| !field.is_empty())
}

fn is_rule(line: &[u8]) -> bool {
    line.len() >= 3 && text::words(line).flatten().all(|byte| b"-_*~<>".contains(byte))
}

/// Whether it numbers columns: `0,1,2,...`.
fn is_counting(line: &[u8]) -> bool {
    const FEWEST: usize = 12;
    let numbers = || text::words(line).filter_map(|word| text::decode(word).parse::<usize>().ok());
    let counts_from = |first| numbers().zip(first..).take(FEWEST).filter(|(a, b)| a == b).count();
    counts_from(0) == FEWEST || counts_from(1) == FEWEST
}
