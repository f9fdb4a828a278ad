//! Opening a companion file, as a table if it names its columns, and otherwise as printed text.

use std::path::Path;

use model::{Error, Result};

use super::entry::Entries;
use super::printed::Printed;
use super::table::Table;
use crate::files::Slice;
use crate::input::decoder::Decoder;
use crate::input::{self, Input, InputFormat, IsUnique, RawLines, ReadOptions};

const COUNT_COLUMN: &str = "guesses";

/// What a companion file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Solutions, in any form.
    Answers,
    /// A table with a column `guesses`.
    Counts,
}

/// A file that can be read from its start any number of times.
pub(super) struct CompanionFile {
    pub name: String,
    /// That of the puzzles, once they are known.
    pub decoder: Option<Decoder>,
    bytes: Slice,
    content: Content,
    options: ReadOptions,
    is_unique: IsUnique,
}

impl CompanionFile {
    pub fn open(
        path: &Path,
        content: Content,
        options: &ReadOptions,
        is_unique: IsUnique,
    ) -> Result<Self> {
        let name = path.to_string_lossy().into_owned();
        let bytes = input::stored(path).map_err(|cause| Error::read(&name, cause))?;
        // These three describe the file of puzzles.
        let options = ReadOptions {
            format: None,
            puzzle_column: None,
            allow_empty: false,
            whole_records: true,
            ..options.clone()
        };
        Ok(Self { name, decoder: None, bytes, content, options, is_unique })
    }

    /// Whether its grids are read at the size of these `puzzles`.
    pub fn suits(&self, puzzles: &Input) -> bool {
        let has_their_size = |decoder: &Decoder| decoder.cells == puzzles.cells();
        self.content == Content::Counts || self.decoder.as_ref().is_some_and(has_their_size)
    }

    pub fn read(&self) -> Result<Box<dyn Entries>> {
        let decoder = self.decoder.as_ref().expect("an input has begun");
        if self.content == Content::Counts {
            let options = ReadOptions {
                keep: vec![COUNT_COLUMN.into()],
                solution_column: None,
                ..self.options.clone()
            };
            let table =
                self.table(&options).or_else(|error| self.table_with(COUNT_COLUMN).ok_or(error))?;
            return Ok(Box::new(Table::of_counts(table)));
        }
        // Every line counts, since a verdict may stand for an answer.
        let table = self.table(&ReadOptions { strict: true, ..self.options.clone() });
        if let Some(column) = &self.options.solution_column {
            let table = match table {
                Ok(pairs) if pairs.has_blanks() => pairs,
                other => self.table_with(column).map_or(other, Ok)?,
            };
            return Ok(Box::new(Table::of_answers(table, decoder)));
        }
        let lines = RawLines::new(self.bytes.clone(), &self.options);
        match lines.map_err(|cause| Error::read(&self.name, cause))? {
            Some(lines) if !table.as_ref().is_ok_and(Input::names_answers) => {
                Ok(Box::new(Printed::new(&self.name, lines, decoder)))
            }
            _ => Ok(Box::new(Table::of_answers(table?, decoder))),
        }
    }

    fn table(&self, options: &ReadOptions) -> Result<Input> {
        Input::from_reader(&self.name, self.bytes.clone(), options, self.is_unique)
    }

    /// A table that has no puzzles, with `column` kept. Without grids to go by, each format is tried.
    fn table_with(&self, column: &str) -> Option<Input> {
        let formats =
            [None, Some(InputFormat::Jsonl), Some(InputFormat::Json), Some(InputFormat::Csv)];
        formats.into_iter().find_map(|format| {
            let options = ReadOptions {
                format,
                puzzle_column: Some(column.into()),
                solution_column: None,
                keep: vec![column.into()],
                ..self.options.clone()
            };
            self.table(&options).ok()
        })
    }
}
