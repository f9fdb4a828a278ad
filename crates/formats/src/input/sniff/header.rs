//! For text with a record on each line: where the data begins, and what names its columns.

use super::columns::is_puzzle_name;
use super::sample::{Record, Sample};
use crate::input::decoder::Decoder;
use crate::input::options::ReadOptions;
use crate::input::recover::titles;
use crate::input::recover::titles::Place;
use crate::input::text;

/// The first record that holds a puzzle, whole or damaged.
pub(super) fn first_data(sample: &Sample, head: &[u8], decoder: &Decoder) -> Option<usize> {
    sample.records.iter().position(|record| {
        record.texts().any(|text| text.as_size((decoder.cells, decoder.values)).is_some())
            || !titles::is_title(&head[record.frame.body.clone()], decoder, Place::AboveData)
    })
}

/// The row above the data that names the columns: it is about as wide, and has words, not numbers.
pub(super) fn header_row(
    table: &Sample,
    first_data: Option<usize>,
    delimiter: u8,
    options: &ReadOptions,
) -> Option<usize> {
    let above = &table.records[..first_data.unwrap_or(table.records.len())];
    let filled = |row: &Record| {
        row.columns.iter().filter(|text| !text.bytes.trim_ascii().is_empty()).count()
    };
    let names_a_puzzle = |row: &Record| {
        row.columns.iter().map(|text| text::decode(text.bytes.trim_ascii())).any(|name| {
            // Alone on its line, a capital makes it a title such as "Sudoku".
            let is_known = is_puzzle_name(&name)
                && (row.columns.len() > 1 || name.starts_with(char::is_lowercase));
            is_known
                || options.puzzle_column.iter().chain(&options.keep).any(|wanted| {
                    wanted.eq_ignore_ascii_case(&name) && wanted.parse::<usize>().is_err()
                })
        })
    };
    // Above each puzzle of a list may stand a title with a comma in it.
    let (puzzles, others): (Vec<&Record>, Vec<_>) = table.records[above.len()..]
        .iter()
        .partition(|row| row.texts().any(|text| text.reading.is_some()));
    let is_list = puzzles.iter().all(|row| row.columns.len() == 1);
    let fits = |row: &Record| {
        if is_list
            && !puzzles.is_empty()
            && row.columns.len() > 1
            && (!names_a_puzzle(row) || 2 * others.len() >= puzzles.len())
        {
            return false;
        }
        let Some(data) = first_data.map(|first| &table.records[first]) else {
            return names_a_puzzle(row);
        };
        if !table.groups.columns.is_empty() {
            return row.columns.len() == data.columns.len();
        }
        let is_word = |text: &[u8]| {
            text.is_empty()
                || text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
        };
        let is_as_wide = filled(row) + 1 >= filled(data) && filled(row) >= filled(data).min(2);
        let has_words = names_a_puzzle(row)
            || (row.columns.len() > 1 && row.columns.iter().all(|text| is_word(&text.bytes)));
        is_as_wide && has_words && (delimiter != b' ' || row.columns.len() == data.columns.len())
    };
    // A short damaged row under the header could pass for one, so a known name goes first.
    let known = above.iter().position(|row| fits(row) && names_a_puzzle(row));
    known.or_else(|| above.iter().rposition(fits))
}

pub(super) fn names(table: &Sample, header: usize, first_data: Option<usize>) -> Vec<String> {
    let columns = &table.records[header].columns;
    let columns = &columns[..columns.len() - table.groups.columns.len()];
    let mut names =
        Vec::from_iter(columns.iter().map(|text| text::decode(&text.bytes).trim().to_owned()));
    // R writes no name above its row numbers.
    let has_row_number = |data: &Record| {
        data.columns.len() == names.len() + 1
            && table.groups.columns.is_empty()
            && titles::is_numbers(&data.columns[0].bytes)
            && !data.columns[names.len()].bytes.is_empty()
    };
    if first_data.is_some_and(|first| has_row_number(&table.records[first])) {
        names.insert(0, String::new());
    }
    names
}
