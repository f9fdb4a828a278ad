//! One record's result as a row, in each output format.

use super::text::{csv_row, write_csv_field, write_json_string};
use super::usual::{ROW_BYTES, UsualRows};
use super::{Column, OutputFormat, WriteOptions, draw};
use crate::model::{Grade, Grid, Outcome, Record, Result, Symbols};

/// Everything that a row can show.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub record: Record<'a>,
    pub outcome: &'a Outcome,
    pub grade: Option<Grade>,
    pub canon: Option<&'a Grid>,
}

/// Written rows. The room after them stays initialised, so that a row can be written in place.
#[derive(Default)]
pub(crate) struct RowBuffer {
    bytes: Vec<u8>,
    filled: usize,
}

impl RowBuffer {
    #[inline]
    pub fn rows(&self) -> &[u8] {
        &self.bytes[..self.filled]
    }

    pub fn clear(&mut self) {
        self.filled = 0;
    }

    #[inline(always)]
    fn room(&mut self) -> &mut [u8; ROW_BYTES] {
        if self.bytes.len() < self.filled + ROW_BYTES {
            self.bytes.resize(self.filled + 16 * ROW_BYTES, 0);
        }
        self.bytes[self.filled..].first_chunk_mut().expect("room was just made")
    }
}

/// Writes the rows of one input.
pub(crate) struct RowWriter {
    format: OutputFormat,
    columns: Vec<Column>,
    /// The name of every column, ours and then the kept ones.
    names: Vec<String>,
    symbols: Symbols,
    file: String,
    /// The same as a field of the format, since it is in every row.
    file_field: Vec<u8>,
    usual: Option<UsualRows>,
}

impl RowWriter {
    pub fn new(
        options: &WriteOptions,
        file: &str,
        symbols: &Symbols,
        kept: &[String],
    ) -> Result<Self> {
        let mut names: Vec<String> =
            options.columns.iter().map(|column| column.name().to_owned()).collect();
        for name in kept {
            let mut name = name.clone();
            let is_ours = |name: &str| name.to_lowercase().parse::<Column>().is_ok();
            while is_ours(&name) || names.contains(&name) {
                name.insert_str(0, "input_");
            }
            names.push(name);
        }
        let mut file_field = Vec::new();
        match options.format {
            OutputFormat::Jsonl => write_json_string(file, &mut file_field),
            _ => write_csv_field(file, &mut file_field),
        }
        let is_usual = options.format == OutputFormat::Csv
            && options.columns == WriteOptions::default().columns
            && kept.is_empty()
            && symbols.is_classic();
        let blank = if options.zero_blanks { b'0' } else { b'.' };
        let usual = UsualRows::new(&file_field, blank).filter(|_| is_usual);
        let symbols = if options.zero_blanks { symbols.with_blank('0')? } else { symbols.clone() };
        Ok(Self {
            format: options.format,
            columns: options.columns.clone(),
            names,
            symbols,
            file: file.to_owned(),
            file_field,
            usual,
        })
    }

    /// Empty in the formats that have none.
    pub fn header(&self) -> Vec<u8> {
        if self.format == OutputFormat::Csv { csv_row(&self.names) } else { Vec::new() }
    }

    pub fn shows(&self, column: Column) -> bool {
        matches!(self.format, OutputFormat::Csv | OutputFormat::Jsonl)
            && self.columns.contains(&column)
    }

    #[inline(always)]
    pub fn write(&self, row: Row<'_>, out: &mut RowBuffer) {
        if let Some(length) = self.usual.as_ref().and_then(|usual| usual.write(row, out.room())) {
            out.filled += length;
        } else {
            out.bytes.truncate(out.filled);
            self.write_any(row, &mut out.bytes);
            out.filled = out.bytes.len();
        }
    }

    fn write_any(&self, row: Row<'_>, out: &mut Vec<u8>) {
        match self.format {
            OutputFormat::Csv => self.write_csv(row, out),
            OutputFormat::Jsonl => self.write_json(row, out),
            OutputFormat::Lines => match &row.outcome.solution {
                Some(solution) => self.symbols.write_grid(solution, out),
                None => out.extend_from_slice(row.outcome.status.name().as_bytes()),
            },
            OutputFormat::Grid => out.extend_from_slice(self.drawing(row).as_bytes()),
        }
        out.push(b'\n');
    }

