//! An output that takes the rows of one input after another. This is the serial end of a job.

use std::io::Write;

use super::row_format::{Piece, RowFormat, Style};
use crate::corpus::{Corpus, Envelope};
use crate::files::Output;
use crate::model::{Error, Result};
use crate::report::{Syntax, csv_row};

pub(super) struct RowFile<'a> {
    pub out: Output<'a>,
    /// The first input that had a structure, and that structure in words.
    first: Option<(String, String)>,
    /// What opens the file. An input with no structure only offers it, in case no other follows.
    head: Option<Vec<u8>>,
    tail: Vec<u8>,
    has_rows: bool,
    #[cfg(feature = "parquet")]
    table: Option<crate::columnar::Writer>,
}

impl<'a> RowFile<'a> {
    pub fn new(out: Output<'a>) -> Self {
        Self {
            out,
            first: None,
            head: None,
            tail: Vec::new(),
            has_rows: false,
            #[cfg(feature = "parquet")]
            table: None,
        }
    }

    /// Opens the file for the first input, and checks that each later one fits in it.
    pub fn begin(&mut self, corpus: &Corpus, format: &RowFormat, has_header: bool) -> Result<()> {
        let columns = |names: &[String]| format!("columns {}", names.join(","));
        let structure = match &format.style {
            Style::Verbatim(_) => corpus.structure(),
            Style::Columns(Syntax::Csv) => columns(&format.names),
            #[cfg(feature = "parquet")]
            Style::Table(table) => columns(&Vec::from_iter(
                table
                    .schema
                    .fields()
                    .iter()
                    .map(|field| format!("{}: {}", field.name(), field.data_type())),
            )),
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
        match &format.style {
            Style::Verbatim(_) => (self.head, self.tail) = (Some(head.clone()), tail.clone()),
            Style::Columns(Syntax::Csv) if has_header && !format.names.is_empty() => {
                self.head = Some(csv_row(&format.names))
            }
            #[cfg(feature = "parquet")]
            Style::Table(table) => {
                let grids = Vec::from_iter(table.grids.iter().map(String::as_str));
                let writer = crate::columnar::Writer::new(
                    table.container,
                    table.schema.clone(),
                    &grids,
                    &self.out.chores(),
                );
                self.table = Some(writer.map_err(Error::Write)?);
            }
            _ => {}
        }
        if corpus.is_blank() {
            return Ok(());
        }
        self.first = Some((corpus.name().to_owned(), structure));
        self.out.put(&self.head.take().unwrap_or_default())
    }

    pub fn put(&mut self, piece: Piece, format: &RowFormat) -> Result<()> {
        match piece {
            Piece::Text(buffer) => {
                let rows = match &format.style {
                    Style::Verbatim(separator) if !self.has_rows => {
                        buffer.rows.get(separator.len()..).unwrap_or_default()
                    }
                    _ => &buffer.rows,
                };
                self.has_rows |= !rows.is_empty();
                self.out.put(rows).map(|()| format.recycle(buffer))
            }
            #[cfg(feature = "parquet")]
            Piece::Arrays(arrays) => self
                .table
                .as_mut()
                .expect("it was begun")
                .write(arrays, &mut self.out)
                .map_err(Error::Write),
        }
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
        self.out.put(
            &[self.head.take().unwrap_or_default(), std::mem::take(&mut self.tail)].concat(),
        )?;
        self.flush().map(|()| self.out)
    }
}
