//! Guessing the symbols that grids are written in: `1-9A-Z`, letters only, or counted from 0.

use model::Symbols;

use crate::input::text;

/// From this many values on, `X` is one of the symbols, and so cannot be a blank.
const VALUES_WITH_X: usize = 33;

/// The symbols that most of `texts` are written in.
pub(super) fn guess(texts: &[&[u8]], cells: usize, values: usize) -> Symbols {
    let standard = Symbols::standard(values);
    if values <= 9 && !texts.iter().any(|text| text.iter().any(u8::is_ascii_alphabetic)) {
        return standard;
    }
    let grids = Vec::from_iter(texts.iter().map(|text| distinct_cells(text, cells)));
    let with_letters = count_with(&grids, is_letter);
    let with_lowercase = count_with(&grids, |cell| is_letter(cell) && cell[0].is_ascii_lowercase());
    let with_digits =
        count_with(&grids, |cell| cell.iter().any(|byte| matches!(byte, b'1'..=b'9')));

    let symbols = match (Symbols::letters(values), Symbols::from_zero(values)) {
        (Some(letters), _) if with_letters > 2 * with_digits => letters,
        (_, Some(from_zero)) if values > 9 && counts_from_zero(&grids, &standard, values) => {
            from_zero
        }
        _ => standard,
    };
    if 2 * with_lowercase > with_letters { symbols.to_lowercase() } else { symbols }
}

/// The distinct cells of a grid's text: its words if it has one for each cell, or else its bytes.
fn distinct_cells(text: &[u8], cells: usize) -> Vec<&[u8]> {
    let mut words = Vec::from_iter(text::words(text));
    if words.len() == cells {
        words.sort_unstable();
        words.dedup();
        return words;
    }
    let mut distinct = Vec::new();
    let mut is_seen = [false; 256];
    for cell in words.iter().flat_map(|word| word.chunks(1)) {
        let byte = usize::from(cell[0]);
        if !is_seen[byte] {
            is_seen[byte] = true;
            distinct.push(cell);
        }
    }
    distinct
}

/// How many of `grids` have a cell that passes `test`.
fn count_with(grids: &[Vec<&[u8]>], test: impl Fn(&[u8]) -> bool) -> usize {
    grids.iter().filter(|cells| cells.iter().any(|cell| test(cell))).count()
}

/// `x` is left out, since it is often a blank.
fn is_letter(cell: &[u8]) -> bool {
    matches!(cell, [letter] if letter.is_ascii_alphabetic() && !b"xX".contains(letter))
}

/// 0 is a value if a grid has it beside another kind of blank, and none has the largest value as
/// the `standard` symbols or a number would write it.
fn counts_from_zero(grids: &[Vec<&[u8]>], standard: &Symbols, values: usize) -> bool {
    let largest_number = values.to_string();
    let largest_symbol = standard.alphabet().last();
    let is_largest = |cell: &[u8]| {
        cell == largest_number.as_bytes()
            || matches!(cell, [symbol] if Some(&symbol.to_ascii_uppercase()) == largest_symbol)
    };
    let has_zero_and_blank = |cells: &Vec<&[u8]>| {
        let has = |forms: &[&[u8]]| cells.iter().any(|cell| forms.contains(cell));
        let has_blank = has(&[b".", b"..", b"-", b"-1", b"_", b"*", b"null"])
            || (values < VALUES_WITH_X && has(&[b"x", b"X"]));
        has(&[b"0", b"00"]) && has_blank
    };
    grids.iter().any(has_zero_and_blank) && count_with(grids, is_largest) == 0
}
