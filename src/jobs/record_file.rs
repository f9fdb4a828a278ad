//! Writing records back as they were, with what goes around them.

use std::fmt;

use super::options::{OutputFormat, WriteOptions};
use super::row_file::RowFile;
use super::row_format::{Piece, RowFormat};
use crate::corpus::Corpus;
use crate::files::{self, Output};
use crate::measures::RowSet;
use crate::model::{Error, Record, Result};

/// A file of records, taken as they were from inputs that all have one structure.
///
/// They stay in their format, unless the output's name asks for another: Parquet, JSON Lines, or
/// for the rows of Parquet and NumPy, CSV. Then each column is converted.
pub struct RecordFile<'a> {
    file: RowFile<'a>,
}

impl<'a> RecordFile<'a> {
    /// A file that goes to `out`.
    pub fn new(out: Output<'a>) -> Self {
        Self { file: RowFile::new(out) }
    }

    /// Writes the records of `corpus` that `keep` accepts, on the calling thread.
    ///
    /// # Errors
    /// If reading or writing fails, or its records cannot join those before them.
    pub fn copy(
        &mut self,
        corpus: &mut Corpus,
        mut keep: impl FnMut(Record<'_>) -> bool,
    ) -> Result<()> {
        let format = self.begin(corpus)?;
        while let Some(batch) = corpus.next_batch()? {
            let mut rows = format.rows(&batch);
            let kept = batch.records().filter(|&record| keep(record));
            let kept = Vec::from_iter(kept.map(|record| record.index as u32));
            rows.write(RowSet::bare(&batch, &kept))?;
            self.put(rows.finish()?, &format)?;
        }
        Ok(())
    }

    /// Ends the file, and puts it in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<()> {
        self.close()?.finish()
    }

    pub(super) fn close(self) -> Result<Output<'a>> {
        self.file.close()
    }

    pub(super) fn put(&mut self, piece: Piece, format: &RowFormat) -> Result<()> {
        self.file.put(piece, format)
    }

    pub(super) fn begin(&mut self, corpus: &mut Corpus) -> Result<RowFormat> {
        let (out, own) = (&self.file.out, own_extension(corpus));
        let named = out.path().and_then(files::extension);
        let is_json_lines = corpus.is_json() && corpus.envelope().tail.len() <= 1;
        let converted = match (named.as_deref(), own) {
            (Some(name @ ("npy" | "npz")), _) if own != Some(name) && !corpus.is_blank() => {
                return Err(Error::in_file(
                    corpus.name(),
                    format!("only records of an .{name} file can be written as one"),
                ));
            }
            (Some("jsonl" | "ndjson"), _) if !is_json_lines => Some(OutputFormat::Jsonl),
            (Some("csv" | "txt"), Some(_)) => Some(OutputFormat::Csv),
            (None, Some(_)) if out.is_terminal() => Some(OutputFormat::Csv),
            (Some("parquet"), _) | (_, Some(_)) => Some(OutputFormat::Parquet),
            _ => None,
        };
        let format = match converted {
            Some(format) => {
                let options = WriteOptions {
                    format,
                    columns: Vec::new(),
                    append: true,
                    ..WriteOptions::default()
                };
                RowFormat::new(&options, corpus, out.chores())?
            }
            None => RowFormat::verbatim(corpus, out.chores()),
        };
        #[cfg(feature = "parquet")]
        let mut format = format;
        #[cfg(feature = "parquet")]
        if let (super::row_format::Style::Table(table), Some(input)) =
            (&mut format.style, corpus.table())
            && named.as_deref() != Some("parquet")
        {
            table.container = input.container;
        }
        self.file.begin(corpus, &format, true).map(|()| format)
    }
}

/// The extension that goes with an input of Parquet or NumPy.
#[cfg(feature = "parquet")]
pub(super) fn own_extension(corpus: &Corpus) -> Option<&'static str> {
    corpus.table().map(|table| table.container.extension())
}

#[cfg(not(feature = "parquet"))]
pub(super) fn own_extension(_: &Corpus) -> Option<&'static str> {
    None
}

impl fmt::Debug for RecordFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RecordFile").field(&self.file.out).finish()
    }
}
