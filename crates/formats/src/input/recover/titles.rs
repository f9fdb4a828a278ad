//! Telling a title from what is left of a puzzle, on a line that holds no whole one.

use model::MAX_VALUES;

use crate::input::decoder::{BLANK_WORDS, Decoder, find_scientific, side_of};
use crate::input::text;
use crate::input::text::Span;

/// Beside words, this many cells are a puzzle cut short. Fewer could be anything.
const FEWEST_BESIDE_WORDS: usize = 9;
/// Above the data, so are this many on their own, unless they are a number.
const FEWEST_ALONE: usize = 4;
/// A run of more cells than this is no seed or time in a title, since 2^64 has so many digits.
const LONGEST_NUMBER: usize = 20;
/// A count has at most so many digits, and a line at most so many counts.
const COUNT_DIGITS: usize = 10;
const MOST_COUNTS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Place {
    AboveData,
    BetweenPuzzles,
}

pub(in crate::input) fn is_title(line: &[u8], decoder: &Decoder, place: Place) -> bool {
    let has_words = text::words(line).any(|token| is_word(token, decoder));
    let is_long_run = |word: &[u8]| {
        word.len() > LONGEST_NUMBER
            && word.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
            && word.iter().any(|byte| b"0.".contains(byte))
            && word.iter().filter(|byte| (b'1'..=b'9').contains(byte)).count() >= FEWEST_ALONE
    };
    let fewest = match (place, has_words) {
        _ if find_scientific(line).is_some() => return false,
        _ if is_rule(line) || is_counting(line) => return true,
        _ if has_empty_cells(line, decoder) => return false,
        (Place::AboveData, true) if text::words(line).any(is_long_run) => LONGEST_NUMBER,
        (Place::AboveData, true) => decoder.cells / 2,
        (Place::AboveData, false) => FEWEST_ALONE,
        (Place::BetweenPuzzles, true) => FEWEST_BESIDE_WORDS,
        (Place::BetweenPuzzles, false) => return text::words(line).next().is_some_and(is_date),
    };
    !pieces(line).into_iter().any(|piece| is_remains(&line[piece], decoder, fewest))
}

/// Whether `text` is at least `fewest` cells of a puzzle, or a whole one of another size.
pub(in crate::input) fn is_remains(text: &[u8], decoder: &Decoder, fewest: usize) -> bool {
    let words = text::words(text);
    let characters = || words.clone().flatten().copied();
    let is_cell = |&&byte: &&u8| byte.is_ascii_digit() || decoder.is_cell(byte);
    // A short word with anything else in it is a name, such as `c12`.
    let is_name =
        |word: &&[u8]| word.len() < FEWEST_BESIDE_WORDS && !word.iter().all(|byte| is_cell(&byte));
    let cells = words.clone().filter(|word| !is_name(word)).flatten().filter(is_cell).count();
    let has_clue = characters().any(|byte| byte.is_ascii_alphanumeric());
    let has_digit_or_dot = characters().any(|byte| byte.is_ascii_digit() || byte == b'.');
    let is_other_size = side_of(cells).is_some_and(|side| {
        characters().all(|byte| byte == b'.' || (b'0'..=b'0' + side.min(9) as u8).contains(&byte))
    });
    let is_whole =
        text.len() == decoder.cells && text.len() > MAX_VALUES && words.clone().count() == 1;
    let is_mostly_cells = 4 * cells >= 3 * characters().count();
    (is_whole && has_clue)
        || is_other_size
        || (cells >= fewest && is_mostly_cells && has_digit_or_dot && !is_numbers(text))
}

/// The stretches of a line that could each be a grid: a token, or a run of like tokens.
/// Runs come cut at the marks that tend to end a field, with and without commas, and whole.
pub(in crate::input) fn pieces(line: &[u8]) -> Vec<Span> {
    let tokens = Vec::from_iter(text::tokens(line));
    let kind = |token: &Span| match line[token.clone()] {
        [_] | [b'0'..=b'9' | b'-' | b'.', b'0'..=b'9' | b'.'] => 1,
        _ => token.len(),
    };
    let mut runs = Vec::new();
    for stops in [&b",;:|\t"[..], b";:|\t\"", b""] {
        // No row of a grid is longer than this, so a token that is stands alone.
        let continues = |a: &Span, b: &Span| {
            kind(a) == kind(b)
                && a.len() <= MAX_VALUES
                && !line[a.end..b.start].iter().any(|byte| stops.contains(byte))
        };
        // Digits end a run of `null`, unlike one of `-1`, so it is only a part of something longer.
        let is_blank =
            |token: &Span| kind(token) > 1 && BLANK_WORDS.contains(&&line[token.clone()]);
        let long =
            tokens.chunk_by(continues).filter(|run| run.len() > 1 && !run.iter().all(is_blank));
        runs.extend(long.map(|run| run[0].start..run[run.len() - 1].end));
    }
    runs.sort_by_key(|run| (run.start, run.end));
    runs.dedup();
    [tokens, runs].concat()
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

/// Whether it is a few counts, sizes such as `9x9`, decimals, times or dates.
pub(in crate::input) fn is_numbers(text: &[u8]) -> bool {
    let is_number = |word: &[u8]| {
        let has_digits = |part: &[u8], most| {
            (1..=most).contains(&part.len()) && part.iter().all(u8::is_ascii_digit)
        };
        match Vec::from_iter(word.split(|byte| b".xX*".contains(byte)))[..] {
            [count] => {
                has_digits(count, if count[0] == b'0' { 2 } else { COUNT_DIGITS }) || is_date(word)
            }
            [a, b] => has_digits(a, 4) && has_digits(b, 6),
            _ => is_date(word),
        }
    };
    let words = || text::words(text);
    let are_cells = words().count() >= FEWEST_ALONE
        && words().all(|word| word.len() == 1)
        && words().any(|word| word == b"0");
    words().count() <= MOST_COUNTS && words().all(is_number) && !are_cells
}

fn is_date(word: &[u8]) -> bool {
    let shape =
        Vec::from_iter(word.iter().map(|&byte| if byte.is_ascii_digit() { b'd' } else { byte }));
    [&b"dd.dd.dddd"[..], b"dd-dd-dddd", b"dddd-dd-dd", b"dddd.dd.dd"].contains(&&shape[..])
        || shape.starts_with(b"dddd-dd-ddT")
}
