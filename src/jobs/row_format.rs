//! How the rows of one input are written. Every thread formats its own batch.

use std::collections::BTreeMap;
use std::sync::Mutex;

use serde::de::IgnoredAny;

use super::columns::{Origin, columns};
use super::options::{OutputFormat, WriteOptions};
#[cfg(feature = "parquet")]
use super::table_format::{TableFormat, TableRows};
use crate::batch::EarlyOutput;
use crate::corpus::{Corpus, Edit, LATE_MEMBERS};
use crate::files::Chores;
use crate::measures::{Row, Subject};
use crate::model::{Batch, Error, Record, Result, Symbols, Value};
use crate::report::{self, DefaultRow, RowBuffer};

/// Rows are passed on early past this size, which only many solutions, copies or wide rows reach.
const FLUSH_BYTES: usize = 4 << 20;

pub(super) struct RowFormat {
    pub style: Style,
    pub names: Vec<String>,
    subjects: Vec<Subject>,
    /// The field of the JSON members that have no column, if all columns are written.
    late: Option<usize>,
    symbols: Symbols,
    chores: Chores,
    /// Fresh buffers would cost a page fault for every twenty rows.
    spare: Mutex<Vec<RowBuffer>>,
}

pub(super) enum Style {
    Csv(Option<Box<DefaultRow>>),
    /// Each column's key, and how many leading columns are left out of a record that lacks them.
    Jsonl(Vec<Vec<u8>>, usize),
    Lines,
    Drawing,
    /// Each record as it was, after this separator.
    Verbatim(Vec<u8>),
    #[cfg(feature = "parquet")]
    Table(TableFormat),
}

/// Rows on their way to the output.
pub(super) enum Piece {
    Text(RowBuffer),
    #[cfg(feature = "parquet")]
    Arrays(Vec<arrow_array::ArrayRef>),
}

impl RowFormat {
    pub fn new(options: &WriteOptions, corpus: &mut Corpus, chores: Chores) -> Result<Self> {
        let mut columns = columns(options, corpus);
        let late =
            columns.iter().position(|(origin, _)| matches!(origin, Origin::Input(LATE_MEMBERS)));
        let inputs = late.inspect(|&at| drop(columns.remove(at)));
        let late = late.map(|_| corpus.carry(LATE_MEMBERS));
        let names = Vec::from_iter(columns.iter().map(|(_, name)| name.clone()));
        let is_default = options.columns == WriteOptions::default().columns
            && !options.append
            && corpus.symbols().is_classic();
        let blank = if options.zero_blanks { b'0' } else { b'.' };
        let style = match options.format {
            OutputFormat::Csv => Style::Csv(
                DefaultRow::new(corpus.name(), blank).filter(|_| is_default).map(Box::new),
            ),
            OutputFormat::Jsonl => Style::Jsonl(report::json_keys(&names), inputs.unwrap_or(0)),
            OutputFormat::Lines => Style::Lines,
            OutputFormat::Grid => Style::Drawing,
            #[cfg(feature = "parquet")]
            OutputFormat::Parquet => Style::Table(TableFormat::new(
                &std::mem::take(&mut columns),
                options.append,
                corpus,
            )),
            #[cfg(not(feature = "parquet"))]
            OutputFormat::Parquet => {
                return Err(Error::invalid("the feature `parquet` was left out"));
            }
        };
        let subject = |(origin, _)| match origin {
            Origin::Ours(column) => Subject::Ours(column),
            Origin::Input(column) => Subject::Field(corpus.carry(column)),
        };
        let subjects = columns.into_iter().map(subject).collect();
        let symbols = if options.zero_blanks {
            corpus.symbols().with_blank('0')?
        } else {
            corpus.symbols().clone()
        };
        Ok(Self { style, names, subjects, late, symbols, chores, spare: Mutex::default() })
    }

    pub fn verbatim(corpus: &mut Corpus, chores: Chores) -> Self {
        corpus.read_whole_records();
        let (style, symbols) =
            (Style::Verbatim(corpus.envelope().separator.clone()), corpus.symbols().clone());
        Self {
            style,
            names: Vec::new(),
            subjects: Vec::new(),
            late: None,
            symbols,
            chores,
            spare: Mutex::default(),
        }
    }

    /// Compresses or encodes what the output has waiting.
    pub fn help_output(&self) {
        self.chores.do_all();
    }

    /// Starts on the rows of a batch, after helping the output.
    pub fn rows<'a>(&'a self, batch: &'a Batch) -> Rows<'a> {
        self.help_output();
        Rows {
            format: self,
            batch,
            text: self.spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default(),
            #[cfg(feature = "parquet")]
            table: None,
        }
    }

