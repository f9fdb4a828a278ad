//! Records from the rows of a Parquet or NumPy file.
//!
//! Each value is written as the text that a CSV or JSON file would have for it, so these formats
//! share the schema, and its checks, with the others.

mod head;

use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Fields};
use model::{Error, Result, Symbols};

use self::head::Head;
use super::chunk::Chunk;
use super::container::Table;
use super::form::{Envelope, Form, Storage};
use super::meter::{Doubts, Progress};
use super::options::ReadOptions;
use super::row::{Field, Row};
use super::rows::{Opened, Rows};
use super::schema::Schema;
use super::shape::IsUnique;
use crate::columnar::{IntegerLists, Job, Reader, write_value};
use crate::records::{Batch, Notation, Rewriting};

struct ArrayCutter {
    reader: Arc<Reader>,
    paths: Arc<[Path]>,
    /// The columns that are written as text: the schema's, and any that may come to hold a grid.
    watched: Vec<usize>,
    left: Range<u64>,
    chunk_rows: u64,
    /// For each row.
    stored_bytes: u64,
    /// Whether small integers may be written as `1-9A-Z`, which is much faster to read than JSON.
    has_standard_symbols: bool,
}

/// Where a column is: among the file's own, and then among the members of each struct on the way.
type Path = Vec<usize>;

/// The file's columns with their names, and then the members of structs, as `outer.inner`.
fn paths(fields: &Fields) -> (Vec<Path>, Vec<String>) {
    let mut all = Vec::from_iter(
        fields.iter().enumerate().map(|(at, field)| (vec![at], field.name().clone(), field)),
    );
    let mut next = 0;
    while let Some((path, name, field)) = all.get(next).cloned() {
        if let DataType::Struct(members) = field.data_type() {
            all.extend(members.iter().enumerate().map(|(at, own)| {
                ([&path[..], &[at]].concat(), format!("{name}.{}", own.name()), own)
            }));
        }
        next += 1;
    }
    all.into_iter().map(|(path, name, _)| (path, name)).unzip()
}

fn member<'a>(outer: &'a ArrayRef, path: &[usize]) -> &'a ArrayRef {
    path[1..].iter().fold(outer, |outer, &at| outer.as_struct().column(at))
}

/// One column of some rows.
struct Column {
    index: usize,
    array: ArrayRef,
    lists: Option<IntegerLists>,
}

impl Column {
    fn new(index: usize, array: &ArrayRef, has_standard_symbols: bool) -> Self {
        let lists = IntegerLists::of(array).filter(|_| has_standard_symbols);
        Self { index, array: Arc::clone(array), lists }
    }

    #[inline]
    fn write(&self, row: usize, is_grid: bool, out: &mut Vec<u8>) -> Notation {
        let items = self.lists.as_ref().filter(|_| is_grid && self.array.is_valid(row));
        match (items.map(|lists| lists.row(row)), self.array.as_string_opt::<i32>()) {
            (Some(items), _) if !items.is_empty() && Symbols::write_standard(items, out) => {
                Notation::Text
            }
            (_, Some(texts)) if texts.is_valid(row) => {
                out.extend_from_slice(texts.value(row).as_bytes());
                Notation::Text
            }
            _ => write_value(&self.array, row, out),
        }
    }
}

fn fill(row: &mut Row<'_>, width: usize, columns: &[Column], index: usize, as_grids: bool) {
    row.clear();
    row.columns.resize(width, Field::default());
    for column in columns {
        let mut notation = Notation::Absent;
        let mut field = row.copy(0..0, |out| notation = column.write(index, as_grids, out));
        (field.notation, field.span) = (notation, field.copied());
        row.columns[column.index] = field;
    }
}

