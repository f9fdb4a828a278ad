//! What a caller can choose about the rows of `solve`.

use formats::sink::OutputFormat;
use model::{Error, Result};

use crate::measures::{Column, Condition, MeasureOptions};

/// How to write results. Start from `default()` and set fields.
#[derive(Clone, Debug)]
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
        selected(&mut self.columns, names, str::parse)
    }
}

/// Replaces `columns` with those that `find` gives for `names`, or adds to them if the first name
/// starts with `+`.
pub(super) fn selected<T: PartialEq>(
    columns: &mut Vec<T>,
    names: &[impl AsRef<str>],
    find: impl Fn(&str) -> Result<T>,
) -> Result<()> {
    if names.first().is_some_and(|name| !name.as_ref().starts_with('+')) {
        columns.clear();
    }
    for name in names {
        let name = name.as_ref().trim().trim_start_matches('+');
        let column = find(name)?;
        if columns.contains(&column) {
            return Err(Error::invalid(format!("the column {name} would appear twice")));
        }
        columns.push(column);
    }
    Ok(())
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self {
            format: OutputFormat::Csv,
            columns: Column::USUAL.to_vec(),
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
