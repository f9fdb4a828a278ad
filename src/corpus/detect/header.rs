//! For text with a record on each line: where the data begins, and whether it is a table.

use super::sample::{Row, Sample};
use super::size::{Sizer, is_damaged_puzzle};
use super::{columns, format};
use crate::corpus::decoder::{Decoder, has_scientific, is_scientific};
use crate::corpus::dialect::Columns;
use crate::corpus::syntax::{Syntax, Window};
use crate::corpus::{InputFormat, ReadOptions, text};

pub(super) struct Found<'a> {
    pub sample: Sample<'a>,
    pub columns: Columns,
    pub data_start: usize,
    pub header: Option<Vec<u8>>,
}

pub(super) fn settle<'a>(
    mut lines: Sample<'a>,
    head: Window<'a>,
    sizer: &Sizer<'_>,
    decoder: &Decoder,
    options: &ReadOptions,
) -> Result<Option<Found<'a>>, String> {
    let size = (decoder.cells, decoder.values);
    let is_puzzle = |text: &[u8]| matches!(sizer.read(text), Some((own, Some(_))) if own == size);
    let is_data = |text: &[u8]| is_puzzle(text) || is_damaged_puzzle(text, decoder);
    // A damaged field is one token. Otherwise "12;<puzzle>" would pass for one under any delimiter.
    let is_grid = |text: &[u8]| {
        is_puzzle(text) || is_scientific(text) || (text::tokens(text).count() == 1 && is_data(text))
    };

    let is_named = |wanted: &String| wanted.parse::<usize>().is_err();
    let must_be_table = options.format == Some(InputFormat::Csv)
        || options.puzzle_column.is_some()
        || options.keep.iter().any(is_named);
    let table = format::best_table(head, sizer, is_grid).or_else(|| {
        must_be_table.then(|| Sample::new(Syntax::Table { delimiter: b',' }, head, sizer))
    });
    let mut width = 1;
    if let Some(table) = table {
        let Syntax::Table { delimiter } = table.syntax else {
            unreachable!("it was read as a table")
        };
        (lines.syntax, width) = (Syntax::Lines { delimiter }, table.width());
        let may_be_table =
            options.format != Some(InputFormat::Lines) || options.puzzle_column.is_some();
        if may_be_table && let Some(found) = as_table(table, sizer, decoder, options, &is_data)? {
            let (sample, columns) = (&found.sample, &found.columns);
            // A row that lost its puzzle still fits, or its solution would be taken for one.
            let fits = |row: &&Row<'_>| {
                let text =
                    |column: usize| row.fields.get(column).map_or(&[][..], |field| &field.text);
                let is_full = |column| sizer.read(text(column)) == Some((size, Some(size.0)));
                is_grid(text(columns.puzzle)) || columns.solution.is_some_and(is_full)
            };
            let in_column = sample.rows.iter().filter(fits).count();
            let is_regular = in_column >= lines.support();
            let has_header = found.header.is_some()
                && (is_regular || 2 * in_column > lines.support() && delimiter != b' ');
            let has_second_grid = columns.solution.is_some() || columns.regions.is_some();
            if must_be_table || has_header || (is_regular && has_second_grid) {
                return Ok(Some(found));
            }
        }
    }

    let has_data = |row: &&Row<'_>| {
        let line = &head.text[row.frame.body.clone()];
        // Cells that stray separators split into uneven groups are still a damaged puzzle.
        row.fields.iter().any(|field| is_data(&field.text)) || is_data(line) || has_scientific(line)
    };
    let first = lines.rows.iter().position(|row| has_data(&row));
    // Unlike a title such as "Sudoku", the name of a column is in lower case.
    let is_column_name = |row: &Row<'_>| match &row.fields[..] {
        [name] => {
            name.text[0].is_ascii_lowercase()
                && columns::is_puzzle_name(&text::to_string(&name.text))
        }
        _ => false,
    };
    let first = first.map(|first| {
        lines.rows[..first].iter().rposition(is_column_name).map_or(first, |name| name + 1)
    });
    let is_forced = options.format.is_some() && !(head.is_end && lines.rows.is_empty());
    let Some(first) = first.or(is_forced.then_some(0)) else { return Ok(None) };
    let data_start = lines.rows.get(first).map_or(0, |row| row.frame.body.start);
    let header = lines.rows[..first].last().map(|row| head.text[row.frame.body.clone()].to_vec());
    let columns = Columns { keep: columns::kept(options, &[], width)?, ..Columns::default() };
    Ok(Some(Found { sample: lines, columns, data_start, header }))
}

