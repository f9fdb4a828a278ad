//! Settling the schema of a Parquet or NumPy file from its first rows.
//!
//! A *bulky* column, such as one of pictures, takes far more room than a grid could. Decoding it
//! would cost many times the rest of a run, so it is left alone unless the puzzles may be in it.

use std::ops::Range;

use arrow_array::ArrayRef;
use arrow_schema::DataType;
use model::{Error, Result, check_plain_grids};

use super::column::{Column, ListsAs, Path, fill};
use crate::columnar::{Reader, is_list_of_reals};
use crate::input::options::ReadOptions;
use crate::input::roles::Role;
use crate::input::row::Row;
use crate::input::schema::{Columns, Schema};
use crate::input::shape::IsUnique;
use crate::input::sniff;
use crate::records::FieldType;

const HEAD_ROWS: u64 = 128;
/// A column is never bulky unless it is too large for a grid of this many cells.
const USUAL_CELLS: usize = 81;
/// The most room that a cell takes, even as a real number that is written out in full.
const MOST_BYTES_PER_CELL: u64 = 32;

pub(super) struct Head<'a> {
    pub reader: &'a Reader,
    pub file: &'a str,
    /// The file's own columns, and then the members of its structs.
    pub paths: &'a [Path],
    pub names: &'a [String],
    pub lists_as: ListsAs,
    pub options: &'a ReadOptions,
    pub is_unique: IsUnique,
}

impl Head<'_> {
    /// The schema, unless there is no puzzle, and the columns that may hold a grid in any row.
    pub fn settle(&self) -> Result<(Option<Schema>, Vec<usize>)> {
        let light = self.roots_to_read(USUAL_CELLS);
        let first_try = self.settle_from(&light);
        // Larger puzzles make more columns worth reading, and with no puzzle yet, all are.
        let needed = match &first_try {
            Ok((Some(schema), _)) if schema.columns.has_blanks => {
                self.roots_to_read(schema.decoder.cells)
            }
            _ => Vec::from_iter(self.all_roots()),
        };
        let (schema, columns) =
            if needed == light { first_try? } else { self.settle_from(&needed)? };
        let Some(mut schema) = schema else { return Ok((None, Vec::new())) };

        schema.columns.types.fill(FieldType::Text);
        schema.columns.own.retain(|&column| self.paths.get(column).is_some_and(Path::is_root));
        let watched = self.watched(&schema, &columns);
        // A column of labels that cannot be read as grids must not pass for none.
        for (column, name) in self.names.iter().enumerate() {
            let is_read = needed.contains(&self.paths[column].root);
            let is_refused = is_read && columns.iter().all(|known| known.index != column);
            if is_refused
                && sniff::is_label_name(name)
                && schema.roles.of(column) != Role::Ignored
                && !schema.columns.solutions.contains(&column)
            {
                schema.columns.solutions.push(column);
            }
        }
        Ok((Some(schema), watched))
    }

    /// Those of `columns` that `schema` reads, or whose type and size could hold a grid.
    fn watched(&self, schema: &Schema, columns: &[Column]) -> Vec<usize> {
        let light = self.roots_to_read(schema.decoder.cells);
        let is_watched = |column: &&Column| {
            let data_type = column.array.data_type();
            let is_scalar = data_type.is_primitive() || data_type.is_null();
            let is_struct = matches!(data_type, DataType::Struct(_));
            let is_light = light.contains(&self.paths[column.index].root);
            let may_be_rule = matches!(schema.roles.of(column.index), Role::Rule(_));
            is_read(&schema.columns, column.index)
                || may_be_rule
                || (!is_scalar && !is_struct && is_light)
        };
        columns.iter().filter(is_watched).map(|column| column.index).collect()
    }

    fn all_roots(&self) -> Range<usize> {
        0..self.reader.schema.fields().len()
    }

    /// The file's own columns that are not bulky beside a grid of `cells`, or that matter by name.
    fn roots_to_read(&self, cells: usize) -> Vec<usize> {
        let most_bytes = MOST_BYTES_PER_CELL * cells.max(USUAL_CELLS) as u64;
        let named = self.named_roots();
        let is_read =
            |&root: &usize| self.reader.row_bytes(&[root]) <= most_bytes || named.contains(&root);
        self.all_roots().filter(is_read).collect()
    }

    /// The roots of the columns that the user chose, or that have a name such as `puzzle`.
    fn named_roots(&self) -> Vec<usize> {
        let width = self.names.len();
        let chosen = self.options.puzzle_column.iter().chain(&self.options.solution_column);
        let chosen = chosen.filter_map(|wanted| sniff::find_column(wanted, self.names, width).ok());
        let telling = (0..width).filter(|&column| sniff::is_telling_name(&self.names[column]));
        chosen.chain(telling).map(|column| self.paths[column].root).collect()
    }

    /// The schema as `roots` show it, and those of their columns that could hold grids.
    fn settle_from(&self, roots: &[usize]) -> Result<(Option<Schema>, Vec<Column>)> {
        let (rows, arrays) = self.first_rows(roots)?;
        let mut columns = Vec::new();
        let mut first_complaint = None;
        for (index, path) in self.paths.iter().enumerate() {
            let root = roots.binary_search(&path.root).ok().and_then(|at| arrays.get(at));
            let Some(root) = root else { continue };
            let column = Column::new(index, path.follow(root), self.lists_as);
            if let Err(cause) = check_encoding(&column) {
                first_complaint.get_or_insert(format!("{:?} {cause}", self.names[index]));
            } else {
                columns.push(column);
            }
        }
        let read = |row: &mut Row<'_>, index| fill(row, self.paths.len(), &columns, index);
        let schema = sniff::of_table(self.names.to_vec(), rows, read, self.options, self.is_unique);
        // A column in a refused encoding matters only if the puzzles are in no other.
        let has_puzzles = matches!(&schema, Ok(Some(schema)) if schema.columns.has_blanks);
        if !has_puzzles && let Some(complaint) = first_complaint {
            return Err(Error::in_file(self.file, complaint));
        }
        Ok((schema.map_err(|cause| Error::in_file(self.file, cause))?, columns))
    }

    /// How many rows the head has, and their arrays for `roots`. With no row, there is no array.
    fn first_rows(&self, roots: &[usize]) -> Result<(usize, Vec<ArrayRef>)> {
        if roots.is_empty() || self.reader.rows == 0 {
            return Ok((0, Vec::new()));
        }
        let rows = self.reader.rows.min(HEAD_ROWS).min(self.reader.rows_per_job(roots));
        let job = self.reader.job(0..rows, roots);
        Ok((rows as usize, job().map_err(|cause| Error::read(self.file, cause))?))
    }
}

/// Whether the puzzles, their solutions or their regions come from `column`, or a cell of them.
fn is_read(columns: &Columns, column: usize) -> bool {
    [columns.puzzle, columns.regions].contains(&Some(column))
        || columns.solutions.contains(&column)
        || columns.groups.columns.iter().any(|group| group.contains(&column))
}

/// Refuses the encodings of grids that would read as nonsense. The error is worded to follow
/// the column's name.
fn check_encoding(column: &Column) -> Result<(), String> {
    if is_list_of_reals(&column.array) {
        return Err(
            "holds floating-point numbers; convert them to integers, and logits with argmax".into(),
        );
    }
    match &column.lists {
        Some(lists) => check_plain_grids((0..column.array.len()).map(|row| lists.row(row))),
        None => Ok(()),
    }
}
