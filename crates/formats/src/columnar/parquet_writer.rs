//! Writing Parquet. Rows gather into row groups, which the threads that feed it encode.

use std::io::{self, Write};
use std::sync::Arc;

use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use bytes::Bytes;
use parquet::arrow::arrow_writer::{
    ArrowColumnChunk, ArrowRowGroupWriterFactory, ArrowWriterOptions, compute_leaves,
};
use parquet::arrow::{
    ARROW_SCHEMA_META_KEY, ArrowSchemaConverter, ArrowWriter, encode_arrow_schema,
};
use parquet::basic::Compression;
use parquet::column::writer::ColumnCloseResult;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{ColumnPath, SchemaDescriptor};

use super::categories::Categories;
use super::dictionary::{Dictionary, is_categorical};
use super::types::{all_retyped, as_declared, decoded_schema};
use crate::files::{Backlog, Chores};

/// A row group ends once its arrays take this much memory.
const GROUP_BYTES: usize = 8 << 20;

pub(crate) struct ParquetWriter {
    /// Its bytes are passed on after each row group.
    file: SerializedFileWriter<Vec<u8>>,
    encoders: Arc<ArrowRowGroupWriterFactory>,
    schema: SchemaRef,
    /// For each column.
    categories: Vec<Categories>,
    /// The rows of the next row group, as an array for each column of each write.
    gathered: Vec<Vec<ArrayRef>>,
    gathered_bytes: usize,
    /// How many row groups have been ended.
    groups: usize,
    backlog: Backlog<Vec<Chunk>>,
}

/// One leaf column of a row group, encoded.
enum Chunk {
    Plain(ArrowColumnChunk),
    Categories(Bytes, ColumnCloseResult),
}

impl ParquetWriter {
    /// `grids` names the columns that hold grids as text.
    pub fn new(schema: SchemaRef, grids: &[String], chores: &Chores) -> io::Result<Self> {
        // Left to itself, the crate stores a `date64` as a bare integer.
        let as_date =
            |data_type: &DataType| (*data_type == DataType::Date64).then_some(DataType::Date32);
        let stored = all_retyped(&schema, as_date);
        let options = ArrowWriterOptions::new()
            .with_properties(properties(&schema, grids))
            .with_parquet_schema(ArrowSchemaConverter::new().convert(&stored)?)
            .with_skip_arrow_metadata(true);
        let writer = ArrowWriter::try_new_with_options(Vec::new(), schema.clone(), options)?;
        let (file, encoders) = writer.into_serialized_writer()?;
        Ok(Self {
            file,
            encoders: Arc::new(encoders),
            categories: schema.fields().iter().map(|field| Categories::new(field)).collect(),
            schema,
            gathered: Vec::new(),
            gathered_bytes: 0,
            groups: 0,
            backlog: Backlog::new(chores),
        })
    }

    pub fn write(&mut self, arrays: Vec<ArrayRef>, out: &mut impl Write) -> io::Result<()> {
        let columns = self.schema.fields().iter().zip(&arrays);
        for ((field, array), categories) in columns.zip(&mut self.categories) {
            if !field.is_nullable() && array.null_count() > 0 {
                return Err(io::Error::other(format!(
                    "{:?} has nulls, which the first input forbids; give this input first",
                    field.name()
                )));
            }
            // A NumPy array of bytes is read as text unless it has any that are none.
            if field.data_type().is_string() && array.data_type().is_binary() {
                return Err(io::Error::other(format!(
                    "{:?} has bytes that are not UTF-8; decode them, or write .npz",
                    field.name()
                )));
            }
            categories.add(array);
            self.gathered_bytes += array.get_array_memory_size();
        }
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
        for pair in footer(&self.final_schema()) {
            self.file.append_key_value_metadata(pair);
        }
        out.write_all(&self.file.into_inner()?)
    }

    /// The schema that the file declares: the input's own, with keys that fit all its categories.
    fn final_schema(&self) -> Schema {
        let mut metadata = self.schema.metadata().clone();
        let declared =
            metadata.remove(ARROW_SCHEMA_META_KEY).and_then(|text| decoded_schema(&text));
        let mut fields = Vec::new();
        for (field, categories) in self.schema.fields().iter().zip(&self.categories) {
            fields.push(as_declared(categories.fitting(field), declared.as_ref()));
        }
        Schema::new_with_metadata(fields, metadata)
    }

