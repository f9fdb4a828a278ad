//! For text with a record on each line: where the data begins, and what names its columns.

use model::Result;

use super::columns::is_puzzle_name;
use super::context::Context;
use super::proposal::Hints;
use super::sample::{Record, Sample, Text};
use super::size::CLASSIC;
use crate::input::numbers::is_numbers;
use crate::input::options::ReadOptions;
use crate::input::recover::titles::{self, Place};
use crate::input::text;

/// Removes the titles above the data from `lines`.
pub(in crate::input) fn skip_titles(lines: &mut Sample, context: Context<'_>) -> Result<Hints> {
    let first_data = first_data(lines, context)?;
    Ok(skip_to(first_data, lines, context))
}

/// Removes the titles and any header from `table`, whose columns then have that header's names.
pub(in crate::input) fn skip_header(
    table: &mut Sample,
    delimiter: u8,
    context: Context<'_>,
) -> Result<Hints> {
    let first_data = first_data(table, context)?;
    let search = HeaderSearch::new(table, first_data, delimiter, context.options);
    let Some(row) = search.header_row() else {
        return Ok(skip_to(first_data, table, context));
    };
    table.names = search.names(&table.records[row]);
    let header = table.records[row].frame.clone();
    table.records.drain(..=row);
    Ok(Hints { data_start: header.next, header: Some(header), ..Hints::default() })
}

fn skip_to(first_data: Option<usize>, sample: &mut Sample, context: Context<'_>) -> Hints {
    let titles = match first_data {
        Some(first) if !context.options.line_buffered => first,
        _ if context.is_forced() => 0,
        _ => sample.records.len(),
    };
    let last_title = sample.records.drain(..titles).next_back().map(|record| record.frame);
    let data_start = sample.records.first().map_or(0, |record| record.frame.body.start);
    Hints { data_start, header: last_title, ..Hints::default() }
}

/// The first record that holds a puzzle, whole or damaged.
fn first_data(sample: &Sample, context: Context<'_>) -> Result<Option<usize>> {
    let size = context.sizer.given.or_else(|| sample.size(None)).unwrap_or(CLASSIC);
    let decoder = sample.decoder(None, size, context.sizer)?;
    Ok(sample.records.iter().position(|record| {
        let line = &context.head.text[record.frame.body.clone()];
        record.texts().any(|text| text.as_size(size).is_some())
            || !titles::is_title(line, &decoder, Place::AboveData)
    }))
}

/// Looks among the rows above the data for one that is about as wide, and has words, not numbers.
struct HeaderSearch<'a> {
    above: &'a [Record],
    first_data: Option<&'a Record>,
    /// How many columns were added for groups of cells.
    groups: usize,
    /// Whether the data is a list of puzzles, each alone on its line.
    is_list: bool,
    /// Whether so many rows among the data lack a puzzle that they may be a title for each.
    has_many_titles: bool,
    delimiter: u8,
    options: &'a ReadOptions,
}

impl<'a> HeaderSearch<'a> {
    fn new(
        table: &'a Sample,
        first_data: Option<usize>,
        delimiter: u8,
        options: &'a ReadOptions,
    ) -> Self {
        let (above, data) = table.records.split_at(first_data.unwrap_or(table.records.len()));
        let (puzzles, others): (Vec<&Record>, Vec<&Record>) =
            data.iter().partition(|row| row.texts().any(|text| text.reading.is_some()));
        Self {
            above,
            first_data: data.first(),
            groups: table.groups.columns.len(),
            is_list: !puzzles.is_empty() && puzzles.iter().all(|row| row.columns.len() == 1),
            has_many_titles: 2 * others.len() >= puzzles.len(),
            delimiter,
            options,
        }
    }

    fn header_row(&self) -> Option<usize> {
        // A short damaged row under the header could pass for one, so a known name goes first.
        let known = self.above.iter().position(|row| self.fits(row) && self.has_known_name(row));
        known.or_else(|| self.above.iter().rposition(|row| self.fits(row)))
    }

    fn fits(&self, row: &Record) -> bool {
        let width = row.columns.len();
        // Above each puzzle of a list may stand a title with a comma in it.
        if self.is_list && width > 1 && (self.has_many_titles || !self.has_known_name(row)) {
            return false;
        }
        let Some(data) = self.first_data else {
            return self.has_known_name(row);
        };
        if self.groups > 0 {
            return width == data.columns.len();
        }
        let is_as_wide = filled(row) + 1 >= filled(data) && filled(row) >= filled(data).min(2);
        let has_words = self.has_known_name(row) || (width > 1 && row.columns.iter().all(is_word));
        is_as_wide && has_words && (self.delimiter != b' ' || width == data.columns.len())
    }

    /// Whether `row` has a usual name for puzzles, or a name that the options ask for.
    fn has_known_name(&self, row: &Record) -> bool {
        row.columns.iter().any(|text| {
            let name = text::decode(text.bytes.trim_ascii());
            // Alone on its line, a capital makes it a title such as "Sudoku".
            let is_title = row.columns.len() <= 1 && !name.starts_with(char::is_lowercase);
            (is_puzzle_name(&name) && !is_title) || self.is_asked_for(&name)
        })
    }

    fn is_asked_for(&self, name: &str) -> bool {
        let mut wanted = self.options.puzzle_column.iter().chain(&self.options.keep);
        wanted.any(|wanted| wanted.eq_ignore_ascii_case(name) && wanted.parse::<usize>().is_err())
    }

    fn names(&self, header: &Record) -> Vec<String> {
        let columns = &header.columns[..header.columns.len() - self.groups];
        let mut names =
            Vec::from_iter(columns.iter().map(|text| text::decode(&text.bytes).trim().to_owned()));
        // R writes no name above its row numbers.
        let has_row_number = |data: &Record| {
            data.columns.len() == names.len() + 1
                && self.groups == 0
                && is_numbers(&data.columns[0].bytes)
                && !data.columns[names.len()].bytes.is_empty()
        };
        if self.first_data.is_some_and(has_row_number) {
            names.insert(0, String::new());
        }
        names
    }
}

/// How many fields of `row` are not empty.
fn filled(row: &Record) -> usize {
    row.columns.iter().filter(|text| !text.is_empty()).count()
}

/// Whether `text` could name a column: it has a letter, or nothing at all.
fn is_word(text: &Text) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    text.bytes.is_empty() || text.bytes.iter().any(is_letter)
}
