//! Parquet: each column with its type, and grids as strings.

use model::{Error, Result};

use super::arrays::{self, Arrays, Container};
use crate::columnar::ParquetWriter;
use crate::files::{Chores, Output};
use crate::sink::encoder::{Format, Piece, Sink};

pub(in crate::sink) const PARQUET: Format = Format {
    extensions: &["parquet", "pq"],
    has_columns: true,
    is_binary: true,
    encoder: |table| Ok(Box::new(Arrays::new(table, Container::Parquet, sink))),
};

fn sink(encoder: &Arrays, chores: &Chores) -> Result<Box<dyn Sink>> {
    let writer = ParquetWriter::new(encoder.schema.clone(), &encoder.grids, chores);
    Ok(Box::new(writer.map_err(Error::Write)?))
}

impl Sink for ParquetWriter {
    fn put(&mut self, piece: &mut Piece, out: &mut Output<'_>) -> Result<()> {
        let Some(arrays) = arrays::take_from(piece) else { return Ok(()) };
        self.write(arrays, out).map_err(Error::Write)
    }

    fn end(self: Box<Self>, out: &mut Output<'_>) -> Result<()> {
        self.finish(out).map_err(Error::Write)
    }
}