    /// Hands the gathered rows to the backlog, to be encoded as a row group.
    fn end_group(&mut self) {
        let parts = std::mem::take(&mut self.gathered);
        let index = self.groups;
        let encoders = Arc::clone(&self.encoders);
        let schema = Arc::clone(&self.schema);
        let leaves = self.file.schema_descr().clone();
        self.backlog.add(move || encode_group(&encoders, &schema, &leaves, index, parts));
        self.gathered_bytes = 0;
        self.groups += 1;
    }

    /// Writes the row groups that are ready, and waits until at most `most_left` are outstanding.
    fn pass_on(&mut self, most_left: usize, out: &mut impl Write) -> io::Result<()> {
        while let Some(chunks) = self.backlog.next(most_left)? {
            let mut group = self.file.next_row_group()?;
            for chunk in chunks {
                match chunk {
                    Chunk::Plain(chunk) => chunk.append_to_row_group(&mut group)?,
                    Chunk::Categories(bytes, closed) => group.append_column(&bytes, closed)?,
                }
            }
            group.close()?;
            out.write_all(self.file.inner())?;
            self.file.inner_mut().clear();
        }
        Ok(())
    }
}

fn properties(schema: &Schema, grids: &[String]) -> WriterProperties {
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_write_batch_size(1 << 13);
    for field in schema.fields() {
        let path = || ColumnPath::from(field.name().as_str());
        if grids.contains(field.name()) {
            // Grids never repeat, and Snappy would take longer than solving to save a fifth of
            // their bytes.
            properties = properties
                .set_column_compression(path(), Compression::UNCOMPRESSED)
                .set_column_statistics_enabled(path(), EnabledStatistics::None)
                .set_column_dictionary_enabled(path(), false);
        } else if field.data_type().is_numeric() {
            properties = properties.set_column_dictionary_enabled(path(), false);
        }
    }
    properties.build()
}

/// Encodes the row group at `index`. Each of `parts` has an array for each column.
fn encode_group(
    factory: &ArrowRowGroupWriterFactory,
    schema: &Schema,
    leaves: &SchemaDescriptor,
    index: usize,
    parts: Vec<Vec<ArrayRef>>,
) -> io::Result<Vec<Chunk>> {
    // There is one for each leaf, and a nested column has several leaves.
    let mut encoders = factory.create_column_writers(index)?.into_iter();
    let mut chunks = Vec::new();
    for (column, field) in schema.fields().iter().enumerate() {
        let arrays = parts.iter().map(|arrays| &arrays[column]);
        let count = (chunks.len()..leaves.num_columns())
            .take_while(|&leaf| leaves.get_column_root_idx(leaf) == column)
            .count();
        let mut own = Vec::from_iter(encoders.by_ref().take(count));
        if is_categorical(field) {
            let mut dictionary = Dictionary::default();
            arrays.for_each(|array| dictionary.add(array));
            let (bytes, closed) = dictionary.finish(leaves.column(chunks.len()))?;
            chunks.push(Chunk::Categories(bytes, closed));
            continue;
        }
        for array in arrays {
            // A later input may spell the type in another way.
            let field = Field::clone(field).with_data_type(array.data_type().clone());
            for (leaf, encoder) in compute_leaves(&field, array)?.iter().zip(&mut own) {
                encoder.write(leaf)?;
            }
        }
        for encoder in own {
            chunks.push(Chunk::Plain(encoder.close()?));
        }
    }
    Ok(chunks)
}

/// The metadata of `schema`, sorted so that every run writes the same bytes, and then the schema.
fn footer(schema: &Schema) -> Vec<KeyValue> {
    let mut pairs =
        Vec::from_iter(schema.metadata().iter().map(|(key, value)| (key.clone(), value.clone())));
    pairs.sort_unstable();
    pairs.push((ARROW_SCHEMA_META_KEY.into(), encode_arrow_schema(schema)));
    pairs.into_iter().map(|(key, value)| KeyValue::new(key, value)).collect()
}