    #[inline]
    fn write_csv(&self, row: Row<'_>, out: &mut Vec<u8>) {
        let start = out.len();
        for &column in &self.columns {
            self.write_field::<false>(column, row, out);
            out.push(b',');
        }
        for field in row.record.kept() {
            write_csv_field(field, out);
            out.push(b',');
        }
        out.truncate(start.max(out.len().saturating_sub(1)));
        // Readers skip an empty line, which would lose the row.
        if out.len() == start {
            out.extend_from_slice(b"\"\"");
        }
    }

    fn write_json(&self, row: Row<'_>, out: &mut Vec<u8>) {
        out.push(b'{');
        for (index, name) in self.names.iter().enumerate() {
            out.extend((index > 0).then_some(b','));
            write_json_string(name, out);
            out.push(b':');
            match self.columns.get(index) {
                Some(&column) => self.write_field::<true>(column, row, out),
                None => write_json_string(
                    row.record.kept().get(index - self.columns.len()).map_or("", |field| field),
                    out,
                ),
            }
        }
        out.push(b'}');
    }

    #[inline(always)]
    fn write_field<const JSON: bool>(&self, column: Column, row: Row<'_>, out: &mut Vec<u8>) {
        let (outcome, puzzle) = (row.outcome, row.record.puzzle());
        let name = |name: &str, out: &mut Vec<u8>| out.extend_from_slice(name.as_bytes());
        let grid = |grid: &Grid, out: &mut Vec<u8>| self.symbols.write_grid(grid, out);
        match column {
            Column::File => out.extend_from_slice(&self.file_field),
            Column::Line => write_number(row.record.line(), out),
            Column::Puzzle => write_plain::<JSON, _>(puzzle.ok(), out, |puzzle, out| {
                self.symbols.write_puzzle(puzzle, out)
            }),
            Column::Status => write_plain::<JSON, _>(Some(outcome.status.name()), out, name),
            Column::Solutions => write_number(outcome.solutions, out),
            Column::Solution => write_plain::<JSON, _>(outcome.solution.as_ref(), out, grid),
            Column::Clues => {
                write_number(puzzle.map_or(0, |puzzle| puzzle.clue_count() as u64), out)
            }
            Column::Guesses => write_number(outcome.counters.guesses, out),
            Column::Backtracks => write_number(outcome.counters.backtracks, out),
            Column::Fills => write_number(outcome.counters.fills, out),
            Column::Depth => write_number(outcome.counters.depth, out),
            Column::Nanos => write_number(outcome.nanos, out),
            Column::Grade => write_plain::<JSON, _>(row.grade.map(Grade::name), out, name),
            Column::Canon => write_plain::<JSON, _>(row.canon, out, grid),
            Column::Note => match note(row) {
                Some(note) if JSON => write_json_string(note, out),
                Some(note) => write_csv_field(note, out),
                None => write_plain::<JSON, _>(None, out, name),
            },
        }
    }

    fn drawing(&self, row: Row<'_>) -> String {
        let mut text = format!("{}:{}: {}", self.file, row.record.line(), row.outcome.status);
        text += &note(row).map_or("\n".to_owned(), |note| format!(" ({note})\n"));
        if let Ok(puzzle) = row.record.puzzle() {
            let drawn = |grid| draw(puzzle.layout(), grid, &self.symbols);
            let (left, right) = (
                drawn(puzzle.clues()),
                row.outcome.solution.as_ref().map(drawn).unwrap_or_default(),
            );
            let mut right = right.lines();
            for line in left.lines() {
                text += format!("{line}   {}", right.next().unwrap_or("")).trim_end();
                text.push('\n');
            }
        }
        text
    }
}

#[inline]
fn note(row: Row<'_>) -> Option<&str> {
    row.record.puzzle().err().or(row.outcome.note.as_deref())
}

/// A field that has only characters that need no quoting or escaping, or is absent.
#[inline(always)]
fn write_plain<const JSON: bool, T>(
    field: Option<T>,
    out: &mut Vec<u8>,
    write: impl FnOnce(T, &mut Vec<u8>),
) {
    match field {
        Some(field) if JSON => {
            out.push(b'"');
            write(field, out);
            out.push(b'"');
        }
        Some(field) => write(field, out),
        None if JSON => out.extend_from_slice(b"null"),
        None => {}
    }
}

#[inline]
fn write_number(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
