//! What a caller can choose about the output.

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
    }
}

named_enum! {
    /// A column of the output.
    pub enum Column as "column" {
        /// The input's name.
        File = "file",
        /// The line on which the record starts.
        Line = "line",
        /// The puzzle as one line.
        Puzzle = "puzzle",
        /// The [`Status`](crate::Status).
        Status = "status",
        /// How many solutions were found.
        Solutions = "solutions",
        /// The first of them.
        Solution = "solution",
        /// How many cells were given.
        Clues = "clues",
        /// See [`Counters`](crate::Counters).
        Guesses = "guesses",
        /// See [`Counters`](crate::Counters).
        Backtracks = "backtracks",
        /// See [`Counters`](crate::Counters).
        Fills = "fills",
        /// See [`Counters`](crate::Counters).
        Depth = "depth",
        /// The puzzle's share of solver time.
        Nanos = "nanos",
        /// Why a record is invalid, which clues clash, or that the SAT solver took over.
        Note = "note",
        /// The [`Grade`](crate::Grade). Optional.
        Grade = "grade",
        /// The [`canon`](crate::canon) form of a classic 9x9 puzzle. Optional.
        Canon = "canon",
    }
}

/// How to write results. Start from `default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WriteOptions {
    /// CSV by default.
    pub format: OutputFormat,
    /// The columns of CSV and JSON Lines. By default, all that are not optional.
    pub columns: Vec<Column>,
    /// Whether CSV starts with the names of its columns.
    pub header: bool,
    /// Writes blanks as `0` rather than `.`.
    pub zero_blanks: bool,
    /// Writes a row for each solution, up to the limit, rather than for each puzzle.
    pub all_solutions: bool,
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
        let columns =
            Column::ALL.iter().copied().filter(|&column| column <= Column::Note).collect();
        Self {
            format: OutputFormat::Csv,
            columns,
            header: true,
            zero_blanks: false,
            all_solutions: false,
        }
    }
}
