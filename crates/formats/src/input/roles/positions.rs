//! Fields that refer to cells or digits, and so are wrong once the puzzle is rearranged.

use std::collections::BTreeMap;

use model::{Layout, Symbols};

use super::words::{self, is_among, whole_number};
use crate::records::real;

/// The groups of columns whose names refer to cells or digits. `None` is a column that cannot.
pub(super) fn families(names: &[Option<&str>], cells: usize, values: usize) -> Vec<Vec<usize>> {
    let mut families = Vec::new();
    let mut by_stem: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let mut coordinates: BTreeMap<Vec<String>, [Option<usize>; 2]> = BTreeMap::new();
    for (column, name) in names.iter().enumerate() {
        let Some(name) = name else { continue };
        if names_a_cell_or_digit(name, cells) {
            families.push(vec![column]);
        }
        if let Some((axis, other_words)) = coordinate(name) {
            coordinates.entry(other_words).or_default()[axis as usize] = Some(column);
        }
        if name.contains(|character: char| character.is_ascii_digit()) {
            by_stem.entry(stem(name)).or_default().push(column);
        }
    }
    for pair in coordinates.into_values() {
        if let [Some(row), Some(column)] = pair {
            families.push(vec![row, column]);
        }
    }
    for (stem, columns) in by_stem {
        let is_by_line = stem.split(' ').any(|word| is_among(word, "row col box digit count"));
        if columns.len() >= cells || (columns.len() == values && is_by_line) {
            families.push(columns);
        }
    }
    families
}

/// What the names of a numbered series share. For `A1` to `I9`, that is nothing.
fn stem(name: &str) -> String {
    let stem = words::of_name(name).join(" ");
    if stem.len() == 1 { String::new() } else { stem }
}

#[derive(Clone, Copy)]
enum Axis {
    Row,
    Column,
}

/// For a name such as `hint_row`: its axis, and the words that its partner must share.
fn coordinate(name: &str) -> Option<(Axis, Vec<String>)> {
    let mut words = words::of_name(name);
    if words.iter().any(|word| is_among(word, "n num count box block")) {
        return None;
    }
    let at = words.iter().position(|word| is_among(word, "row r col column c"))?;
    let axis = if words.remove(at).starts_with('r') { Axis::Row } else { Axis::Column };
    Some((axis, words))
}

/// Whether `name` is such as `next_cell`, `digit`, `r1c2`, or `placed.40` in a map by cell.
fn names_a_cell_or_digit(name: &str, cells: usize) -> bool {
    let own = words::last_part(name);
    if own != name && whole_number(own.as_bytes()).is_some_and(|number| number <= cells) {
        return true;
    }
    let mut words = words::of_name(own);
    words.retain(|word| !is_among(word, "index idx id"));
    let is_count = words.iter().any(|word| is_among(word, "n num per"));
    let ends_so = words.last().is_some_and(|word| is_among(word, "cell digit move placement"));
    (ends_so && !is_count) || words::of_value(own.as_bytes()).any(is_cell_name)
}

/// Whether the field `name` holds a picture, and not the name of one.
pub(in crate::input) fn is_picture(name: &str, value: &[u8]) -> bool {
    const LONGEST_PATH: usize = 255;
    let names_one = |word: &String| is_among(word, "image img picture photo png jpg svg");
    value.len() > LONGEST_PATH && words::of_name(name).iter().any(names_one)
}

/// Whether `value` refers to cells or digits of a puzzle with this layout.
#[inline]
pub(in crate::input) fn refers_to_cells(value: &[u8], layout: &Layout, symbols: &Symbols) -> bool {
    names_cells(value, layout.values())
        || is_list_of_small_numbers(value, layout)
        || (value.len() >= layout.cells() && items(value, symbols) >= layout.cells())
}

/// Whether `text` has `r3c1`, `row 3`, `"col": 1` or `C1=8` in it.
fn names_cells(text: &[u8], side: usize) -> bool {
    let is_line = |word: &[u8]| whole_number(word).is_some_and(|number| number <= side);
    let mut previous: &[u8] = b"";
    for word in words::of_value(text) {
        if is_cell_name(word) || (is_line(word) && is_among(previous, "row col column r c")) {
            return true;
        }
        previous = word;
    }
    let is_placement =
        |part: &[u8]| matches!(part, [b'A'..=b'J' | b'a'..=b'j', b'1'..=b'9', b'=', b'1'..=b'9']);
    text.contains(&b'=') && text.split(|byte| b" ,;\"[]".contains(byte)).any(is_placement)
}

/// Whether `word` is such as `r3c1`, or `r12c3` for two cells.
fn is_cell_name(word: &[u8]) -> bool {
    let [b'r' | b'R', rest @ ..] = word else { return false };
    let mut parts = rest.split(|byte| b"cC".contains(byte)).map(whole_number);
    matches!((parts.next(), parts.next(), parts.next()), (Some(Some(_)), Some(Some(_)), None))
}

/// Whether `text` is a list, such as `[[0, 2, 5]]` or `12 40 7`, of numbers that could each be a cell.
fn is_list_of_small_numbers(text: &[u8], layout: &Layout) -> bool {
    let is_bracketed = matches!(text, [b'[' | b'(', ..]);
    let mut numbers = Vec::new();
    for item in text.split(|byte| b"[](){} ,;|:=".contains(byte)) {
        match item {
            // A key of an object, or padding.
            [] | [b'"', .., b'"'] | b"-1" | b"null" => {}
            // As in `1,000,000` and `12:05:00`.
            [b'0', _, ..] => return false,
            _ => match whole_number(item) {
                Some(number) if number <= layout.cells() => numbers.push(number),
                _ => return false,
            },
        }
    }
    let is_size = numbers == [layout.values(); 2];
    let is_time =
        !is_bracketed && text.contains(&b':') && !text.iter().any(|byte| b" ,;|".contains(byte));
    // Two bare numbers may be one with a decimal comma.
    let fewest = if is_bracketed { 1 } else { 3 };
    numbers.len() >= fewest && !is_size && !is_time
}

/// How many numbers, booleans and nulls `text` holds. A run of symbols and blanks counts one for each.
fn items(text: &[u8], symbols: &Symbols) -> usize {
    let words = text.split(|byte| !(byte.is_ascii_alphanumeric() || b".-+".contains(byte)));
    let count = |word: &[u8]| match word {
        _ if is_run_of_cells(word, symbols) => word.len(),
        b"true" | b"false" | b"True" | b"False" | b"null" | b"." => 1,
        _ => usize::from(real(word).is_some()),
    };
    words.map(count).sum()
}

/// Whether `word` is many symbols and blanks. With just one `.`, it is more likely a long decimal.
fn is_run_of_cells(word: &[u8], symbols: &Symbols) -> bool {
    const SHORTEST: usize = 16;
    let is_cell = |byte: &u8| symbols.alphabet().contains(byte) || b"0.-".contains(byte);
    word.len() >= SHORTEST
        && word.iter().all(is_cell)
        && word.iter().filter(|&&byte| byte == b'.').count() != 1
}
