//! Reading any rows of one NumPy array.

use std::collections::HashMap;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::{
    ArrayRef, ArrowPrimitiveType, BooleanArray, FixedSizeBinaryArray, FixedSizeListArray,
    PrimitiveArray, StringArray, downcast_primitive,
};
use arrow_buffer::{Buffer, ScalarBuffer};
use arrow_schema::{DataType, Field};

use super::numpy_header::{Header, ItemType};
use crate::files::Slice;

const MAX_ROW_BYTES: u64 = 1 << 20;
/// The key under which a column remembers its NumPy type, to be written back in it.
pub(super) const TYPE_KEY: &str = "numpy_type";

pub(super) struct NumpyArray {
    pub name: String,
    pub shape: Vec<u64>,
    pub item: ItemType,
    is_fortran: bool,
    data: Slice,
}

impl NumpyArray {
    pub fn open(name: &str, file: &Slice) -> io::Result<Self> {
        let (Header { item, fortran_order, shape }, data) = Header::read(file)?;
        Ok(Self { name: name.to_owned(), shape, item, is_fortran: fortran_order, data })
    }

    /// The length of its first axis. A scalar has none.
    pub fn rows(&self) -> Option<u64> {
        self.shape.first().copied()
    }

    pub fn row_bytes(&self) -> u64 {
        self.shape.iter().skip(1).copied().fold(self.item.bytes() as u64, u64::saturating_mul)
    }

    pub fn shape_text(&self) -> String {
        format!("({})", Vec::from_iter(self.shape.iter().map(u64::to_string)).join(", "))
    }

    /// Checks that it can be a column of this many `rows`. The error is worded to follow its name.
    pub fn check(&self, rows: u64) -> Result<(), String> {
        let row_bytes = self.row_bytes();
        let shape = self.shape_text();
        if self.item.data_type().is_none() {
            return Err(format!(
                "has the type {}; save integers or fixed-width strings",
                self.item.0
            ));
        }
        if !(1..=MAX_ROW_BYTES).contains(&row_bytes) {
            return Err(format!(
                "has the shape {shape}; a row is empty or past the limit of 1 MiB"
            ));
        }
        let Some(spare_bytes) = self.data.len().checked_sub(rows.saturating_mul(row_bytes)) else {
            return Err(format!("is cut short: its header promises the shape {shape}"));
        };
        if spare_bytes >= row_bytes {
            return Err("has more data after it; save several arrays with numpy.concatenate".into());
        }
        Ok(())
    }

    fn item_type(&self) -> DataType {
        self.item.data_type().expect("the type was checked")
    }

    /// The array as a column, with a list of a fixed size for each axis after the first.
    pub fn field(&self) -> Field {
        let mut data_type = self.item_type();
        for &length in self.shape[1..].iter().rev() {
            data_type = DataType::new_fixed_size_list(data_type, length as i32, true);
        }
        let metadata = HashMap::from([(TYPE_KEY.to_owned(), self.item.0.clone())]);
        Field::new(&self.name, data_type, true).with_metadata(metadata)
    }

    pub fn read(&self, rows: Range<u64>) -> io::Result<ArrayRef> {
        let mut bytes = if self.is_fortran {
            self.read_transposed(rows)?
        } else {
            let length = (rows.end - rows.start) * self.row_bytes();
            self.data.bytes(rows.start * self.row_bytes(), length as usize)?
        };
        self.item.swap_if_foreign(&mut bytes);
        let mut array = self.items(&bytes);
        for &length in self.shape[1..].iter().rev() {
            let field = Arc::new(Field::new_list_field(array.data_type().clone(), true));
            array = Arc::new(FixedSizeListArray::new(field, length as i32, array, None));
        }
        Ok(array)
    }

    /// Reads `rows` from Fortran order into C order. In Fortran order the first axis runs fastest,
    /// so each cell has all its rows side by side.
    fn read_transposed(&self, rows: Range<u64>) -> io::Result<Vec<u8>> {
        let size = self.item.bytes();
        let row_bytes = self.row_bytes() as usize;
        let count = (rows.end - rows.start) as usize;
        let mut bytes = vec![0; count * row_bytes];
        for cell in 0..row_bytes / size {
            let first_item = self.fortran_index(cell as u64) * self.shape[0] + rows.start;
            let items = self.data.bytes(first_item * size as u64, count * size)?;
            for (row, item) in bytes.chunks_exact_mut(row_bytes).zip(items.chunks_exact(size)) {
                row[cell * size..][..size].copy_from_slice(item);
            }
        }
        Ok(bytes)
    }

    /// Where a row's `cell`, counted in C order, comes in Fortran order, which reverses the axes.
    fn fortran_index(&self, mut cell: u64) -> u64 {
        let mut index = 0;
        for length in self.shape[1..].iter().rev() {
            index = index * length + cell % length;
            cell /= length;
        }
        index
    }

    /// A flat array of the items in `bytes`, which are in the machine's byte order.
    fn items(&self, bytes: &[u8]) -> ArrayRef {
        macro_rules! of_type {
            ($type:ty) => {
                numbers::<$type>(bytes)
            };
        }
        let booleans = || BooleanArray::from_iter(bytes.iter().map(|&byte| Some(byte != 0)));
        let texts = || bytes.chunks(self.item.bytes()).map(|item| self.text(item));
        // Bytes in another encoding stay bytes, so that they can be written back.
        let is_utf8 = |item: &[u8]| str::from_utf8(item).is_ok();
        if self.item.is_text()
            && !self.item.is_wide()
            && !bytes.chunks(self.item.bytes()).all(is_utf8)
        {
            return Arc::new(FixedSizeBinaryArray::new(
                self.item.bytes() as i32,
                bytes.into(),
                None,
            ));
        }
        downcast_primitive! {
            self.item_type() => (of_type),
            DataType::Boolean => Arc::new(booleans()),
            _ => Arc::new(StringArray::from_iter_values(texts())),
        }
    }

    /// One item of text, without the zeros that pad it.
    fn text(&self, item: &[u8]) -> String {
        let text: String = if self.item.is_wide() {
            let codes = item.as_chunks().0.iter().map(|&code| u32::from_ne_bytes(code));
            codes.map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        } else {
            String::from_utf8_lossy(item).into_owned()
        };
        text.trim_end_matches('\0').to_owned()
    }
}

fn numbers<T: ArrowPrimitiveType>(bytes: &[u8]) -> ArrayRef {
    let values = ScalarBuffer::from(Buffer::from_slice_ref(bytes));
    Arc::new(PrimitiveArray::<T>::new(values, None))
}
