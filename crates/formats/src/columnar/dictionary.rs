//! Writing a column of categories to Parquet with its dictionary as it was.
//!
//! pandas takes the categories, and so the code and the rank of each, from the dictionary page. The
//! `parquet` crate would make that page anew, from the values in the order in which they come.

use std::collections::HashMap;

use arrow_array::cast::AsArray;
use arrow_array::types::Int32Type;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field};
use bytes::Bytes;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::values::write_value;

/// Whether a column holds categories that are text. Readers restore no others as categories.
pub(super) fn is_categorical(field: &Field) -> bool {
    matches!(field.data_type(), DataType::Dictionary(_, values) if values.is_string())
}

/// The rows of one row group.
#[derive(Default)]
pub(super) struct Dictionary {
    codes: HashMap<Vec<u8>, u32>,
    /// The dictionary page: each category after its length.
    page: Vec<u8>,
    /// For each row, 1 if it has a value.
    levels: Vec<u32>,
    /// The code of each row that has a value.
    rows: Vec<u32>,
}

impl Dictionary {
    /// Adds the rows of `array`. A later input may have the column as plain strings.
    pub fn add(&mut self, array: &ArrayRef) {
        let mut codes_of =
            |values: &ArrayRef| Vec::from_iter((0..values.len()).map(|row| self.code(values, row)));
        let rows = match array.as_dictionary_opt::<Int32Type>() {
            Some(array) => {
                let codes = codes_of(array.values());
                array.keys_iter().map(|key| codes[key?]).collect()
            }
            None => codes_of(array),
        };
        self.levels.extend(rows.iter().map(|code| u32::from(code.is_some())));
        self.rows.extend(rows.into_iter().flatten());
    }

    fn code(&mut self, values: &ArrayRef, row: usize) -> Option<u32> {
        if values.is_null(row) {
            return None;
        }
        let mut text = Vec::new();
        write_value(values, row, &mut text);
        let next = self.codes.len() as u32;
        let code = self.codes.entry(text).or_insert_with_key(|text| {
            self.page.extend((text.len() as u32).to_le_bytes());
            self.page.extend(text);
            next
        });
        Some(*code)
    }

    /// The column chunk for `column`, and what the footer says of it.
    pub fn finish(self, column: ColumnDescPtr) -> Result<(Bytes, ColumnCloseResult)> {
        let mut data = Vec::new();
        if column.max_def_level() > 0 {
            let levels = bit_packed(&self.levels, 1);
            data.extend((levels.len() as u32).to_le_bytes());
            data.extend(levels);
        }
        let width = self.codes.len().next_power_of_two().ilog2().max(1);
        data.push(width as u8);
        data.extend(bit_packed(&self.rows, width));

        let rows = self.levels.len();
        let dictionary_page = Page::DictionaryPage {
            buf: self.page.into(),
            num_values: self.codes.len() as u32,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        let data_page = Page::DataPage {
            buf: data.into(),
            num_values: rows as u32,
            encoding: Encoding::RLE_DICTIONARY,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let mut chunk = TrackedWrite::new(Vec::new());
        let mut data_offset = 0;
        for page in [dictionary_page, data_page] {
            let length = page.buffer().len();
            data_offset = SerializedPageWriter::new(&mut chunk)
                .write_page(CompressedPage::new(page, length))?
                .offset;
        }
        let bytes = Bytes::from(chunk.into_inner()?);
        let metadata = ColumnChunkMetaData::builder(column)
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
            .set_num_values(rows as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(bytes.len() as i64)
            .set_dictionary_page_offset(Some(0))
            .set_data_page_offset(data_offset as i64)
            .build()?;
        let closed = ColumnCloseResult {
            bytes_written: bytes.len() as u64,
            rows_written: rows as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok((bytes, closed))
    }
}

/// `values` in Parquet's hybrid encoding, as bit-packed runs of `width` bits for each.
fn bit_packed(values: &[u32], width: u32) -> Vec<u8> {
    /// A run has whole groups of eight, and with up to 63 of those its header is one byte.
    const LONGEST_RUN: usize = 63 * 8;
    let mut bytes = Vec::new();
    for run in values.chunks(LONGEST_RUN) {
        let groups = run.len().div_ceil(8);
        bytes.push((groups << 1 | 1) as u8);
        let mut waiting = 0_u64;
        let mut bits = 0;
        for &value in run.iter().chain(&[0; 8]).take(8 * groups) {
            waiting |= u64::from(value) << bits;
            bits += width;
            while bits >= 8 {
                bytes.push(waiting as u8);
                waiting >>= 8;
                bits -= 8;
            }
        }
    }
    bytes
}
