//! Writing Parquet. Rows gather into row groups, which the threads that feed it encode.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field, FieldRef, Schema, SchemaRef};
use parquet::arrow::arrow_writer::{
    ArrowColumnChunk, ArrowRowGroupWriterFactory, ArrowWriterOptions, compute_leaves,
};
use parquet::arrow::{
    ARROW_SCHEMA_META_KEY, ArrowSchemaConverter, ArrowWriter, encode_arrow_schema,
};
use parquet::basic::Compression;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::ColumnPath;

use super::types::{as_declared, decoded_schema, retyped, widened};
use super::values::write_value;
use crate::files::{Backlog, Chores};

/// A row group ends once its arrays take this much memory.
const GROUP_BYTES: usize = 8 << 20;

pub(crate) struct ParquetWriter {
    /// Its bytes are passed on after each row group.
    file: SerializedFileWriter<Vec<u8>>,
    encoders: Arc<ArrowRowGroupWriterFactory>,
    schema: SchemaRef,
    /// For each column that is a dictionary, its values so far, up to more than its keys can count.
    categories: Vec<HashSet<Vec<u8>>>,
    gathered: Vec<Vec<ArrayRef>>,
    gathered_bytes: usize,
    groups: usize,
    backlog: Backlog<Vec<ArrowColumnChunk>>,
}

/// For a dictionary with narrow keys.
fn most_categories(field: &Field) -> Option<usize> {
    let DataType::Dictionary(keys, _) = field.data_type() else { return None };
    let bits = 8 * keys.primitive_width().filter(|&bytes| bytes < 4)?;
    Some((1 << (bits - usize::from(keys.is_signed_integer()))) - 1)
}

impl ParquetWriter {
    /// `grids` names the columns of digits. They never repeat, and Snappy would take longer than
    /// solving to save a fifth of their bytes, so they are stored plain.
    pub fn new(schema: SchemaRef, grids: &[String], chores: &Chores) -> io::Result<Self> {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_write_batch_size(1 << 13);
        for field in schema.fields() {
            let path = || ColumnPath::from(field.name().as_str());
            if grids.contains(field.name()) {
                properties = properties
                    .set_column_compression(path(), Compression::UNCOMPRESSED)
                    .set_column_statistics_enabled(path(), EnabledStatistics::None)
                    .set_column_dictionary_enabled(path(), false);
            } else if field.data_type().is_numeric() {
                properties = properties.set_column_dictionary_enabled(path(), false);
            }
        }
        // Left to itself, the crate stores a `date64` as a bare integer.
        let as_date =
            |data_type: &DataType| (*data_type == DataType::Date64).then_some(DataType::Date32);
        let stored = Schema::new(Vec::from_iter(
            schema.fields().iter().map(|field| retyped(field, as_date)),
        ));
        let options = ArrowWriterOptions::new()
            .with_properties(properties.build())
            .with_parquet_schema(ArrowSchemaConverter::new().convert(&stored)?)
            .with_skip_arrow_metadata(true);
        let writer = ArrowWriter::try_new_with_options(Vec::new(), schema.clone(), options)?;
        let (file, encoders) = writer.into_serialized_writer()?;
        Ok(Self {
            file,
            encoders: Arc::new(encoders),
            categories: vec![HashSet::new(); schema.fields().len()],
            schema,
            gathered: Vec::new(),
            gathered_bytes: 0,
            groups: 0,
            backlog: Backlog::new(chores),
        })
    }

    pub fn write(&mut self, arrays: Vec<ArrayRef>, out: &mut impl Write) -> io::Result<()> {
        for ((field, array), known) in
            self.schema.fields().iter().zip(&arrays).zip(&mut self.categories)
        {
            if !field.is_nullable() && array.null_count() > 0 {
                return Err(io::Error::other(format!(
                    "{:?} has nulls, which the first input forbids; give this input first",
                    field.name()
                )));
            }
            let values = array.as_any_dictionary_opt().map_or(array, |array| array.values());
            let most = most_categories(field);
            for row in (0..values.len()).filter(|_| most.is_some()) {
                if Some(known.len()) > most {
                    break;
                }
                let mut text = Vec::new();
                write_value(values, row, &mut text);
                known.insert(text);
            }
        }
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
        let fitting = |(field, known): (&FieldRef, &HashSet<_>)| match most_categories(field) {
            Some(most) if known.len() <= most => Field::clone(field),
            _ if matches!(field.data_type(), DataType::Dictionary(..)) && known.is_empty() => {
                Field::clone(field)
            }
            _ => retyped(field, widened),
        };
        let mut metadata = self.schema.metadata().clone();
        let declared =
            metadata.remove(ARROW_SCHEMA_META_KEY).and_then(|text| decoded_schema(&text));
        let fields = self.schema.fields().iter().zip(&self.categories).map(fitting);
        let schema = Schema::new_with_metadata(
            Vec::from_iter(fields.map(|field| as_declared(field, declared.as_ref()))),
            metadata,
        );
        let mut footer = Vec::from_iter(
            schema.metadata().iter().map(|(key, value)| (key.clone(), value.clone())),
        );
        footer.sort();
        for (key, value) in
            footer.into_iter().chain([(ARROW_SCHEMA_META_KEY.into(), encode_arrow_schema(&schema))])
        {
            self.file.append_key_value_metadata(KeyValue::new(key, value));
        }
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
                    // A later input may spell the type in another way.
                    let field = Field::clone(field).with_data_type(array.data_type().clone());
                    for (leaf, encoder) in compute_leaves(&field, array)?.iter().zip(&mut encoders)
                    {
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
