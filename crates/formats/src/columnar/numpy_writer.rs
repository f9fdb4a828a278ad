//! Writing NumPy files. An array that was read from one keeps its type.
//!
//! A header states the number of rows and the width of text, so the data waits in temporary files
//! until the end.

use std::io::{self, BufRead, BufReader, BufWriter, Write};

use arrow_array::cast::AsArray;
use arrow_array::types::Float64Type;
use arrow_array::{Array, ArrayRef, StringArray};
use arrow_schema::{DataType, Field, SchemaRef};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::numpy_array::TYPE_KEY;
use super::numpy_header::{Header, ItemType};
use super::numpy_reader::OtherArray;
use crate::files::Temporary;

/// Ends each text in a temporary file. UTF-8 never has this byte.
const END_OF_TEXT: u8 = 0xff;

pub(crate) struct NumpyWriter {
    schema: SchemaRef,
    columns: Vec<Column>,
    /// The members of the input that are no columns, which go along as they are.
    pub others: Vec<OtherArray>,
    rows: usize,
    is_archive: bool,
}

struct Column {
    items: Items,
    data: BufWriter<Temporary>,
}

/// How a column's items wait in its temporary file.
enum Items {
    /// As they will be written.
    Fixed(ItemType),
    /// As UTF-8. Their type is not known until the `longest` is, in characters.
    Texts { longest: usize },
}

/// The NumPy type that `field` was read in, or else the one for its numbers or booleans.
fn item_of(field: &Field) -> Option<ItemType> {
    match field.metadata().get(TYPE_KEY) {
        Some(name) => Some(ItemType(name.clone())),
        None => ItemType::of(row_shape(field).1),
    }
}

/// The shape of one row, and the type of its items.
fn row_shape(field: &Field) -> (Vec<u64>, &DataType) {
    let mut shape = Vec::new();
    let mut inner = field.data_type();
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
        let columns = schema.fields().iter().map(|field| Column::new(field));
        let columns = columns.collect::<io::Result<_>>()?;
        Ok(Self { schema, columns, others: Vec::new(), rows: 0, is_archive })
    }

    pub fn write(&mut self, arrays: &[ArrayRef]) -> io::Result<()> {
        self.rows += arrays[0].len();
        let fields = self.schema.fields();
        for ((column, array), field) in self.columns.iter_mut().zip(arrays).zip(fields) {
            column.append(field, array)?;
        }
        Ok(())
    }

    /// The name of an array that may be an index into other rows than those that were written.
    pub fn stale_index(&self) -> Option<&str> {
        let is_stale =
            |array: &&OtherArray| array.indexed_rows.is_some_and(|rows| rows != self.rows as u64);
        self.others.iter().find(is_stale).map(|array| &*array.name)
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        let mut columns = self.schema.fields().iter().zip(self.columns);
        if !self.is_archive {
            return columns.try_for_each(|(field, column)| column.write_npy(field, self.rows, out));
        }
        let mut archive = ZipWriter::new_stream(out);
        let options = SimpleFileOptions::default();
        let options = options.compression_method(CompressionMethod::Stored).large_file(true);
        for (field, column) in columns {
            archive.start_file(format!("{}.npy", field.name()), options)?;
            column.write_npy(field, self.rows, &mut archive)?;
        }
        for OtherArray { name, mut file, .. } in self.others {
            archive.start_file(format!("{name}.npy"), options)?;
            io::copy(&mut file, &mut archive)?;
        }
        archive.finish()?;
        Ok(())
    }
}

impl Column {
    fn new(field: &Field) -> io::Result<Self> {
        let items = match item_of(field) {
            Some(item) => Items::Fixed(item),
            None => Items::Texts { longest: 1 },
        };
        Ok(Self { items, data: BufWriter::new(Temporary::new()?) })
    }

    fn append(&mut self, field: &Field, array: &ArrayRef) -> io::Result<()> {
        match &mut self.items {
            Items::Fixed(item) => {
                let named =
                    |cause| io::Error::other(format!("the column {:?} {cause}", field.name()));
                self.data.write_all(&item_bytes(array, item).map_err(named)?)?;
            }
            Items::Texts { longest } => {
                for text in array.as_string::<i32>().iter().map(Option::unwrap_or_default) {
                    *longest = text.chars().count().max(*longest);
                    self.data.write_all(text.as_bytes())?;
                    self.data.write_all(&[END_OF_TEXT])?;
                }
            }
        }
        Ok(())
    }

    /// Writes the column as a whole `.npy` file.
    fn write_npy(self, field: &Field, rows: usize, out: &mut dyn Write) -> io::Result<()> {
        let mut data = self.data.into_inner()?.rewound()?;
        let shape = [vec![rows as u64], row_shape(field).0].concat();
        let header = |item| Header { item, fortran_order: false, shape }.to_bytes();
        match self.items {
            Items::Fixed(item) => {
                out.write_all(&header(item))?;
                io::copy(&mut data, out)?;
                Ok(())
            }
            Items::Texts { longest } => {
                out.write_all(&header(ItemType(format!("<U{longest}"))))?;
                copy_as_utf32(BufReader::new(data), longest, out)
            }
        }
    }
}

/// Copies the `texts` of a temporary file, each padded to `width` characters.
fn copy_as_utf32(texts: impl BufRead, width: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    for text in texts.split(END_OF_TEXT) {
        let text = text?;
        let code = |character| u32::from(character).to_le_bytes();
        let mut codes = Vec::from_iter(String::from_utf8_lossy(&text).chars().map(code));
        codes.resize(width, [0; 4]);
        out.write_all(codes.as_flattened())?;
    }
    out.flush()
}

/// The innermost items of `array`, in the type `item`. The error is worded to follow its name.
fn item_bytes(mut array: &ArrayRef, item: &ItemType) -> Result<Vec<u8>, String> {
    let mut has_nulls = array.null_count() > 0;
    while let Some(lists) = array.as_fixed_size_list_opt() {
        array = lists.values();
        has_nulls |= array.null_count() > 0;
    }
    let length = array.len() * item.bytes();
    let mut bytes = Vec::with_capacity(length);
    if let Some(texts) = array.as_string_opt::<i32>() {
        append_padded(texts, item, &mut bytes)?;
    } else if let Some(items) = array.as_fixed_size_binary_opt() {
        bytes.extend_from_slice(&items.value_data()[..length]);
    } else if let Some(reals) = array.as_primitive_opt::<Float64Type>() {
        bytes.extend(reals.iter().flat_map(|real| real.unwrap_or(f64::NAN).to_ne_bytes()));
    } else if has_nulls {
        return Err("has empty fields, which its NumPy type cannot hold; write Parquet".into());
    } else if let Some(booleans) = array.as_boolean_opt() {
        bytes.extend(booleans.values().iter().map(u8::from));
    } else {
        bytes.extend_from_slice(&array.to_data().buffers()[0][..length]);
    }
    item.swap_if_foreign(&mut bytes);
    Ok(bytes)
}

/// Appends each of `texts`, padded with zeros to the size of `item`.
fn append_padded(texts: &StringArray, item: &ItemType, bytes: &mut Vec<u8>) -> Result<(), String> {
    let size = item.bytes();
    let is_wide = item.is_wide();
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
    Ok(())
}
