//! Writing Parquet. Rows gather into row groups, which the threads that feed it encode.

use std::io::{self, Write};
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_schema::SchemaRef;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::{ArrowColumnChunk, ArrowRowGroupWriterFactory, compute_leaves};
use parquet::basic::Compression;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::ColumnPath;

use crate::files::{Backlog, Chores};

/// A row group ends once its arrays take this much memory.
const GROUP_BYTES: usize = 8 << 20;

pub(super) struct ParquetWriter {
    /// Its bytes are passed on after each row group.
    file: SerializedFileWriter<Vec<u8>>,
    encoders: Arc<ArrowRowGroupWriterFactory>,
    schema: SchemaRef,
    gathered: Vec<Vec<ArrayRef>>,
    gathered_bytes: usize,
    groups: usize,
    backlog: Backlog<Vec<ArrowColumnChunk>>,
}

impl ParquetWriter {
    /// `grids` names the columns of digits. They never repeat, and Snappy would take longer than
    /// solving to save a fifth of their bytes, so they are stored plain.
    pub fn new(schema: SchemaRef, grids: &[&str], chores: &Chores) -> io::Result<Self> {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_write_batch_size(1 << 13);
        for field in schema.fields() {
            let path = || ColumnPath::from(field.name().as_str());
            if grids.contains(&field.name().as_str()) {
                properties = properties
                    .set_column_compression(path(), Compression::UNCOMPRESSED)
                    .set_column_statistics_enabled(path(), EnabledStatistics::None)
                    .set_column_dictionary_enabled(path(), false);
            } else if field.data_type().is_numeric() {
                properties = properties.set_column_dictionary_enabled(path(), false);
            }
        }
        let writer = ArrowWriter::try_new(Vec::new(), schema.clone(), Some(properties.build()))?;
        let (file, encoders) = writer.into_serialized_writer()?;
        Ok(Self {
            file,
            encoders: Arc::new(encoders),
            schema,
            gathered: Vec::new(),
            gathered_bytes: 0,
            groups: 0,
            backlog: Backlog::new(chores),
        })
    }

    pub fn write(&mut self, arrays: Vec<ArrayRef>, out: &mut impl Write) -> io::Result<()> {
        self.gathered_bytes +=
            arrays.iter().map(|array| array.get_array_memory_size()).sum::<usize>();
        self.gathered.push(arrays);
        if self.gathered_bytes >= GROUP_BYTES {
            self.end_group();
        }
        self.pass_on(rayon::current_num_threads(), out)
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        if !self.gathered.is_empty() {
            self.end_group();
        }
        self.backlog.hurry();
        self.pass_on(0, out)?;
        out.write_all(&self.file.into_inner()?)
    }

    fn end_group(&mut self) {
        let (parts, index) = (std::mem::take(&mut self.gathered), self.groups);
        let (encoders, schema) = (Arc::clone(&self.encoders), self.schema.clone());
        (self.gathered_bytes, self.groups) = (0, index + 1);
        self.backlog.add(move || {
            let mut encoders = encoders.create_column_writers(index)?;
            for arrays in parts {
                let mut encoders = encoders.iter_mut();
                for (field, array) in schema.fields().iter().zip(&arrays) {
                    for (leaf, encoder) in compute_leaves(field, array)?.iter().zip(&mut encoders) {
                        encoder.write(leaf)?;
                    }
                }
            }
            encoders.into_iter().map(|encoder| Ok(encoder.close()?)).collect()
        });
    }

    fn pass_on(&mut self, most_left: usize, out: &mut impl Write) -> io::Result<()> {
        while let Some(chunks) = self.backlog.next(most_left)? {
            let mut group = self.file.next_row_group()?;
            chunks.into_iter().try_for_each(|chunk| chunk.append_to_row_group(&mut group))?;
            group.close()?;
            out.write_all(self.file.inner())?;
            self.file.inner_mut().clear();
        }
        Ok(())
    }
}
