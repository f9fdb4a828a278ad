//! Writing NumPy files. An array that was read from one keeps its type.
//!
//! A header states the number of rows and the width of text, so the data waits in temporary files
//! until the end.

use std::io::{self, BufRead, BufReader, BufWriter, Write};

use arrow_array::cast::AsArray;
use arrow_array::types::Float64Type;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field, SchemaRef};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::numpy_header::{Header, ItemType};
use super::numpy_reader::TYPE_KEY;
use crate::files::{Slice, Temporary};

/// UTF-8 never has this byte.
const END_OF_TEXT: u8 = 0xff;

pub(crate) struct NumpyWriter {
    schema: SchemaRef,
    columns: Vec<Column>,
    /// The members of the input that are no columns, which go along as they are.
    pub others: Vec<(String, Slice)>,
    rows: usize,
    is_archive: bool,
}

struct Column {
    /// Text of our own has none until its longest is known.
    item: Option<ItemType>,
    longest: usize,
    data: BufWriter<Temporary>,
}

fn item_of(field: &Field) -> Option<ItemType> {
    field.metadata().get(TYPE_KEY).cloned().map(ItemType).or_else(|| ItemType::of(shape(field).1))
}

/// That of one row, and the type of its items.
fn shape(field: &Field) -> (Vec<u64>, &DataType) {
    let (mut shape, mut inner) = (Vec::new(), field.data_type());
    while let DataType::FixedSizeList(items, length) = inner {
        shape.push(*length as u64);
        inner = items.data_type();
    }
    (shape, inner)
}

/// Whether a column can be written as it is, rather than as text.
pub fn fits_numpy(field: &Field) -> bool {
    item_of(field).is_some()
}

impl NumpyWriter {
    pub fn new(schema: SchemaRef, is_archive: bool) -> io::Result<Self> {
        let column = |field: &Field| {
            Ok(Column { item: item_of(field), longest: 1, data: BufWriter::new(Temporary::new()?) })
        };
        let columns =
            schema.fields().iter().map(|field| column(field)).collect::<io::Result<_>>()?;
        Ok(Self { schema, columns, others: Vec::new(), rows: 0, is_archive })
    }

    pub fn write(&mut self, arrays: &[ArrayRef]) -> io::Result<()> {
        self.rows += arrays[0].len();
        for ((column, array), field) in
            self.columns.iter_mut().zip(arrays).zip(self.schema.fields())
        {
            let named = |cause| io::Error::other(format!("the column {:?} {cause}", field.name()));
            let Some(item) = &column.item else {
                for text in array.as_string::<i32>().iter().map(Option::unwrap_or_default) {
                    column.longest = column.longest.max(text.chars().count());
                    column.data.write_all(text.as_bytes())?;
                    column.data.write_all(&[END_OF_TEXT])?;
                }
                continue;
            };
            column.data.write_all(&item_bytes(array, item).map_err(named)?)?;
        }
        Ok(())
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        let mut columns = self.schema.fields().iter().zip(self.columns);
        if !self.is_archive {
            return columns.try_for_each(|(field, column)| column.copy(field, self.rows, out));
        }
        let mut archive = ZipWriter::new_stream(out);
        let options = SimpleFileOptions::default();
        let options = options.compression_method(CompressionMethod::Stored).large_file(true);
        for (field, column) in columns {
            archive.start_file(format!("{}.npy", field.name()), options)?;
            column.copy(field, self.rows, &mut archive)?;
        }
        for (name, mut member) in self.others {
            archive.start_file(format!("{name}.npy"), options)?;
            io::copy(&mut member, &mut archive)?;
        }
        Ok(archive.finish().map(drop)?)
    }
}

impl Column {
    fn copy(self, field: &Field, rows: usize, out: &mut dyn Write) -> io::Result<()> {
        let (mut data, is_sized) = (self.data.into_inner()?.rewound()?, self.item.is_some());
        let item = self.item.unwrap_or_else(|| ItemType(format!("<U{}", self.longest)));
        let shape = [vec![rows as u64], shape(field).0].concat();
        out.write_all(&Header { item, fortran_order: false, shape }.to_bytes())?;
        if is_sized {
            return io::copy(&mut data, out).map(drop);
        }
        let mut out = BufWriter::new(out);
        for text in BufReader::new(data).split(END_OF_TEXT) {
            let text = text?;
            let mut wide = Vec::from_iter(
                String::from_utf8_lossy(&text).chars().map(|own| u32::from(own).to_le_bytes()),
            );
            wide.resize(self.longest, [0; 4]);
            out.write_all(wide.as_flattened())?;
        }
        out.flush()
    }
}

fn item_bytes(mut array: &ArrayRef, item: &ItemType) -> Result<Vec<u8>, String> {
    let mut has_nulls = array.null_count() > 0;
    while let Some(lists) = array.as_fixed_size_list_opt() {
        array = lists.values();
        has_nulls |= array.null_count() > 0;
    }
    let (size, is_wide) = (item.bytes(), item.is_wide());
    let mut bytes = Vec::with_capacity(array.len() * size);
    if let Some(texts) = array.as_string_opt::<i32>() {
        for text in texts.iter().map(Option::unwrap_or_default) {
            let end = bytes.len() + size;
            if is_wide {
                bytes.extend(text.chars().flat_map(|character| u32::from(character).to_ne_bytes()));
            } else {
                bytes.extend_from_slice(text.as_bytes());
            }
            if bytes.len() > end {
                return Err(format!("has {text:?}, which does not fit its type {}", item.0));
            }
            bytes.resize(end, 0);
        }
    } else if let Some(reals) = array.as_primitive_opt::<Float64Type>() {
        bytes.extend(reals.iter().flat_map(|real| real.unwrap_or(f64::NAN).to_ne_bytes()));
    } else if has_nulls {
        return Err("has empty fields, which its NumPy type cannot hold; write Parquet".into());
    } else if let Some(truths) = array.as_boolean_opt() {
        bytes.extend(truths.values().iter().map(u8::from));
    } else {
        bytes.extend_from_slice(&array.to_data().buffers()[0][..array.len() * size]);
    }
    item.swap_if_foreign(&mut bytes);
    Ok(bytes)
}
