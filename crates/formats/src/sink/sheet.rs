//! A table that a job fills a row at a time, such as the faults that `check` lists.

use std::fmt;

use model::{Result, Symbols};

use super::encoder::Rows;
use super::format::OutputFormat;
use super::table::{Column, Table};
use super::writer::{Encoding, Writer};
use crate::files::Output;
use crate::records::{FieldType, OwnedValues, Value, Values};

/// Rows go to the file in groups of this many.
const GROUP: usize = 1 << 10;

pub struct Sheet<'a> {
    writer: Writer<'a>,
    format: OutputFormat,
    columns: Vec<Column>,
    /// These two may be changed until the first rows are passed on.
    pub symbols: Symbols,
    pub has_header: bool,
    per_page: Option<usize>,
    encoding: Option<Encoding<'static>>,
    /// The rows that wait, by column.
    waiting: Vec<OwnedValues>,
}

impl<'a> Sheet<'a> {
    /// In the format that the name of `out` asks for, or else CSV.
    pub fn named(out: Output<'a>, columns: &[(&str, FieldType)]) -> Result<Self> {
        let format = OutputFormat::of(&out)?;
        Self::new(out, format.unwrap_or(OutputFormat::Csv), columns)
    }

    pub fn new(
        out: Output<'a>,
        format: OutputFormat,
        columns: &[(&str, FieldType)],
    ) -> Result<Self> {
        Self::with_pages(out, format, columns, None)
    }

    /// As [`new`](Self::new). With [`per_page`](Table::per_page), the format may be a book.
    pub fn with_pages(
        out: Output<'a>,
        format: OutputFormat,
        columns: &[(&str, FieldType)],
        per_page: Option<usize>,
    ) -> Result<Self> {
        let columns =
            Vec::from_iter(columns.iter().map(|&(name, field_type)| Column::own(name, field_type)));
        // A format that cannot take the columns says so now, before any work is done.
        format.encoder(&mut Table { per_page, ..Table::of_columns(columns.clone()) })?;
        Ok(Self {
            writer: Writer::new(out),
            format,
            waiting: vec![OwnedValues::default(); columns.len()],
            columns,
            symbols: Symbols::standard(9),
            has_header: true,
            per_page,
            encoding: None,
        })
    }

    /// Takes a value for each column, and ignores any further ones.
    pub fn push<'v>(&mut self, row: impl IntoIterator<Item = Value<'v>>) -> Result<()> {
        for (column, value) in self.waiting.iter_mut().zip(row) {
            column.push(value);
        }
        if self.waiting[0].len() < GROUP { Ok(()) } else { self.pass_on() }
    }

    /// Passes the rows on to the output, without waiting for a whole group.
    pub fn pass_on(&mut self) -> Result<()> {
        let encoding = match &mut self.encoding {
            Some(encoding) => encoding,
            unset => {
                let mut table = Table::of_columns(self.columns.clone());
                table.symbols = self.symbols.clone();
                table.has_header = self.has_header;
                table.per_page = self.per_page;
                unset.insert(self.writer.begin(self.format.encoder(&mut table)?, &table)?)
            }
        };
        let records = Vec::from_iter(0..self.waiting[0].len() as u32);
        let own =
            Vec::from_iter(self.waiting.iter().map(|column| (Values::Owned(column), &records[..])));
        let piece =
            encoding.piece_of(&Rows { batch: None, records: &records, own: &own, edits: &[] })?;
        self.waiting.iter_mut().for_each(OwnedValues::clear);
        self.writer.put(piece, encoding)
    }

    /// Lets a reader of a stream see the rows so far. A binary format keeps them for a whole group.
    pub fn flush(&mut self) -> Result<()> {
        if self.format.is_binary() {
            return Ok(());
        }
        self.pass_on()?;
        self.writer.flush()
    }

    /// Writes the end of the file, but does not put it in place.
    pub fn close(mut self) -> Result<Output<'a>> {
        self.pass_on()?;
        self.writer.close()
    }

    /// Ends the file, and puts it in place.
    pub fn finish(self) -> Result<()> {
        self.close()?.finish()
    }
}

impl fmt::Debug for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sheet").field(&self.writer).finish()
    }
}