fn as_table<'a>(
    table: Sample<'a>,
    sizer: &Sizer<'_>,
    decoder: &Decoder,
    options: &ReadOptions,
    is_data: &dyn Fn(&[u8]) -> bool,
) -> Result<Option<Found<'a>>, String> {
    let first =
        table.rows.iter().position(|row| row.fields.iter().any(|field| is_data(&field.text)));
    let header = header_row(&table, first);
    let names = header
        .map_or(Vec::new(), |at| names(&table.rows[at], first.map(|first| &table.rows[first])));
    let data_start = match (header, first) {
        (Some(header), _) => table.rows[header].frame.whole.end,
        (None, Some(first)) => table.rows[first].frame.body.start,
        (None, None) => return Ok(None),
    };
    let width = table.width();
    let chosen = options
        .puzzle_column
        .as_ref()
        .map(|wanted| columns::find(wanted, &names, width))
        .transpose()?;
    let Some(mut columns) =
        columns::choose(&table, &names, sizer, (decoder.cells, decoder.values), chosen)?
    else {
        return Ok(None);
    };
    columns.keep = columns::kept(options, &names, width)?;
    let header = header.map(|at| table.text[table.rows[at].frame.body.clone()].to_vec());
    Ok(Some(Found { sample: table, columns, data_start, header }))
}

/// The row above the data that names the columns: it is about as wide, and has words, not numbers.
fn header_row(table: &Sample<'_>, first_data: Option<usize>) -> Option<usize> {
    let above = &table.rows[..first_data.unwrap_or(table.rows.len())];
    let filled = |row: &Row<'_>| row.fields.iter().filter(|field| !field.text.is_empty()).count();
    let names_a_puzzle = |row: &Row<'_>| {
        row.fields.iter().any(|field| columns::is_puzzle_name(&text::to_string(&field.text)))
    };
    let is_spaced = table.syntax == Syntax::Table { delimiter: b' ' };
    let fits = |row: &Row<'_>| {
        let Some(data) = first_data.map(|first| &table.rows[first]) else {
            return names_a_puzzle(row);
        };
        let is_word = |text: &[u8]| {
            text.is_empty()
                || text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
        };
        let is_as_wide = filled(row) + 1 >= filled(data) && filled(row) >= filled(data).min(2);
        let has_words = row.fields.iter().all(|field| is_word(&field.text)) || names_a_puzzle(row);
        is_as_wide && has_words && (!is_spaced || row.fields.len() == data.fields.len())
    };
    // A short damaged row under the header could pass for one, so a known name goes first.
    let known = above.iter().position(|row| fits(row) && names_a_puzzle(row));
    known.or_else(|| above.iter().rposition(fits))
}

fn names(header: &Row<'_>, data: Option<&Row<'_>>) -> Vec<String> {
    let mut names: Vec<String> =
        header.fields.iter().map(|field| text::to_string(&field.text).trim().to_owned()).collect();
    // R writes no name above its row numbers.
    let is_row_number = |data: &Row<'_>| {
        data.fields[0].text.len() < 12 && data.fields[0].text.iter().all(u8::is_ascii_digit)
    };
    if data.is_some_and(|data| {
        data.fields.len() == names.len() + 1
            && is_row_number(data)
            && !data.fields[names.len()].text.is_empty()
    }) {
        names.insert(0, String::new());
    }
    names
}
