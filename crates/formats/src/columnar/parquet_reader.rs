//! Reading any rows of a Parquet file.

use std::fmt::Display;
use std::io::{self, BufReader};
use std::ops::Range;
use std::sync::Mutex;

use arrow_array::ArrayRef;
use arrow_schema::{Schema, SchemaRef};
use bytes::Bytes;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, ProjectionMask};
use parquet::basic::Compression;
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};
use parquet::file::reader::{ChunkReader, Length};

use super::dictionary::is_categorical;
use super::old_timestamps::with_room_for_years;
use super::pandas::RangeIndex;
use super::types::{all_retyped, widened};
use crate::files::Slice;

const MAX_FOOTER_BYTES: u32 = 64 << 20;
const MAX_GROUP_BYTES: u64 = 4 << 30;
const MAX_GROUP_ROWS: u64 = 1 << 26;
const MAX_ROW_BYTES: u64 = 1 << 20;

pub(super) struct ParquetFile {
    file: Slice,
    metadata: ArrowReaderMetadata,
    /// As it was stored, but with any range index as its last column. Its metadata has the schema
    /// that the footer declares, for the writer.
    schema: SchemaRef,
    index: Option<RangeIndex>,
    /// The first row of each row group, and then the number of rows.
    starts: Vec<u64>,
    /// The reader of the last batch. A job for the next rows resumes it, and decodes no page twice.
    paused: Mutex<Option<Paused>>,
}

struct Paused {
    reader: ParquetRecordBatchReader,
    /// The rows and columns of its next batch.
    rows: Range<u64>,
    columns: Vec<usize>,
}

fn corrupt(cause: impl Display) -> io::Error {
    io::Error::other(format!("the Parquet data is cut or corrupt: {cause}"))
}

impl ParquetFile {
    pub fn open(file: Slice) -> io::Result<Self> {
        check_footer(&file)?;
        let metadata =
            ArrowReaderMetadata::load(&file, ArrowReaderOptions::new()).map_err(corrupt)?;
        let mut starts = vec![0];
        for (index, group) in metadata.metadata().row_groups().iter().enumerate() {
            starts.push(starts[index] + checked_rows(group, index)?);
        }
        let metadata = with_room_for_years(&file, metadata).map_err(corrupt)?;
        let mut schema = stored_schema(&metadata);
        let metadata = with_wide_keys(metadata)?;
        let index = RangeIndex::add_to(&mut schema, starts[starts.len() - 1]);
        Ok(Self { file, metadata, schema: schema.into(), index, starts, paused: Mutex::new(None) })
    }

    pub fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }

    pub fn rows(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    /// The memory that these columns take for a row, in the row group where that is most.
    pub fn row_bytes(&self, columns: &[usize]) -> u64 {
        let of_group = |group| {
            let bytes: u64 = self.chunks(group, columns).map(decoded_bytes).sum();
            bytes / RowGroupMetaData::num_rows(group).max(1) as u64
        };
        self.metadata.metadata().row_groups().iter().map(of_group).max().unwrap_or(0)
    }

    /// `rows`, up to the end of their first row group if there are categories. A batch that spans two
    /// groups gets a new dictionary, in another order and without the values that it does not use.
    pub fn trimmed(&self, rows: Range<u64>) -> Range<u64> {
        let has_categories = self.schema.fields().iter().any(|field| is_categorical(field));
        match self.starts.get(self.group_of(rows.start) + 1) {
            Some(&end) if has_categories => rows.start..rows.end.min(end),
            _ => rows,
        }
    }

    /// Whether it takes long to reach `rows` from the start of their row group. Pages of lists do
    /// not say how many rows they hold, so skipping them means decoding them.
    pub fn skips_slowly(&self, rows: &Range<u64>, columns: &[usize]) -> bool {
        let index = self.group_of(rows.start);
        let is_list = |chunk: &ColumnChunkMetaData| chunk.column_descr().max_rep_level() > 0;
        self.metadata.metadata().row_groups().get(index).is_some_and(|group| {
            group.num_rows() as u64 > 2 * (rows.end - rows.start)
                && self.chunks(group, columns).any(is_list)
        })
    }

    /// The column chunks of `group` that belong to `columns`. A nested column has several.
    fn chunks<'a>(
        &self,
        group: &'a RowGroupMetaData,
        columns: &[usize],
    ) -> impl Iterator<Item = &'a ColumnChunkMetaData> {
        let schema = self.metadata.parquet_schema();
        let leaves = (0..schema.num_columns())
            .filter(move |&leaf| columns.contains(&schema.get_column_root_idx(leaf)));
        leaves.filter_map(|leaf| group.columns().get(leaf))
    }

    fn group_of(&self, row: u64) -> usize {
        self.starts.partition_point(|&start| start <= row) - 1
    }

    /// An array for each of `columns`, which must be in rising order.
    pub fn read(&self, rows: Range<u64>, columns: &[usize]) -> io::Result<Vec<ArrayRef>> {
        if let Some(index) = self.index
            && let [stored @ .., last] = columns
            && last + 1 == self.schema.fields().len()
        {
            let mut arrays = self.read_stored(rows.clone(), stored)?;
            arrays.push(index.read(rows));
            return Ok(arrays);
        }
        self.read_stored(rows, columns)
    }

    fn read_stored(&self, rows: Range<u64>, columns: &[usize]) -> io::Result<Vec<ArrayRef>> {
        let lock = || self.paused.lock().expect("nothing can panic under the lock");
        let paused = lock().take_if(|paused| paused.rows == rows && paused.columns == columns);
        let mut reader = match paused {
            Some(paused) => paused.reader,
            None => self.reader_from(&rows, columns)?,
        };
        let count = rows.end - rows.start;
        let batch = match reader.next() {
            Some(Ok(batch)) if batch.num_rows() as u64 == count => batch,
            Some(Err(cause)) => return Err(corrupt(cause)),
            _ => return Err(corrupt("it has fewer rows than its footer says")),
        };
        *lock() =
            Some(Paused { reader, rows: rows.end..rows.end + count, columns: columns.to_vec() });
        Ok(batch.columns().to_vec())
    }

    /// A reader whose first batch is `rows`, and which goes on in batches of that size.
    fn reader_from(
        &self,
        rows: &Range<u64>,
        columns: &[usize],
    ) -> io::Result<ParquetRecordBatchReader> {
        let first = self.group_of(rows.start);
        let mask = ProjectionMask::roots(self.metadata.parquet_schema(), columns.to_vec());
        ParquetRecordBatchReaderBuilder::new_with_metadata(self.file.clone(), self.metadata.clone())
            .with_row_groups((first..self.starts.len() - 1).collect())
            .with_offset((rows.start - self.starts[first]) as usize)
            .with_projection(mask)
            .with_batch_size((rows.end - rows.start) as usize)
            .build()
            .map_err(corrupt)
    }
}

