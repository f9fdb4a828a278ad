//! How the rows of one input are written. Every thread formats its own batch.

use std::collections::BTreeMap;
use std::sync::Mutex;

use formats::corpus::{Edit, LATE_MEMBERS};
use formats::files::{Chores, OutputFormat};
use formats::records::{Batch, Record, Value, Values};
use formats::writing;
use formats::writing::{Program, Scratch, SideBySide, Syntax};
use model::{Error, Result, Symbols};
use serde::de::IgnoredAny;

use super::columns::{Origin, named};
use super::options::WriteOptions;
use super::step_text::write_steps;
#[cfg(feature = "parquet")]
use super::table_format::{TableFormat, TableRows};
use crate::Corpus;
use crate::batch::EarlyOutput;
use crate::measures::{Column, RowSet, Subject};

/// Rows are passed on early past this size, which only many solutions, copies or wide rows reach.
const FLUSH_BYTES: usize = 4 << 20;
/// Text whose turn has come is passed on at this size already, while it is still in the cache.
const CACHED_BYTES: usize = 48 << 10;
/// How many rows are written between two looks at their size.
const ROWS_AT_ONCE: usize = 512;

pub(super) struct RowFormat {
    pub style: Style,
    /// `Lines` for records as they were.
    pub format: OutputFormat,
    /// Whether it is to have everything that the input has.
    pub is_whole: bool,
    pub names: Vec<String>,
    subjects: Vec<Subject>,
    /// The field of the JSON members that have no column, if all columns are written.
    late: Option<usize>,
    symbols: Symbols,
    chores: Chores,
    /// Fresh buffers would cost a page fault for every twenty rows.
    spare: Mutex<Vec<Text>>,
}

pub(super) enum Style {
    Columns(Syntax),
    Lines,
    Drawing,
    Steps,
    /// Each record as it was, after this separator.
    Verbatim(Vec<u8>),
    #[cfg(feature = "parquet")]
    Table(TableFormat),
}

#[derive(Default)]
pub(super) struct Text {
    pub rows: Vec<u8>,
    scratch: Scratch,
    drawings: SideBySide,
}

/// Rows on their way to the output.
pub(super) enum Piece {
    Text(Text),
    #[cfg(feature = "parquet")]
    Arrays(Vec<arrow_array::ArrayRef>),
}

impl RowFormat {
    pub fn new(options: &WriteOptions, corpus: &mut Corpus, chores: Chores) -> Result<Self> {
        let ours = if options.format == OutputFormat::Npy && !options.append {
            &[Column::Solution]
        } else {
            &options.columns[..]
        };
        let columns = named(ours.iter().copied().map(Subject::Ours), options.append, corpus);
        Self::of(columns, options, corpus, chores)
    }

    /// The same with other columns than those of `options`.
    pub fn of(
        mut columns: Vec<(Origin, String)>,
        options: &WriteOptions,
        corpus: &mut Corpus,
        chores: Chores,
    ) -> Result<Self> {
        let late =
            columns.iter().position(|(origin, _)| matches!(origin, Origin::Input(LATE_MEMBERS)));
        let inputs = late.inspect(|&at| drop(columns.remove(at)));
        let late = late.map(|_| corpus.carry(LATE_MEMBERS));
        let names = Vec::from_iter(columns.iter().map(|(_, name)| name.clone()));
        let mut late_column = None;
        let style = match options.format {
            OutputFormat::Csv | OutputFormat::Tsv => Style::Columns(Syntax::Csv),
            OutputFormat::Jsonl | OutputFormat::Json => {
                let mut keys = Syntax::json_keys(&names);
                inputs.inspect(|&at| keys.insert(at, Vec::new()));
                late_column = inputs.zip(late);
                Style::Columns(Syntax::Json(keys, inputs.map_or(0, |at| at + 1)))
            }
            OutputFormat::Lines => Style::Lines,
            OutputFormat::Grid => Style::Drawing,
            #[cfg(feature = "parquet")]
            _ => Style::Table(TableFormat::new(&std::mem::take(&mut columns), options, corpus)?),
            #[cfg(not(feature = "parquet"))]
            _ => {
                return Err(Error::invalid("the feature `parquet` was left out"));
            }
        };
        let subject = |(origin, _)| match origin {
            Origin::Ours(subject) => subject,
            Origin::Input(column) => Subject::Field(corpus.carry(column)),
        };
        let mut subjects = Vec::from_iter(columns.into_iter().map(subject));
        late_column.inspect(|&(at, field)| subjects.insert(at, Subject::Field(field)));
        let symbols = if options.zero_blanks {
            corpus.symbols().with_blank('0')?
        } else {
            corpus.symbols().clone()
        };
        Ok(Self {
            style,
            format: options.format,
            is_whole: options.append,
            names,
            subjects,
            late,
            symbols,
            chores,
            spare: Mutex::default(),
        })
    }

