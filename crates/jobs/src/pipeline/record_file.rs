//! Writing records back as they were, with what goes around them.

use std::fmt;

use formats::files;
use formats::files::{Output, OutputFormat};
use formats::records::Record;
use model::{Error, Result};

use super::options::WriteOptions;
use super::row_file::RowFile;
use super::row_format::{Piece, RowFormat};
use crate::Corpus;
use crate::measures::RowSet;

/// A file of records, taken as they were from inputs that all have one structure.
///
/// They stay in their format, unless the output's name asks for another. Then each column is converted.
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
        let (out, own) = (&self.file.out, corpus.output_format());
        let named = out.path().map(OutputFormat::named).transpose()?.flatten();
        let extension = out.path().and_then(files::extension);
        let is_table = own.is_some_and(OutputFormat::is_binary);
        let converted = match named {
            Some(name @ (OutputFormat::Npy | OutputFormat::Npz))
                if own != named && !corpus.is_blank() =>
            {
                let cause = format!(
                    "only records of an .{name} file can be written as one; `solve` writes arrays of any input"
                );
                return Err(Error::in_file(corpus.name(), cause));
            }
            // A file with a puzzle on each line, and no more, is CSV of one column.
            Some(OutputFormat::Csv | OutputFormat::Tsv) if own == Some(OutputFormat::Lines) => None,
            Some(_) if is_table || own != named => named,
            None if is_table && (out.is_terminal() || extension.as_deref() == Some("txt")) => {
                Some(OutputFormat::Csv)
            }
            _ => own.filter(|_| is_table),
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
        if corpus.is_wrapped() {
            corpus.meter().warn("wrapped", 0, || "the records are written one after another; the keys and members around them are left out".into());
        }
        self.file.begin(corpus, &format, true).map(|()| format)
    }
}

impl fmt::Debug for RecordFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RecordFile").field(&self.file.out).finish()
    }
}
