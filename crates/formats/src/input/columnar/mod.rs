//! Records from the rows of a Parquet or NumPy file.
//!
//! Each value is written as the text that a CSV or JSON file would have for it, so these formats
//! share the schema, and its checks, with the others.

mod chunk;
mod column;
mod head;

use std::io;
use std::ops::Range;
use std::sync::Arc;

use model::Result;

use self::chunk::{ArrayChunk, Plan};
use self::column::{ListsAs, paths_and_names};
use self::head::Head;
use super::chunk::Chunk;
use super::container::Table;
use super::form::{Beside, Envelope, Form, Storage};
use super::options::ReadOptions;
use super::rows::{Opened, Rows};
use super::schema::Schema;
use super::shape::IsUnique;
use crate::columnar::{OtherArray, Reader};
use crate::records::Rewriting;

/// Cuts the rows that are `left` into chunks.
struct ArrayCutter {
    reader: Arc<Reader>,
    plan: Arc<Plan>,
    left: Range<u64>,
    most_chunk_rows: u64,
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
        Table::Npy(file) => (Storage::Npy, Reader::npy(name, file)),
        Table::Npz(arrays) => {
            (Storage::Npz, Reader::npz(name, arrays, options.puzzle_column.as_deref()))
        }
    };
    let reader = Arc::new(reader?);
    let (paths, names) = paths_and_names(reader.schema.fields());
    let lists_as = if options.symbols.is_none() { ListsAs::Symbols } else { ListsAs::Json };
    let head = Head {
        reader: &reader,
        file: name,
        paths: &paths,
        names: &names,
        lists_as,
        options,
        is_unique,
    };
    let (schema, watched) = head.settle()?;

    let left = options.shard.map_or(0..reader.rows, |shard| shard.range(reader.rows));
    let stored_row_bytes = length.unwrap_or(0).checked_div(reader.rows).unwrap_or(0);
    let size = length.map(|_| (left.end - left.start) * stored_row_bytes);
    let form = Form {
        name: reader.container.name().into(),
        storage,
        details: None,
        layers,
        envelope: Envelope::default(),
        rewriting: Rewriting::InPlace,
        has_members: false,
        beside: reader.other_arrays().iter().map(beside).collect(),
        table: Some(Arc::clone(&reader) as _),
    };
    let is_composite = |&column: &usize| !paths[column].data_type(&reader.schema).is_primitive();
    let composite = (0..paths.len()).filter(is_composite).collect();
    let plan = Arc::new(Plan { paths, watched, composite, lists_as, stored_row_bytes });
    let cutter = ArrayCutter { reader, plan, left, most_chunk_rows: u64::MAX };
    Ok(Opened { rows: Box::new(cutter), schema, form, size, skipped_lines: 0 })
}

fn beside(array: &OtherArray) -> Beside {
    Beside { name: array.name.clone(), value: array.first_rows.clone() }
}

impl ArrayCutter {
    /// The file's own columns that a chunk must read, in rising order.
    fn roots_to_read(&self, schema: &Schema) -> Vec<usize> {
        let wanted = &schema.wanted;
        let read = self.plan.columns_to_read(schema);
        let columns = read.iter().chain(&wanted.passed).chain(&wanted.carried);
        let paths = columns.filter_map(|&column| self.plan.paths.get(column));
        let mut roots = Vec::from_iter(paths.map(|path| path.root));
        roots.sort_unstable();
        roots.dedup();
        roots
    }
}

impl Rows for ArrayCutter {
    fn skip_to(&mut self, position: u64) {
        self.left.start = position.clamp(self.left.start, self.left.end);
    }

    fn joins_chunks(&self) -> bool {
        false
    }

    fn divide(&mut self, pieces: usize, largest: usize, cells: usize) -> io::Result<Option<u64>> {
        // A chunk of arrays is a whole batch, which would be several chunks of text.
        let most_rows = (5 * largest / cells).max(1) as u64;
        let rows = self.left.end - self.left.start;
        self.most_chunk_rows = rows.div_ceil(pieces as u64).clamp(1, most_rows);
        Ok(None)
    }

    fn next_chunk(&mut self, _: &str, schema: &Arc<Schema>) -> Result<Option<Chunk<'static>>> {
        let roots = self.roots_to_read(schema);
        let count = self.most_chunk_rows.min(self.reader.rows_per_job(&roots));
        let rows = self.reader.trimmed(self.left.start..self.left.end.min(self.left.start + count));
        if rows.is_empty() || roots.is_empty() {
            return Ok(None);
        }
        self.left.start = rows.end;

        let records = (rows.end - rows.start) as usize;
        let chunk = ArrayChunk {
            plan: Arc::clone(&self.plan),
            schema: Arc::clone(schema),
            job: self.reader.job(rows.clone(), &roots),
            rows,
            roots,
        };
        let weight = records * (2 * schema.decoder.cells + 64);
        Ok(Some(Chunk { records, weight, parse: Box::new(|batch| chunk.parse(batch)) }))
    }
}
