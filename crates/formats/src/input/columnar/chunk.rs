//! Some rows of a Parquet or NumPy file, which any thread can turn into records.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::ArrayRef;
use model::{Error, Result};

use super::column::{Column, ListsAs, Path, fill};
use crate::columnar::Job;
use crate::input::meter::{Doubts, Progress};
use crate::input::row::Row;
use crate::input::schema::Schema;
use crate::records::Batch;

/// What all chunks of one file share.
pub(super) struct Plan {
    /// For each column.
    pub paths: Vec<Path>,
    /// The columns that are written as text: the schema's, and any that may come to hold a grid.
    pub watched: Vec<usize>,
    /// How the watched ones write their lists.
    pub lists_as: ListsAs,
    /// The share of the file's size that counts for each row.
    pub stored_row_bytes: u64,
}

pub(super) struct ArrayChunk {
    pub plan: Arc<Plan>,
    pub schema: Arc<Schema>,
    pub rows: Range<u64>,
    /// The file's own columns that `job` reads, in rising order.
    pub roots: Vec<usize>,
    pub job: Job,
}

impl ArrayChunk {
    pub fn parse(self, batch: &mut Batch) -> Result<Progress> {
        let Self { plan, schema, rows, roots, job } = self;
        let arrays = job().map_err(|cause| Error::read(batch.file(), cause))?;
        let width = plan.paths.len();
        let array_of = |column: usize| {
            let path = &plan.paths[column];
            path.follow(&arrays[roots.binary_search(&path.root).expect("it was read")])
        };
        let columns_of = |indices: &[usize], lists_as| {
            let in_file = indices.iter().filter(|&&index| index < width);
            Vec::from_iter(in_file.map(|&index| Column::new(index, array_of(index), lists_as)))
        };
        let wanted = &schema.wanted;
        let watched = columns_of(&plan.watched, plan.lists_as);
        let carried = columns_of(&wanted.carried, ListsAs::Json);

        let mut row = Row::default();
        let mut doubts = Doubts::default();
        for (index, line) in (rows.start + 1..=rows.end).enumerate() {
            fill(&mut row, width, &watched, index);
            row.join(&schema.columns.groups);
            let shift = batch.text.len();
            if wanted.whole_records {
                batch.text.extend_from_slice(row.copies());
            }
            schema.add_puzzle(&row, line, 0..0, shift, batch);
            if !wanted.carried.is_empty() {
                fill(&mut row, width, &carried, index);
                schema.add_fields(&row, line, batch, &mut doubts);
            }
        }
        doubts.report(&schema.meter, 0);

        let passed: Vec<ArrayRef> =
            wanted.passed.iter().map(|&column| Arc::clone(array_of(column))).collect();
        batch.passed = Some(Arc::new(passed));
        let records = rows.end - rows.start;
        Ok(Progress { stored_bytes: records * plan.stored_row_bytes, records, skipped_lines: 0 })
    }
}
