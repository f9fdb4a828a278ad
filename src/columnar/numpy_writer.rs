//! Writing back the arrays that were read from NumPy files.
//!
//! A header states the number of rows, so the data waits in temporary files until the end.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field, SchemaRef};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::numpy_header::{Header, ItemType};
use super::numpy_reader::TYPE_KEY;

pub(super) struct NumpyWriter {
    schema: SchemaRef,
    columns: Vec<(ItemType, BufWriter<File>)>,
    rows: usize,
    is_archive: bool,
}

impl NumpyWriter {
    pub fn new(schema: SchemaRef, is_archive: bool) -> io::Result<Self> {
        let column = |field: &Field| {
            let item = field.metadata().get(TYPE_KEY).cloned().map(ItemType);
            Ok((item.expect("it was read from NumPy"), BufWriter::new(tempfile::tempfile()?)))
        };
        let columns =
            schema.fields().iter().map(|field| column(field)).collect::<io::Result<_>>()?;
        Ok(Self { schema, columns, rows: 0, is_archive })
    }

    pub fn write(&mut self, arrays: &[ArrayRef]) -> io::Result<()> {
        self.rows += arrays[0].len();
        let mut columns = self.columns.iter_mut().zip(arrays);
        columns.try_for_each(|((item, data), array)| data.write_all(&item_bytes(array, item)?))
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        let copy = |field, (item, data): (ItemType, BufWriter<File>), out: &mut dyn Write| {
            let mut data = data.into_inner()?;
            data.rewind()?;
            out.write_all(&header(field, item, self.rows).to_bytes())?;
            io::copy(&mut data, out).map(drop)
        };
        let mut columns = self.schema.fields().iter().zip(self.columns);
        if !self.is_archive {
            return columns.try_for_each(|(field, column)| copy(field, column, out));
        }
        let mut archive = ZipWriter::new_stream(out);
        let options = SimpleFileOptions::default();
        let options = options.compression_method(CompressionMethod::Stored).large_file(true);
        for (field, column) in columns {
            archive.start_file(format!("{}.npy", field.name()), options)?;
            copy(field, column, &mut archive)?;
        }
        Ok(archive.finish().map(drop)?)
    }
}

fn header(field: &Field, item: ItemType, rows: usize) -> Header {
    let (mut shape, mut inner) = (vec![rows as u64], field.data_type());
    while let DataType::FixedSizeList(items, length) = inner {
        shape.push(*length as u64);
        inner = items.data_type();
    }
    Header { item, fortran_order: false, shape }
}

fn item_bytes(mut array: &ArrayRef, item: &ItemType) -> io::Result<Vec<u8>> {
    while let Some(lists) = array.as_fixed_size_list_opt() {
        array = lists.values();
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
                return Err(io::Error::other(format!("{text:?} does not fit the type {}", item.0)));
            }
            bytes.resize(end, 0);
        }
    } else if let Some(truths) = array.as_boolean_opt() {
        bytes.extend(truths.values().iter().map(u8::from));
    } else {
        bytes.extend_from_slice(&array.to_data().buffers()[0][..array.len() * size]);
    }
    item.swap_if_foreign(&mut bytes);
    Ok(bytes)
}
