//! NumPy arrays as the columns of a table. The first axis of each is its rows.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_schema::{Schema, SchemaRef};
use model::{Error, Message, Result, Setting};

use super::numpy_array::NumpyArray;
use super::values::write_value;
use crate::files::Slice;

/// The cells of a 4x4 grid.
const FEWEST_CELLS: u64 = 16;

pub(super) struct NumpyArrays {
    columns: Vec<NumpyArray>,
    pub rows: u64,
    pub others: Vec<OtherArray>,
}

/// A member of an archive that is of another length than the table, and so no column.
#[derive(Clone)]
pub struct OtherArray {
    pub name: String,
    pub(super) file: Slice,
    /// As text: its value if it is a scalar, and else a list of its first rows.
    pub first_rows: Vec<u8>,
    /// The length of the table, if its items could be numbers of the table's rows.
    pub indexed_rows: Option<u64>,
}

impl OtherArray {
    fn new(name: &str, file: Slice, table_rows: u64) -> io::Result<Self> {
        const FIRST_ROWS: u64 = 64;
        const CONSTANTS: [&str; 8] =
            ["box", "class", "digit", "seed", "shape", "size", "version", "vocab"];
        let mut array = NumpyArray::open(name, &file)?;
        let is_scalar = array.shape.is_empty();
        if is_scalar {
            array.shape.push(1);
        }
        let mut values = Vec::new();
        if array.check(array.shape[0]).is_ok() {
            let rows = array.read(0..array.shape[0].min(FIRST_ROWS))?;
            for row in 0..rows.len() {
                values.push(Vec::new());
                write_value(&rows, row, &mut values[row]);
            }
        }
        let items = values.join(&b',');

        let is_row = |item: &[u8]| {
            item.is_empty()
                || str::from_utf8(item).is_ok_and(|item| {
                    item.parse::<i64>().is_ok_and(|row| row.unsigned_abs() <= table_rows)
                })
        };
        let holds_grids =
            array.shape[1..].iter().copied().fold(1, u64::saturating_mul) >= FEWEST_CELLS;
        let is_constant = CONSTANTS.iter().any(|word| name.to_lowercase().contains(word));
        let is_index =
            !(is_scalar || holds_grids || is_constant || items.is_empty() || array.item.is_text())
                && items.split(|byte| b"[],".contains(byte)).all(is_row);
        let first_rows = if is_scalar { items } else { [b"[", &items[..], b"]"].concat() };
        Ok(Self {
            name: name.to_owned(),
            file,
            first_rows,
            indexed_rows: is_index.then_some(table_rows),
        })
    }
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
        for (name, data) in members {
            if table.columns.iter().all(|column| column.name != name) {
                table.others.push(
                    OtherArray::new(&name, data, rows).map_err(|cause| Error::read(file, cause))?,
                );
            }
        }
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
