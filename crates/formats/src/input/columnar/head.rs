//! Settling the schema of a Parquet or NumPy file from its first rows.
//!
//! A *bulky* column, such as one of pictures, takes far more room than a grid could. Decoding it
//! would cost many times the rest of a run, so it is left alone unless the puzzles may be in it.

use arrow_schema::DataType;
use model::{Error, Result, check_plain_grids};

use super::{Column, Path, fill, member};
use crate::columnar::{Reader, is_list_of_reals};
use crate::input::options::ReadOptions;
use crate::input::row::Row;
use crate::input::schema::{Columns, Schema};
use crate::input::{IsUnique, sniff};
use crate::records::FieldType;

const HEAD_ROWS: u64 = 128;
/// The most room that a cell takes, even as a real number that is written out in full.
const MOST_BYTES_PER_CELL: u64 = 32;

pub(super) struct Head<'a> {
    pub reader: &'a Reader,
    pub file: &'a str,
    /// The file's own columns, and then the members of its structs.
    pub paths: &'a [Path],
    pub names: &'a [String],
    pub options: &'a ReadOptions,
    pub is_unique: IsUnique,
}

impl Head<'_> {
    /// The schema, unless there is no puzzle, and the columns that may hold a grid in any row.
    pub fn settle(&self) -> Result<(Option<Schema>, Vec<usize>)> {
        let mut roots = self.roots_to_read(81);
        let mut settled = self.settle_from(&roots);
        let needed = match &settled {
            Ok((Some(schema), _)) if schema.columns.has_blanks => {
                self.roots_to_read(schema.decoder.cells.max(81))
            }
            _ => Vec::from_iter(0..self.reader.schema.fields().len()),
        };
        if needed != roots {
            roots = needed;
            settled = self.settle_from(&roots);
        }
        let (Some(mut schema), columns) = settled? else { return Ok((None, Vec::new())) };

        schema.columns.types.fill(FieldType::Text);
        schema
            .columns
            .own
            .retain(|&column| self.paths.get(column).is_some_and(|path| path.len() == 1));
        let light = self.roots_to_read(schema.decoder.cells.max(81));
        let is_watched = |column: &&Column| {
            let data_type = column.array.data_type();
            let is_scalar = data_type.is_primitive() || data_type.is_null();
            let is_struct = matches!(data_type, DataType::Struct(_));
            is_read(&schema.columns, column.index)
                || (!is_scalar && !is_struct && light.contains(&self.paths[column.index][0]))
        };
        let watched = columns.iter().filter(is_watched).map(|column| column.index).collect();
        Ok((Some(schema), watched))
    }

    /// The file's own columns that are not bulky beside a grid of `cells`, or that matter by name.
    fn roots_to_read(&self, cells: usize) -> Vec<usize> {
        let chosen = [&self.options.puzzle_column, &self.options.solution_column];
        let chosen = chosen.into_iter().flatten();
        let chosen =
            Vec::from_iter(chosen.filter_map(|wanted| {
                sniff::find_column(wanted, self.names, self.names.len()).ok()
            }));
        let matters =
            |column: usize| chosen.contains(&column) || sniff::is_telling_name(&self.names[column]);
        let is_read = |&root: &usize| {
            self.reader.row_bytes(&[root]) <= MOST_BYTES_PER_CELL * cells as u64
                || (0..self.paths.len())
                    .any(|column| self.paths[column][0] == root && matters(column))
        };
        (0..self.reader.schema.fields().len()).filter(is_read).collect()
    }

    /// The schema as `roots` show it, and those of their columns that could hold grids.
    fn settle_from(&self, roots: &[usize]) -> Result<(Option<Schema>, Vec<Column>)> {
        let Self { reader, file, paths, names, options, is_unique } = *self;
        let rows = match roots {
            [] => 0,
            _ => reader.rows.min(HEAD_ROWS).min(reader.rows_per_job(roots)),
        };
        let arrays = if rows == 0 { Ok(Vec::new()) } else { reader.job(0..rows, roots)() };
        let arrays = arrays.map_err(|cause| Error::read(file, cause))?;

        let mut columns = Vec::new();
        let mut complaint = None;
        for (index, path) in paths.iter().enumerate() {
            let Some(root) = roots.binary_search(&path[0]).ok().and_then(|at| arrays.get(at))
            else {
                continue;
            };
            let column = Column::new(index, member(root, path), options.symbols.is_none());
            match check_encoding(&column) {
                Ok(()) => columns.push(column),
                Err(cause) => _ = complaint.get_or_insert(format!("{:?} {cause}", names[index])),
            }
        }
        let read = |row: &mut Row<'_>, index| fill(row, paths.len(), &columns, index, true);
        let schema = sniff::of_table(names.to_vec(), rows as usize, read, options, is_unique);
        let has_puzzles = matches!(&schema, Ok(Some(schema)) if schema.columns.has_blanks);
        if !has_puzzles && let Some(complaint) = complaint {
            return Err(Error::in_file(file, complaint));
        }
        Ok((schema.map_err(|cause| Error::in_file(file, cause))?, columns))
    }
}

/// Whether the puzzles, their solutions or their regions come from `column`, or a cell of them.
fn is_read(columns: &Columns, column: usize) -> bool {
    [columns.puzzle, columns.regions].contains(&Some(column))
        || columns.solutions.contains(&column)
        || columns.groups.columns.iter().any(|group| group.contains(&column))
}

/// Refuses the encodings of grids that would read as nonsense. The error follows the column's name.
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
