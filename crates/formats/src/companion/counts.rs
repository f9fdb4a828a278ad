//! Reading another solver's counts of guesses.

use std::path::Path;

use model::{Error, Result, Status};

use super::matching::{Companion, Entry, Key, Matching};
use super::open_with_fallbacks;
use crate::input::{Input, InputFormat, IsUnique, ReadOptions, Request, Source};
use crate::records::{Record, real};

const COLUMN: &str = "guesses";
/// Counts are read as reals, which hold every whole number below this.
const COUNT_LIMIT: f64 = 1e15;

impl Companion<Option<u64>> {
    /// Reads the column `guesses` of a table. A count that is empty or was given up is `None`.
    pub fn of_counts(path: &Path, options: &ReadOptions, is_unique: IsUnique) -> Result<Self> {
        let with_puzzles = ReadOptions {
            keep: vec![COLUMN.into()],
            format: None,
            puzzle_column: None,
            solution_column: None,
            ..options.clone()
        };
        // A table with no grid in it is still a table, of records that cannot be read.
        let counts_only =
            ReadOptions { puzzle_column: Some(COLUMN.into()), ..with_puzzles.clone() };
        let as_csv = ReadOptions { format: Some(InputFormat::Csv), ..counts_only.clone() };
        let mut input =
            open_with_fallbacks(path, &with_puzzles, &[counts_only, as_csv], is_unique)?;
        let entries = read_entries(&mut input)?;
        let matching = if input.has_blanks() { Matching::ByPuzzle } else { Matching::ByOrder };
        Ok(Self::new(&input, entries.into_iter(), matching))
    }
}

fn read_entries(input: &mut Input) -> Result<Vec<Entry<Option<u64>>>> {
    let mut request = Request::new(input);
    let status_field = request.find("status").ok().map(|column| request.carry(column));
    let wanted = request.finish();
    let mut source = input.read(wanted);
    let mut entries = Vec::new();
    while let Some(batch) = source.read_batch()? {
        for record in batch.records() {
            entries.push(Entry {
                line: record.line(),
                key: record.puzzle().ok().map(Key::of),
                value: count_of(record, status_field)?,
            });
        }
    }
    Ok(entries)
}

/// The count in a record's first field, which is the kept column.
fn count_of(record: Record<'_>, status_field: Option<usize>) -> Result<Option<u64>> {
    let text = record.field(0).input_text().trim_ascii();
    let status = status_field.map(|field| record.field(field).input_text());
    if text.is_empty() || status == Some(Status::GaveUp.name().as_bytes()) {
        return Ok(None);
    }
    match real(text) {
        Some(count) if (0.0..COUNT_LIMIT).contains(&count) && count.fract() == 0.0 => {
            Ok(Some(count as u64))
        }
        _ => {
            let cause = format!("{:?} is not a count of guesses", String::from_utf8_lossy(text));
            Err(Error::at_line(record.batch.file(), record.line(), cause))
        }
    }
}