/// `layers` were undone to reach the `table`, which came from a file of this `length`.
pub(super) fn open(
    name: &str,
    table: Table,
    (layers, length): (Vec<&'static str>, Option<u64>),
    options: &ReadOptions,
    is_unique: IsUnique,
) -> Result<Opened> {
    let (storage, reader) = match table {
        Table::Parquet(file) => (Storage::Parquet, Reader::parquet(name, file)),
        Table::Npy(file) => (Storage::Npy, Reader::npy(file)),
        Table::Npz(arrays) => (Storage::Npz, Reader::npz(arrays, options.puzzle_column.as_deref())),
    };
    let reader = Arc::new(reader.map_err(|cause| Error::read(name, cause))?);
    let (paths, names) = paths(reader.schema.fields());
    let head =
        Head { reader: &reader, file: name, paths: &paths, names: &names, options, is_unique };
    let (schema, watched) = head.settle()?;

    let left = options.shard.map_or(0..reader.rows, |shard| shard.range(reader.rows));
    let stored_bytes = length.unwrap_or(0).checked_div(reader.rows).unwrap_or(0);
    let size = length.map(|_| (left.end - left.start) * stored_bytes);
    let form = Form {
        name: reader.container.name().into(),
        storage,
        details: None,
        layers,
        envelope: Envelope::default(),
        rewriting: Rewriting::InPlace,
        has_members: false,
        is_wrapped: false,
        other_arrays: reader.other_members().iter().map(|(name, _)| name.clone()).collect(),
        table: Some(Arc::clone(&reader) as _),
    };
    let cutter = ArrayCutter {
        reader,
        paths: paths.into(),
        watched,
        left,
        chunk_rows: u64::MAX,
        stored_bytes,
        has_standard_symbols: options.symbols.is_none(),
    };
    Ok(Opened { rows: Box::new(cutter), schema, form, size, skipped_lines: 0 })
}

impl Rows for ArrayCutter {
    fn joins_chunks(&self) -> bool {
        false
    }

    fn divide(&mut self, pieces: usize, largest: usize, cells: usize) -> io::Result<Option<u64>> {
        // A chunk of arrays is a whole batch, which would be several chunks of text.
        let most_rows = (5 * largest / cells).max(1) as u64;
        let rows = self.left.end - self.left.start;
        self.chunk_rows = rows.div_ceil(pieces as u64).clamp(1, most_rows);
        Ok(None)
    }

    fn next_chunk(&mut self, _: &str, schema: &Arc<Schema>) -> Result<Option<Chunk<'static>>> {
        let columns =
            self.watched.iter().chain(&schema.wanted.passed).chain(&schema.wanted.carried);
        let mut read =
            Vec::from_iter(columns.filter_map(|&column| Some(self.paths.get(column)?[0])));
        read.sort_unstable();
        read.dedup();
        let count = self.chunk_rows.min(self.reader.rows_per_job(&read));
        let rows = self.left.start..self.left.end.min(self.left.start + count);
        if rows.is_empty() || read.is_empty() {
            return Ok(None);
        }
        self.left.start = rows.end;

        let records = (rows.end - rows.start) as usize;
        let chunk = ArrayChunk {
            job: self.reader.job(rows.clone(), &read),
            stored_bytes: records as u64 * self.stored_bytes,
            watched: self.watched.clone(),
            has_standard_symbols: self.has_standard_symbols,
            schema: Arc::clone(schema),
            rows,
            read,
            paths: Arc::clone(&self.paths),
        };
        let weight = records * (2 * schema.decoder.cells + 64);
        Ok(Some(Chunk { records, weight, parse: Box::new(|batch| chunk.parse(batch)) }))
    }
}

struct ArrayChunk {
    job: Job,
    rows: Range<u64>,
    read: Vec<usize>,
    watched: Vec<usize>,
    paths: Arc<[Path]>,
    has_standard_symbols: bool,
    stored_bytes: u64,
    schema: Arc<Schema>,
}

impl ArrayChunk {
    fn parse(self, batch: &mut Batch) -> Result<Progress> {
        let arrays = (self.job)().map_err(|cause| Error::read(batch.file(), cause))?;
        let (width, outer) = (self.paths.len(), |path: &Path| {
            self.read.binary_search(&path[0]).expect("it was read")
        });
        let array =
            |&column: &usize| member(&arrays[outer(&self.paths[column])], &self.paths[column]);
        let columns = |indices: &[usize], as_grids: bool| {
            let indices = indices.iter().filter(|&&index| index < width);
            Vec::from_iter(indices.map(|index| Column::new(*index, array(index), as_grids)))
        };
        let (schema, groups) = (&*self.schema, &self.schema.columns.groups);
        let (watched, carried) = (
            columns(&self.watched, self.has_standard_symbols),
            columns(&schema.wanted.carried, false),
        );
        let (mut row, mut doubts) = (Row::default(), Doubts::default());
        for (index, line) in (self.rows.start + 1..=self.rows.end).enumerate() {
            fill(&mut row, width, &watched, index, true);
            row.join(groups);
            let shift = batch.text.len();
            if schema.wanted.whole_records {
                batch.text.extend_from_slice(row.copies());
            }
            schema.add_puzzle(&row, line, 0..0, shift, batch);
            if !schema.wanted.carried.is_empty() {
                fill(&mut row, width, &carried, index, false);
                schema.add_fields(&row, line, batch, &mut doubts);
            }
        }
        doubts.report(&schema.meter, 0);
        let passed: Vec<ArrayRef> = schema.wanted.passed.iter().map(array).cloned().collect();
        batch.passed = Some(Arc::new(passed));
        Ok(Progress {
            stored_bytes: self.stored_bytes,
            records: self.rows.end - self.rows.start,
            skipped_lines: 0,
        })
    }
}