/// A file ends with the length of its footer, and a magic string.
fn check_footer(file: &Slice) -> io::Result<()> {
    let tail = file.bytes(file.len().saturating_sub(8), 8).map_err(corrupt)?;
    let [a, b, c, d, b'P', b'A', b'R', b'1'] = *tail else {
        return Err(corrupt("it has no footer"));
    };
    if u32::from_le_bytes([a, b, c, d]) > MAX_FOOTER_BYTES {
        return Err(io::Error::other("the Parquet footer is past the limit of 64 MiB"));
    }
    Ok(())
}

/// The number of rows in the row group at `index`, unless it cannot be read or is too large.
fn checked_rows(group: &RowGroupMetaData, index: usize) -> io::Result<u64> {
    let chunks = group.columns();
    let is_unknown = |codec| matches!(codec, Compression::BROTLI(_) | Compression::LZO);
    if chunks.iter().any(|chunk| is_unknown(chunk.compression())) {
        let cause = "this Parquet file uses brotli or LZO; save it with snappy, zstd or gzip";
        return Err(io::Error::other(cause));
    }
    let rows = u64::try_from(group.num_rows()).map_err(corrupt)?;
    let stored = chunks.iter().map(|chunk| chunk.uncompressed_size() as u64);
    let stored = stored.fold(0, u64::saturating_add);
    let decoded = chunks.iter().map(decoded_bytes).fold(0, u64::saturating_add);
    if rows > MAX_GROUP_ROWS || stored > MAX_GROUP_BYTES || decoded / rows.max(1) > MAX_ROW_BYTES {
        return Err(io::Error::other(format!(
            "row group {} is past the limit of 4 GiB, 67,108,864 rows, or 1 MiB a row",
            index + 1
        )));
    }
    Ok(rows)
}

/// The file's schema. The `parquet` crate leaves the declared one out of its metadata, so that is
/// put back.
fn stored_schema(metadata: &ArrowReaderMetadata) -> Schema {
    let mut schema = Schema::clone(metadata.schema());
    let footer = metadata.metadata().file_metadata().key_value_metadata().into_iter().flatten();
    for pair in footer.filter(|pair| pair.key == ARROW_SCHEMA_META_KEY) {
        schema.metadata.insert(pair.key.clone(), pair.value.clone().unwrap_or_default());
    }
    schema
}

/// Has every dictionary read with wide keys. A batch can span row groups, whose dictionaries
/// together may outgrow narrow ones.
fn with_wide_keys(metadata: ArrowReaderMetadata) -> io::Result<ArrowReaderMetadata> {
    let wide = all_retyped(metadata.schema(), widened);
    if wide.fields() == metadata.schema().fields() {
        return Ok(metadata);
    }
    let options = ArrowReaderOptions::new().with_schema(wide.into());
    ArrowReaderMetadata::try_new(metadata.metadata().clone(), options).map_err(corrupt)
}

/// About how large a column chunk is as an array.
fn decoded_bytes(chunk: &ColumnChunkMetaData) -> u64 {
    let text = chunk.unencoded_byte_array_data_bytes().unwrap_or(0);
    chunk.uncompressed_size().max(text).max(chunk.num_values().saturating_mul(8)) as u64
}

impl Length for Slice {
    fn len(&self) -> u64 {
        self.len()
    }
}

impl ChunkReader for Slice {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> parquet::errors::Result<Self::T> {
        Ok(BufReader::new(self.part(start, self.len().saturating_sub(start))?))
    }

    fn get_bytes(&self, start: u64, length: usize) -> parquet::errors::Result<Bytes> {
        Ok(self.bytes(start, length)?.into())
    }
}
