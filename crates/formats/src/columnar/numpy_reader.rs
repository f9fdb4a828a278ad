//! NumPy arrays as the columns of a table. The first axis of each is its rows.

use std::collections::HashMap;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::{
    ArrayRef, ArrowPrimitiveType, BooleanArray, FixedSizeListArray, PrimitiveArray, StringArray,
    downcast_primitive,
};
use arrow_buffer::{Buffer, ScalarBuffer};
use arrow_schema::{DataType, Field, Schema, SchemaRef};

use super::numpy_header::{Header, ItemType};
use crate::files::Slice;

const MAX_ROW_BYTES: u64 = 1 << 20;
/// The key under which a column remembers its NumPy type, to be written back in it.
pub(super) const TYPE_KEY: &str = "numpy_type";

pub(super) struct NumpyArrays {
    arrays: Vec<Array>,
    pub rows: u64,
    /// The members of an archive that are of another length, and so no columns.
    pub others: Vec<(String, Slice)>,
}

struct Array {
    name: String,
    data: Slice,
    shape: Vec<u64>,
    item: ItemType,
    is_fortran: bool,
}

impl NumpyArrays {
    pub fn single(file: Slice) -> io::Result<Self> {
        let mut array = Array::open("puzzle", file)?;
        let is_square = |count: u64| count >= 16 && count.isqrt().pow(2) == count;
        let is_one_grid = match *array.shape {
            [cells] => is_square(cells) && !array.item.is_text(),
            [height, width] => height == width && !is_square(width),
            _ => false,
        };
        if is_one_grid {
            array.shape.insert(0, 1);
        }
        if !array.item.is_text() && !matches!(*array.shape, [_, _] | [_, _, _]) {
            let shape = array.shape_text();
            return Err(io::Error::other(format!(
                "the array has the shape {shape}; expected one such as (n, 81) or (n, 9, 9)"
            )));
        }
        Self::new(array.shape.first().copied().unwrap_or(0), vec![array])
    }

    pub fn archive(members: Vec<(String, Slice)>, chosen: Option<&str>) -> io::Result<Self> {
        let open = |(name, file): (String, Slice)| {
            Array::open(&name, file).map_err(|cause| io::Error::other(format!("{name}: {cause}")))
        };
        let arrays: Vec<Array> = members.iter().cloned().map(open).collect::<io::Result<_>>()?;
        let is_chosen = |array: &&Array| Some(&*array.name) == chosen;
        let could_hold_grids = |array: &&Array| {
            array.shape.len() > usize::from(!array.item.is_text()) && array.row_bytes() >= 16
        };
        let mut deciding: Vec<&Array> = arrays.iter().filter(is_chosen).collect();
        if deciding.is_empty() {
            deciding.extend(arrays.iter().filter(could_hold_grids));
        }
        let rows = deciding.first().and_then(|array| array.shape.first().copied());
        if let Some(other) = deciding.iter().find(|array| array.shape.first() != rows.as_ref()) {
            return Err(io::Error::other(format!(
                "the arrays {:?} and {:?} differ in length; choose one with `puzzle_column`",
                deciding[0].name, other.name
            )));
        }
        let none = "no array has a shape such as (n, 81) or (n, 9, 9)";
        let table = Self::new(rows.ok_or_else(|| io::Error::other(none))?, arrays)?;
        let is_other =
            |(name, _): &(String, Slice)| table.arrays.iter().all(|array| array.name != *name);
        Ok(Self { others: members.into_iter().filter(is_other).collect(), ..table })
    }

    /// Arrays of another length are not columns, and are left out.
    fn new(rows: u64, mut arrays: Vec<Array>) -> io::Result<Self> {
        arrays.retain(|array| array.shape.first() == Some(&rows));
        for array in &arrays {
            let cause = if array.item.data_type().is_none() {
                format!("has the type {}; save integers or fixed-width strings", array.item.0)
            } else if !(1..=MAX_ROW_BYTES).contains(&array.row_bytes()) {
                format!(
                    "has the shape {}; a row is empty or past the limit of 1 MiB",
                    array.shape_text()
                )
            } else if rows.saturating_mul(array.row_bytes()) > array.data.len() {
                format!("is cut short: its header promises the shape {}", array.shape_text())
            } else if array.data.len() - rows * array.row_bytes() >= array.row_bytes() {
                "has more data after it; save several arrays with numpy.concatenate".into()
            } else {
                continue;
            };
            return Err(io::Error::other(format!("the array {:?} {cause}", array.name)));
        }
        Ok(Self { arrays, rows, others: Vec::new() })
    }

