//! What a caller can choose about the rows of `solve`.

use formats::sink::{OutputFormat, PUZZLES_PER_PAGE};
use model::Result;

use super::ranking::Ranking;
use crate::measures::{Column, Condition, MeasureOptions, selected};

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
    /// Writes rows only for the highest or lowest records, when the job finishes.
    pub ranking: Option<Ranking>,
    /// How many puzzles a page of a book has.
    pub per_page: usize,
}

impl WriteOptions {
    /// Sets the columns by name. If the first name starts with `+`, they are added to those set.
    ///
    /// # Errors
    /// If a name is unknown, or a column would appear twice.
    pub fn select_columns(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        selected(&mut self.columns, names, str::parse)
    }

    /// The columns of a book: the three that it draws, and then as captions those that were chosen.
    pub(super) fn columns_of_book(&self) -> Vec<Column> {
        let drawn = Column::OF_A_BOOK;
        let chosen = self.columns.strip_prefix(Column::USUAL).unwrap_or(&self.columns);
        drawn
            .iter()
            .chain(chosen.iter().filter(|column| !drawn.contains(column)))
            .copied()
            .collect()
    }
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
            ranking: None,
            per_page: PUZZLES_PER_PAGE,
        }
    }
}
