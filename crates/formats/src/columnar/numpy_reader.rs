//! NumPy arrays as the columns of a table. The first axis of each is its rows.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_schema::{Schema, SchemaRef};
use model::{Error, Message, Result, Setting};

use super::numpy_array::NumpyArray;
use crate::files::Slice;

/// The cells of a 4x4 grid.
const FEWEST_CELLS: u64 = 16;

pub(super) struct NumpyArrays {
    columns: Vec<NumpyArray>,
    pub rows: u64,
    /// The members of an archive that are of another length, and so no columns.
    pub others: Vec<(String, Slice)>,
}

impl NumpyArrays {
    /// A `.npy` file, as a table of one column.
    pub fn single(file: Slice) -> io::Result<Self> {
        let mut array = NumpyArray::open("puzzle", &file)?;
        if is_one_grid(&array) {
            array.shape.insert(0, 1);
        }
        if !array.item.is_text() && !matches!(*array.shape, [_, _] | [_, _, _]) {
            let shape = array.shape_text();
            return Err(io::Error::other(format!(
                "the array has the shape {shape}; expected one such as (n, 81) or (n, 9, 9)"
            )));
        }
        Self::new(array.rows().unwrap_or(0), vec![array])
    }

    /// The `members` of the `.npz` file `file`. If they differ in length, `chosen` names the one that
    /// counts.
    pub fn archive(
        file: &str,
        members: Vec<(String, Slice)>,
        chosen: Option<&str>,
    ) -> Result<Self> {
        let open = |(name, data): &(String, Slice)| {
            NumpyArray::open(name, data)
                .map_err(|cause| Error::read(&format!("{file}: {name}"), cause))
        };
        let arrays: Vec<NumpyArray> = members.iter().map(open).collect::<Result<_>>()?;
        let rows = table_rows(&arrays, chosen).map_err(|cause| Error::in_file(file, cause))?;
        let mut table = Self::new(rows, arrays).map_err(|cause| Error::read(file, cause))?;
        table.others = members;
        table.others.retain(|(name, _)| table.columns.iter().all(|column| column.name != *name));
        Ok(table)
    }

    /// A table of those `arrays` that have this many `rows`.
    fn new(rows: u64, mut arrays: Vec<NumpyArray>) -> io::Result<Self> {
        arrays.retain(|array| array.rows() == Some(rows));
        for array in &arrays {
            if let Err(cause) = array.check(rows) {
                return Err(io::Error::other(format!("the array {:?} {cause}", array.name)));
            }
        }
        Ok(Self { columns: arrays, rows, others: Vec::new() })
    }

    pub fn schema(&self) -> SchemaRef {
        Arc::new(Schema::new(Vec::from_iter(self.columns.iter().map(NumpyArray::field))))
    }

    pub fn row_bytes(&self, columns: &[usize]) -> u64 {
        columns.iter().map(|&column| self.columns[column].row_bytes()).sum()
    }

    pub fn read(&self, rows: Range<u64>, columns: &[usize]) -> io::Result<Vec<ArrayRef>> {
        columns.iter().map(|&column| self.columns[column].read(rows.clone())).collect()
    }
}

/// Whether `array` has a shape such as (81) or (9, 9), with no axis for the rows.
fn is_one_grid(array: &NumpyArray) -> bool {
    let are_cells = |count: u64| count >= FEWEST_CELLS && count.isqrt().pow(2) == count;
    match *array.shape {
        [count] => are_cells(count) && !array.item.is_text(),
        [height, width] => height == width && !are_cells(width),
        _ => false,
    }
}

/// The length of the `chosen` array, or else of all those that could hold grids.
fn table_rows(arrays: &[NumpyArray], chosen: Option<&str>) -> Result<u64, Message> {
    let is_chosen = |array: &&NumpyArray| Some(array.name.as_str()) == chosen;
    let could_hold_grids = |array: &&NumpyArray| {
        let fewest_axes = if array.item.is_text() { 1 } else { 2 };
        array.shape.len() >= fewest_axes && array.row_bytes() >= FEWEST_CELLS
    };
    let mut deciding = Vec::from_iter(arrays.iter().filter(is_chosen));
    if deciding.is_empty() {
        deciding.extend(arrays.iter().filter(could_hold_grids));
    }
    let rows = deciding.first().and_then(|array| array.rows());
    if let Some(other) = deciding.iter().find(|array| array.rows() != rows) {
        let cause = format!(
            "the arrays {:?} and {:?} differ in length; choose one with ",
            deciding[0].name, other.name
        );
        return Err(Message::new(cause).and(Setting::PuzzleColumn));
    }
    rows.ok_or_else(|| "no array has a shape such as (n, 81) or (n, 9, 9)".into())
}