    pub fn schema(&self) -> SchemaRef {
        let field = |array: &Array| {
            let item = array.item.data_type().expect("types were checked");
            let nest = |inner, &length| DataType::new_fixed_size_list(inner, length as i32, true);
            Field::new(&array.name, array.shape[1..].iter().rev().fold(item, nest), true)
                .with_metadata(HashMap::from([(TYPE_KEY.to_owned(), array.item.0.clone())]))
        };
        Arc::new(Schema::new(self.arrays.iter().map(field).collect::<Vec<_>>()))
    }

    pub fn row_bytes(&self, columns: &[usize]) -> u64 {
        columns.iter().map(|&column| self.arrays[column].row_bytes()).sum()
    }

    pub fn read(&self, rows: Range<u64>, columns: &[usize]) -> io::Result<Vec<ArrayRef>> {
        columns.iter().map(|&column| self.arrays[column].read(rows.clone())).collect()
    }
}

impl Array {
    fn open(name: &str, file: Slice) -> io::Result<Self> {
        let (Header { item, fortran_order, shape }, data) = Header::read(&file)?;
        Ok(Self { name: name.to_owned(), data, shape, item, is_fortran: fortran_order })
    }

    fn shape_text(&self) -> String {
        format!("({})", self.shape.iter().map(u64::to_string).collect::<Vec<_>>().join(", "))
    }

    fn row_bytes(&self) -> u64 {
        self.shape.iter().skip(1).copied().fold(self.item.bytes() as u64, u64::saturating_mul)
    }

    fn read(&self, rows: Range<u64>) -> io::Result<ArrayRef> {
        let (count, row_bytes) = ((rows.end - rows.start) as usize, self.row_bytes());
        let mut bytes = if self.is_fortran {
            self.transposed(rows)?
        } else {
            self.data.bytes(rows.start * row_bytes, count * row_bytes as usize)?
        };
        self.item.swap_if_foreign(&mut bytes);
        let mut array = self.items(&bytes);
        for &length in self.shape[1..].iter().rev() {
            let field = Arc::new(Field::new_list_field(array.data_type().clone(), true));
            array = Arc::new(FixedSizeListArray::new(field, length as i32, array, None));
        }
        Ok(array)
    }

    /// In Fortran order the first axis runs fastest, so each cell has all its rows side by side.
    fn transposed(&self, rows: Range<u64>) -> io::Result<Vec<u8>> {
        let (size, row_bytes) = (self.item.bytes(), self.row_bytes() as usize);
        let count = (rows.end - rows.start) as usize;
        let mut bytes = vec![0; count * row_bytes];
        for cell in 0..row_bytes / size {
            let (mut left, mut place) = (cell as u64, 0);
            for length in self.shape[1..].iter().rev() {
                (left, place) = (left / length, place * length + left % length);
            }
            let offset = (place * self.shape[0] + rows.start) * size as u64;
            let items = self.data.bytes(offset, count * size)?;
            for (row, item) in bytes.chunks_exact_mut(row_bytes).zip(items.chunks_exact(size)) {
                row[cell * size..][..size].copy_from_slice(item);
            }
        }
        Ok(bytes)
    }

    fn items(&self, bytes: &[u8]) -> ArrayRef {
        fn numbers<T: ArrowPrimitiveType>(bytes: &[u8]) -> ArrayRef {
            let values = ScalarBuffer::from(Buffer::from_slice_ref(bytes));
            Arc::new(PrimitiveArray::<T>::new(values, None))
        }
        macro_rules! of_type {
            ($type:ty) => {
                numbers::<$type>(bytes)
            };
        }
        let text = |item: &[u8]| {
            let character = |&code: &[u8; 4]| char::from_u32(u32::from_ne_bytes(code));
            let text: String = if self.item.is_wide() {
                let codes = item.as_chunks().0.iter();
                codes.map(|code| character(code).unwrap_or('\u{fffd}')).collect()
            } else {
                String::from_utf8_lossy(item).into_owned()
            };
            text.trim_end_matches('\0').to_owned()
        };
        downcast_primitive! {
            self.item.data_type().expect("types were checked") => (of_type),
            DataType::Boolean => Arc::new(BooleanArray::from_iter(bytes.iter().map(|&byte| Some(byte != 0)))),
            _ => Arc::new(StringArray::from_iter_values(bytes.chunks(self.item.bytes()).map(text))),
        }
    }
}
