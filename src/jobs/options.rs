//! What a caller can choose about the rows of `solve`.

use std::path::Path;

use crate::files;
use crate::measures::{Column, Condition, MeasureOptions};
use crate::model::{Error, Result, named_enum};

named_enum! {
    /// How results are written.
    pub enum OutputFormat as "format" {
        /// A row of comma-separated columns for each record.
        Csv = "csv",
        /// The same columns as a JSON object on each line.
        Jsonl = "jsonl",
        /// The solution alone, or the status where there is none.
        Lines = "lines",
        /// Puzzle and solution drawn side by side.
        Grid = "grid",
        /// The same columns with their types, and grids as strings. Needs the feature `parquet`.
        Parquet = "parquet",
    }
}

impl OutputFormat {
    /// The format that a file's name asks for, before any `.gz` or `.zst`. By default it is CSV.
    pub fn for_name(path: impl AsRef<Path>) -> Self {
        match files::extension(path.as_ref()).as_deref() {
            Some("jsonl" | "ndjson") => Self::Jsonl,
            Some("parquet") => Self::Parquet,
            _ => Self::Csv,
        }
    }

    /// Whether its columns can be chosen.
    pub fn has_columns(self) -> bool {
        !matches!(self, Self::Lines | Self::Grid)
    }
}

/// How to write results. Start from `default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WriteOptions {
    /// CSV by default.
    pub format: OutputFormat,
    /// Our columns. By default, all that are not optional.
    pub columns: Vec<Column>,
    /// Whether CSV starts with the names of its columns.
    pub header: bool,
    /// Writes blanks as `0` rather than `.`.
    pub zero_blanks: bool,
    /// Writes a row for each solution, up to the limit, rather than for each puzzle.
    pub all_solutions: bool,
    /// Writes every column of the input first, as it was. One of ours whose name is taken gets
    /// `ninefold_` before it.
    pub append: bool,
    /// Writes rows only for the records that meet all of these.
    pub conditions: Vec<Condition>,
    /// Settings of the optional columns.
    pub measures: MeasureOptions,
    /// Flushes the output after the header and after each batch.
    pub line_buffered: bool,
}

impl WriteOptions {
    /// Sets the columns by name. If the first name starts with `+`, they are added to those set.
    ///
    /// # Errors
    /// If a name is unknown, or a column would appear twice.
    pub fn select_columns(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        if names.first().is_some_and(|name| !name.as_ref().starts_with('+')) {
            self.columns.clear();
        }
        for name in names {
            let column: Column = name.as_ref().trim().trim_start_matches('+').parse()?;
            if self.columns.contains(&column) {
                return Err(Error::invalid(format!("the column {column} would appear twice")));
            }
            self.columns.push(column);
        }
        Ok(())
    }
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self {
            format: OutputFormat::Csv,
            columns: Column::ALL.iter().copied().filter(|&column| column <= Column::Note).collect(),
            header: true,
            zero_blanks: false,
            all_solutions: false,
            append: false,
            conditions: Vec::new(),
            measures: MeasureOptions::default(),
            line_buffered: false,
        }
    }
}