    pub fn verbatim(corpus: &mut Corpus, chores: Chores) -> Self {
        corpus.read_whole_records();
        let (style, symbols) =
            (Style::Verbatim(corpus.envelope().separator.clone()), corpus.symbols().clone());
        Self {
            style,
            format: OutputFormat::Lines,
            is_whole: true,
            names: Vec::new(),
            subjects: Vec::new(),
            late: None,
            symbols,
            chores,
            spare: Mutex::default(),
        }
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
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

    pub fn recycle(&self, mut buffer: Text) {
        buffer.rows.clear();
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
    text: Text,
    #[cfg(feature = "parquet")]
    table: Option<TableRows>,
}

impl Rows<'_> {
    pub fn write(&mut self, set: RowSet<'_>) -> Result<()> {
        let RowFormat { style, subjects, symbols, late, .. } = self.format;
        let records = set.rows.iter().map(|&row| set.batch.record(row as usize));
        if late.is_some() {
            records.clone().try_for_each(|record| self.check_late_members(record))?;
        }
        let Text { rows: out, scratch, drawings } = &mut self.text;
        let count = set.rows.len();
        match style {
            Style::Columns(syntax) => {
                let columns = Vec::from_iter(subjects.iter().map(|&subject| set.column(subject)));
                Program { columns: &columns, syntax, symbols }.write(count, scratch, out);
            }
            Style::Lines => {
                let columns = [(Values::Answers(set.outcomes), set.results)];
                Program { columns: &columns, syntax: &Syntax::Csv, symbols }
                    .write(count, scratch, out);
            }
            Style::Drawing => {
                for (&row, &result) in set.rows.iter().zip(set.results) {
                    let outcome = (set.outcomes, result as usize);
                    drawings.write((set.batch, row as usize), outcome, symbols, out);
                }
            }
            Style::Steps => write_steps(set, symbols, out),
            Style::Verbatim(separator) => records.for_each(|record| {
                write_record(separator, out, |out| out.extend_from_slice(record.text()));
            }),
            #[cfg(feature = "parquet")]
            Style::Table(format) if count > 0 => {
                self.table
                    .get_or_insert_with(|| format.rows(self.batch))
                    .push(format, set, symbols)?;
            }
            #[cfg(feature = "parquet")]
            Style::Table(_) => {}
        }
        Ok(())
    }

    /// The same, passing rows on as it goes, as the results that `wrap` makes of them.
    pub fn stream<T>(
        &mut self,
        set: RowSet<'_>,
        early: &EarlyOutput<'_, T>,
        wrap: impl Fn(Piece) -> T,
    ) -> Result<()> {
        let mut parts = set.chunks(ROWS_AT_ONCE);
        parts.try_for_each(|part| self.write(part).and_then(|()| self.relieve(early, &wrap)))
    }

    /// Writes a record as it was, but for `edits`.
    pub fn write_edited(&mut self, record: Record<'_>, edits: Vec<Edit>) -> Result<()> {
        if let Style::Verbatim(separator) = &self.format.style {
            write_record(separator, &mut self.text.rows, |out| record.write_edited(edits, out));
            return Ok(());
        }
        self.write(RowSet::bare(self.batch, &[record.index as u32]))?;
        #[cfg(feature = "parquet")]
        if let (Style::Table(format), Some(table)) = (&self.format.style, &mut self.table) {
            table.edit_last(format, record, edits)?;
        }
        Ok(())
    }

    /// JSON Lines can take members that the first records lacked, but a table cannot.
    fn check_late_members(&self, record: Record<'_>) -> Result<()> {
        let late = self.format.late.map_or(Value::Absent, |field| record.field(field));
        let Value::Json(members) = late else { return Ok(()) };
        let is_taken = |key: &Vec<u8>| memchr::memmem::find(members, key).is_some();
        match &self.format.style {
            Style::Columns(Syntax::Json(keys, inputs)) if !keys[*inputs..].iter().any(is_taken) => {
                Ok(())
            }
            _ => {
                let members: BTreeMap<String, IgnoredAny> =
                    serde_json::from_slice(&writing::strict_json(members)).unwrap_or_default();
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
        let text = self.text.rows.len();
        let bytes = text;
        #[cfg(feature = "parquet")]
        let bytes = self.table.as_ref().map_or(bytes, TableRows::bytes);
        if bytes < FLUSH_BYTES && (text < CACHED_BYTES || !early.is_next()) {
            return Ok(());
        }
        early.send(wrap(self.take()?))?;
        *self = self.format.rows(self.batch);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Piece> {
        self.take()
    }

    fn take(&mut self) -> Result<Piece> {
        #[cfg(feature = "parquet")]
        if let (Style::Table(format), Some(table)) = (&self.format.style, self.table.take()) {
            return table.finish(format, self.batch).map(Piece::Arrays);
        }
        Ok(Piece::Text(std::mem::take(&mut self.text)))
    }
}

#[inline(always)]
fn write_record(separator: &[u8], out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    if separator.is_empty() {
        write(out);
        out.extend((!matches!(out.last(), Some(b'\n' | b'\r'))).then_some(b'\n'));
    } else {
        out.extend_from_slice(separator);
        write(out);
    }
}