    pub fn recycle(&self, mut buffer: RowBuffer) {
        buffer.clear();
        if let Ok(mut spare) = self.spare.lock()
            && spare.len() < 2 * rayon::current_num_threads()
        {
            spare.push(buffer);
        }
    }
}

/// The rows of one batch, in the making.
pub(super) struct Rows<'a> {
    format: &'a RowFormat,
    batch: &'a Batch,
    text: RowBuffer,
    #[cfg(feature = "parquet")]
    table: Option<TableRows>,
}

impl Rows<'_> {
    #[inline(always)]
    pub fn write(&mut self, row: Row<'_>) -> Result<()> {
        match &self.format.style {
            Style::Csv(Some(default)) if default.write(row.record, row.outcome, &mut self.text) => {
                Ok(())
            }
            _ => self.write_with(row, Vec::new()),
        }
    }

    /// Only records that are written as they were can have `edits`.
    pub fn write_with(&mut self, row: Row<'_>, edits: Vec<Edit>) -> Result<()> {
        let RowFormat { style, subjects, symbols, .. } = self.format;
        let (record, late) = (row.record, self.late_members(row.record)?);
        let values = subjects.iter().map(|subject| subject.value(row));
        match style {
            Style::Csv(_) => self.text.append(|out| report::write_csv(values, symbols, out)),
            Style::Jsonl(keys, inputs) => {
                let members = keys.iter().map(Vec::as_slice).zip(values);
                let own = members.clone().take(*inputs).chain([(&b""[..], late)]);
                let own = own.filter(|(_, value)| !matches!(value, Value::Absent));
                self.text.append(|out| {
                    report::write_json(own.chain(members.skip(*inputs)), symbols, out)
                });
            }
            Style::Lines => {
                let value = row
                    .outcome
                    .solution
                    .as_ref()
                    .map_or(Value::Name(row.outcome.status.name()), Value::Grid);
                self.text.append(|out| report::write_csv([value].into_iter(), symbols, out));
            }
            Style::Drawing => {
                self.text.append(|out| report::write_drawing(record, row.outcome, symbols, out))
            }
            Style::Verbatim(separator) => self.text.append(|out| {
                out.extend_from_slice(separator);
                if edits.is_empty() {
                    out.extend_from_slice(record.text())
                } else {
                    record.write_edited(edits, out)
                }
                out.extend(
                    (separator.is_empty() && !matches!(out.last(), Some(b'\n' | b'\r')))
                        .then_some(b'\n'),
                );
            }),
            #[cfg(feature = "parquet")]
            Style::Table(format) => {
                self.table
                    .get_or_insert_with(|| format.rows(self.batch))
                    .push(format, row, edits, symbols)?;
            }
        }
        Ok(())
    }

    /// JSON Lines can take members that the first records lacked, but a table cannot.
    #[inline]
    fn late_members<'r>(&self, record: Record<'r>) -> Result<Value<'r>> {
        let late = self.format.late.map_or(Value::Absent, |field| record.field(field));
        let Value::Json(members) = late else { return Ok(Value::Absent) };
        let is_taken = |key: &Vec<u8>| memchr::memmem::find(members, key).is_some();
        match &self.format.style {
            Style::Jsonl(keys, inputs) if !keys[*inputs..].iter().any(is_taken) => Ok(late),
            _ => {
                let members: BTreeMap<String, IgnoredAny> =
                    serde_json::from_str(&String::from_utf8_lossy(members)).unwrap_or_default();
                let members =
                    Vec::from_iter(members.keys().map(|key| format!("{key:?}"))).join(", ");
                let cause = format!(
                    "the first records lack {members}, so the table has no such column; write JSON Lines, or choose columns with `keep`"
                );
                Err(Error::at_line(self.batch.file(), record.line(), cause))
            }
        }
    }

    /// Passes on what has been written if that is much, as the result that `wrap` makes of it.
    #[inline(always)]
    pub fn relieve<T>(
        &mut self,
        early: &EarlyOutput<'_, T>,
        wrap: impl FnOnce(Piece) -> T,
    ) -> Result<()> {
        let bytes = self.text.rows().len();
        #[cfg(feature = "parquet")]
        let bytes = self.table.as_ref().map_or(bytes, TableRows::bytes);
        if bytes < FLUSH_BYTES {
            return Ok(());
        }
        early.send(wrap(std::mem::replace(self, self.format.rows(self.batch)).finish()?))
    }

    pub fn finish(self) -> Result<Piece> {
        #[cfg(feature = "parquet")]
        if let (Style::Table(format), Some(table)) = (&self.format.style, self.table) {
            return table.finish(format, self.batch).map(Piece::Arrays);
        }
        Ok(Piece::Text(self.text))
    }
}
