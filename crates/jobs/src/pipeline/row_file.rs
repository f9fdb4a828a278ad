//! An output that takes the rows of one input after another. This is the serial end of a job.

use std::io::Write;

use formats::corpus::Envelope;
use formats::files::{Output, OutputFormat};
use formats::records::FieldType;
use formats::writing::{Syntax, csv_row, with_tabs};
use model::{Error, Result};

use super::row_format::{Piece, RowFormat, Style};
use crate::Corpus;

pub(super) struct RowFile<'a> {
    pub out: Output<'a>,
    /// The first input that had a structure, and that structure in words.
    first: Option<(String, String)>,
    /// What opens the file. An input with no structure only offers it, in case no other follows.
    head: Option<Vec<u8>>,
    tail: Vec<u8>,
    has_rows: bool,
    /// Rows come as CSV or as JSON Lines, and two formats are those respelt.
    pub format: OutputFormat,
    #[cfg(feature = "parquet")]
    table: Option<formats::columnar::Writer>,
}

impl<'a> RowFile<'a> {
    pub fn new(out: Output<'a>) -> Self {
        Self {
            out,
            first: None,
            head: None,
            tail: Vec::new(),
            has_rows: false,
            format: OutputFormat::Lines,
            #[cfg(feature = "parquet")]
            table: None,
        }
    }

    /// Opens the file for the first input, and checks that each later one fits in it.
    pub fn begin(&mut self, corpus: &Corpus, format: &RowFormat, has_header: bool) -> Result<()> {
        #[cfg(feature = "parquet")]
        let members = corpus
            .table()
            .filter(|_| format.is_whole)
            .map_or(&[][..], |table| table.other_members());
        #[cfg(feature = "parquet")]
        if !members.is_empty() && (format.format != OutputFormat::Npz || self.first.is_some()) {
            let names =
                Vec::from_iter(members.iter().map(|(name, _)| format!("{name:?}"))).join(", ");
            corpus.meter().warn("members", 0, || {
                format!("arrays of another length than the puzzles were left out: {names}")
            });
        }
        let columns = |names: &[String]| format!("columns {}", names.join(","));
        let structure = match &format.style {
            Style::Verbatim(_) => corpus.structure(),
            Style::Columns(Syntax::Csv) => columns(&format.names),
            #[cfg(feature = "parquet")]
            Style::Table(table) => columns(&formats::columnar::described(&table.schema)),
            _ => String::new(),
        };
        match &self.first {
            Some(_) if corpus.is_blank() => return Ok(()),
            Some((first, own)) if !own.eq_ignore_ascii_case(&structure) => {
                let cause = format!(
                    "its records ({structure}) cannot go in one file with those of {first} ({own})"
                );
                return Err(Error::in_file(corpus.name(), cause));
            }
            // The last grid of one file must not run into the first of the next.
            Some(_) if corpus.is_drawn() && matches!(format.style, Style::Verbatim(_)) => {
                return self.out.put(b"\n");
            }
            Some(_) => return Ok(()),
            None => {}
        }
        let Envelope { head, tail, .. } = corpus.envelope();
        self.format = format.format;
        match &format.style {
            Style::Verbatim(_) => (self.head, self.tail) = (Some(head.clone()), tail.clone()),
            Style::Columns(Syntax::Csv) if has_header && !format.names.is_empty() => {
                self.head = Some(csv_row(&format.names))
            }
            #[cfg(feature = "parquet")]
            Style::Table(table) => {
                self.begin_table(table.schema.clone(), &table.grids)?.add_members(members)
            }
            _ => {}
        }
        if corpus.is_blank() {
            return Ok(());
        }
        self.first = Some((corpus.name().to_owned(), structure));
        self.head.take().map_or(Ok(()), |head| self.put_text(&head))
    }

    /// Opens it for rows that are of no input.
    pub fn begin_own(&mut self, format: OutputFormat, columns: &[(&str, FieldType)]) -> Result<()> {
        self.format = format;
        if format == OutputFormat::Npy && columns.len() > 1 {
            return Err(Error::invalid("an .npy file cannot hold several columns; name it .npz"));
        }
        match format.is_binary() {
            false => Ok(()),
            #[cfg(feature = "parquet")]
            true => {
                let field = |&(name, kind): &(&str, _)| {
                    arrow_schema::Field::new(name, formats::columnar::data_type(kind), true)
                };
                let grids = columns.iter().filter(|(_, kind)| *kind == FieldType::Grid);
                let grids = Vec::from_iter(grids.map(|(name, _)| name.to_string()));
                self.begin_table(
                    arrow_schema::Schema::new(Vec::from_iter(columns.iter().map(field))).into(),
                    &grids,
                )
                .map(drop)
            }
            #[cfg(not(feature = "parquet"))]
            true => Err(Error::invalid("the feature `parquet` was left out")),
        }
    }

    #[cfg(feature = "parquet")]
    fn begin_table(
        &mut self,
        schema: arrow_schema::SchemaRef,
        grids: &[String],
    ) -> Result<&mut formats::columnar::Writer> {
        use formats::columnar::{Container, Writer};
        let container = match self.format {
            OutputFormat::Npz => Container::Npz,
            OutputFormat::Npy => Container::Npy,
            _ => Container::Parquet,
        };
        Ok(self.table.insert(
            Writer::new(container, schema, grids, &self.out.chores()).map_err(Error::Write)?,
        ))
    }

    pub fn put(&mut self, piece: Piece, format: &RowFormat) -> Result<()> {
        match piece {
            Piece::Text(buffer) => {
                let rows = match &format.style {
                    Style::Verbatim(separator) if !self.has_rows => {
                        self.has_rows = buffer.rows.len() > separator.len();
                        buffer.rows.get(separator.len()..).unwrap_or_default()
                    }
                    _ => &buffer.rows,
                };
                self.put_text(rows).map(|()| format.recycle(buffer))
            }
            #[cfg(feature = "parquet")]
            Piece::Arrays(arrays) => self.put_arrays(arrays),
        }
    }

    /// Takes whole rows.
    pub fn put_text(&mut self, rows: &[u8]) -> Result<()> {
        match self.format {
            OutputFormat::Tsv => self.out.put(&with_tabs(rows)),
            OutputFormat::Json => {
                let mut start = 0;
                for end in memchr::memchr_iter(b'\n', rows) {
                    let is_first = !std::mem::replace(&mut self.has_rows, true);
                    self.out.put(if is_first { b"[\n" } else { b",\n" })?;
                    self.out.put(&rows[std::mem::replace(&mut start, end + 1)..end])?;
                }
                Ok(())
            }
            _ => self.out.put(rows),
        }
    }

    #[cfg(feature = "parquet")]
    pub fn put_arrays(&mut self, arrays: Vec<arrow_array::ArrayRef>) -> Result<()> {
        self.table
            .as_mut()
            .expect("it was begun")
            .write(arrays, &mut self.out)
            .map_err(Error::Write)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(Error::Write)
    }

    /// Writes the end of the file, but does not put it in place.
    pub fn close(mut self) -> Result<Output<'a>> {
        #[cfg(feature = "parquet")]
        self.table
            .take()
            .map_or(Ok(()), |table| table.finish(&mut self.out))
            .map_err(Error::Write)?;
        self.head.take().map_or(Ok(()), |head| self.put_text(&head))?;
        match self.format {
            OutputFormat::Json => self.out.put(if self.has_rows { b"\n]\n" } else { b"[]\n" })?,
            _ => self.out.put(&self.tail)?,
        }
        self.flush().map(|()| self.out)
    }
}
