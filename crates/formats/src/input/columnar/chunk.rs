//! Some rows of a Parquet or NumPy file, which any thread can turn into records.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::ArrayRef;
use model::{Error, Result};

use super::column::{Column, ListsAs, Path, fill};
use crate::columnar::Job;
use crate::input::meter::Progress;
use crate::input::roles::Role;
use crate::input::row::Row;
use crate::input::schema::Schema;
use crate::records::Batch;

/// What all chunks of one file share.
pub(super) struct Plan {
    /// For each column.
    pub paths: Vec<Path>,
    /// The columns that every job reads: the schema's, and any that may come to hold a grid.
    pub watched: Vec<usize>,
    /// The columns that are not plain numbers.
    pub composite: Vec<usize>,
    /// How lists that may be grids are written.
    pub lists_as: ListsAs,
    /// The share of the file's size that counts for each row.
    pub stored_row_bytes: u64,
}

impl Plan {
    /// The columns from which `schema` reads each record, in rising order.
    pub fn columns_to_read(&self, schema: &Schema) -> Vec<usize> {
        let is_read = |column: &usize| {
            let role = schema.roles.of(*column);
            let may_hold_positions = role == Role::PositionBound
                || (role != Role::Ignored && self.composite.contains(column));
            self.watched.contains(column)
                || (schema.wanted.whole_records && schema.columns.solutions.contains(column))
                || (schema.wanted.moves_cells && may_hold_positions)
        };
        (0..self.paths.len()).filter(is_read).collect()
    }

    /// Symbols would hide that a list is a rule, or refers to cells.
    fn lists_of(&self, column: usize, schema: &Schema) -> ListsAs {
        match schema.roles.of(column) {
            Role::Grid => self.lists_as,
            Role::Plain | Role::Ignored if !schema.wanted.moves_cells => self.lists_as,
            _ => ListsAs::Json,
        }
    }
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
        let wanted = &schema.wanted;
        let mut watched = Vec::new();
        for index in plan.columns_to_read(&schema) {
            watched.push(Column::new(index, array_of(index), plan.lists_of(index, &schema)));
        }
        let mut carried = Vec::new();
        for &index in wanted.carried.iter().filter(|&&index| index < width) {
            carried.push(Column::new(index, array_of(index), ListsAs::Json));
        }

        let mut row = Row::default();
        for (index, line) in (rows.start + 1..=rows.end).enumerate() {
            fill(&mut row, width, &watched, index);
            row.join(&schema.columns.groups);
            let shift = batch.text.len();
            if wanted.whole_records {
                batch.text.extend_from_slice(row.copies());
            }
            schema.add_puzzle(&row, line, 0..0, shift, batch);
            schema.check_roles(&row, shift, batch);
            if !wanted.carried.is_empty() {
                fill(&mut row, width, &carried, index);
                schema.add_fields(&row, batch);
            }
        }

        let passed: Vec<ArrayRef> =
            wanted.passed.iter().map(|&column| Arc::clone(array_of(column))).collect();
        batch.passed = Some(Arc::new(passed));
        let records = rows.end - rows.start;
        Ok(Progress {
            stored_bytes: records * plan.stored_row_bytes,
            records,
            skipped_lines: 0,
            end: rows.end,
        })
    }
}
