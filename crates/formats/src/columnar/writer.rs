//! A table on its way to a file.

use std::io::{self, Write};

use arrow_array::ArrayRef;
use arrow_schema::SchemaRef;

use super::numpy_writer::NumpyWriter;
use super::parquet_writer::ParquetWriter;
use super::reader::Container;
use crate::files::{Chores, Slice};

pub struct Writer(Format);

enum Format {
    Parquet(Box<ParquetWriter>),
    Numpy(NumpyWriter),
}

impl Writer {
    /// `grids` names the columns that hold puzzles or solutions.
    pub fn new(
        container: Container,
        schema: SchemaRef,
        grids: &[String],
        chores: &Chores,
    ) -> io::Result<Self> {
        Ok(Self(match container {
            Container::Parquet => {
                Format::Parquet(ParquetWriter::new(schema, grids, chores)?.into())
            }
            _ => Format::Numpy(NumpyWriter::new(schema, container == Container::Npz)?),
        }))
    }

    /// Has an archive end with these members of the one that was read.
    pub fn add_members(&mut self, members: &[(String, Slice)]) {
        if let Format::Numpy(writer) = &mut self.0 {
            writer.others.extend_from_slice(members);
        }
    }

    /// Takes an array for each column.
    pub fn write(&mut self, arrays: Vec<ArrayRef>, out: &mut impl Write) -> io::Result<()> {
        match &mut self.0 {
            _ if arrays.first().is_none_or(|array| array.is_empty()) => Ok(()),
            Format::Parquet(writer) => writer.write(arrays, out),
            Format::Numpy(writer) => writer.write(&arrays),
        }
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        match self.0 {
            Format::Parquet(writer) => writer.finish(out),
            Format::Numpy(writer) => writer.finish(out),
        }
    }
}
