//! Values into Arrow arrays.

use std::sync::Arc;

use arrow_array::builder::{
    ArrayBuilder, BooleanBuilder, Float64Builder, Int64Builder, ListBuilder,
};
use arrow_array::{ArrayRef, FixedSizeListArray, Int64Array, StringArray, UInt8Array};
use arrow_buffer::{NullBufferBuilder, OffsetBuffer};
use arrow_schema::{DataType, Field};
use model::Symbols;

use crate::records::{FieldType, Value, Values, is_rounded_as_real, real};

/// One column in the making.
pub enum Builder {
    Text { bytes: Vec<u8>, ends: Vec<i32>, known: NullBufferBuilder },
    Integer { values: Vec<i64>, known: NullBufferBuilder },
    Cells { values: Vec<u8>, cells: usize },
    Real(Float64Builder),
    Boolean(BooleanBuilder),
    Integers(ListBuilder<Int64Builder>),
    RowsOfIntegers(ListBuilder<ListBuilder<Int64Builder>>),
}

/// The type of the arrays that a [`Builder`] makes for `field_type`.
pub fn data_type(field_type: FieldType) -> DataType {
    Builder::new(field_type, 0).finish().data_type().clone()
}

impl Builder {
    /// An empty column, with room for this many `rows`.
    pub fn new(field_type: FieldType, rows: usize) -> Self {
        let integers = || Int64Builder::with_capacity(rows);
        let text = |row_bytes: usize| {
            let mut ends = Vec::with_capacity(rows + 1);
            ends.push(0);
            let bytes = Vec::with_capacity(rows * row_bytes);
            Self::Text { bytes, ends, known: NullBufferBuilder::new(rows) }
        };
        match field_type {
            FieldType::Text => text(0),
            FieldType::Grid => text(81),
            FieldType::Cells(cells) => {
                Self::Cells { values: Vec::with_capacity(rows * cells), cells }
            }
            FieldType::Integer => Self::Integer {
                values: Vec::with_capacity(rows),
                known: NullBufferBuilder::new(rows),
            },
            FieldType::Real => Self::Real(Float64Builder::with_capacity(rows)),
            FieldType::Boolean => Self::Boolean(BooleanBuilder::with_capacity(rows)),
            FieldType::Integers => Self::Integers(ListBuilder::new(integers())),
            FieldType::RowsOfIntegers => {
                Self::RowsOfIntegers(ListBuilder::new(ListBuilder::new(integers())))
            }
        }
    }

    /// Adds these `rows` of `from`. If a value is not of the column's type, the error is its place
    /// among `rows`.
    pub fn extend(
        &mut self,
        from: Values<'_>,
        rows: &[u32],
        symbols: &Symbols,
    ) -> Result<(), usize> {
        // Counts have a loop of their own, and so do grids with one character for each cell.
        let grids = if symbols.alphabet().is_empty() { None } else { from.grids(rows) };
        match (&mut *self, from, grids) {
            (Self::Integer { values, known }, Values::Counts(counts), _) => {
                values.extend(rows.iter().map(|&row| counts[row as usize] as i64));
                known.append_n_non_nulls(rows.len());
            }
            (Self::Text { bytes, ends, known }, _, Some(grids)) => {
                let start = bytes.len();
                let cells = grids.cells();
                bytes.resize(start + rows.len() * cells, 0);
                for (&row, text) in rows.iter().zip(bytes[start..].chunks_exact_mut(cells)) {
                    symbols.spell(grids.get(row as usize), text);
                }
                if i32::try_from(bytes.len()).is_err() {
                    return Err(0);
                }
                ends.extend((1..=rows.len()).map(|count| (start + count * cells) as i32));
                known.append_n_non_nulls(rows.len());
            }
            _ => {
                for (at, &row) in rows.iter().enumerate() {
                    self.push(from.get(row as usize), symbols).ok_or(at)?;
                }
            }
        }
        Ok(())
    }

    /// Adds one value. `None` if it is not of the column's type.
    #[inline(always)]
    fn push(&mut self, value: Value<'_>, symbols: &Symbols) -> Option<()> {
        match (self, value) {
            (Self::Text { bytes, ends, known }, _) => {
                match value {
                    Value::Grid(grid) => symbols.write_grid(grid, bytes),
                    Value::Puzzle(puzzle) => symbols.write_puzzle(puzzle, bytes),
                    Value::Name(name) => bytes.extend_from_slice(name.as_bytes()),
                    _ => bytes.extend_from_slice(value.input_text()),
                }
                ends.push(bytes.len().try_into().ok()?);
                known.append(!matches!(value, Value::Absent | Value::Json(b"null")));
            }
            (Self::Integer { values, known }, Value::Count(count)) => {
                values.push(count as i64);
                known.append_non_null();
            }
            (Self::Cells { values, cells }, _) => match value {
                Value::Grid(grid) => values.extend_from_slice(grid),
                Value::Puzzle(puzzle) if puzzle.has_pencilmarks() => return None,
                Value::Puzzle(puzzle) => values.extend_from_slice(puzzle.clues().values()),
                _ => values.resize(values.len() + *cells, 0),
            },
            (Self::Real(column), Value::Count(count)) => column.append_value(count as f64),
            (Self::Real(column), Value::Real(number)) => column.append_value(number),
            (Self::Real(column), Value::Tenths(tenths)) => {
                column.append_value(f64::from(tenths) / 10.0)
            }
            (column, Value::Absent) => column.push_json(b"null")?,
            (column, Value::Json(json)) => column.push_json(json)?,
            _ => return None,
        }
        Some(())
    }

    /// Adds a value that an input wrote as JSON. `None` if it is not of the column's type.
    fn push_json(&mut self, json: &[u8]) -> Option<()> {
        fn parsed<T: serde::de::DeserializeOwned>(json: &[u8]) -> Option<Option<T>> {
            serde_json::from_slice(json).ok()
        }
        type Integers = Vec<Option<i64>>;
        match self {
            Self::Text { .. } | Self::Cells { .. } => return None,
            Self::Integer { values, known } => {
                let value = parsed(json)?;
                values.push(value.unwrap_or(0));
                known.append(value.is_some());
            }
            Self::Real(column) if json == b"null" => column.append_null(),
            Self::Real(_) if is_rounded_as_real(json) => return None,
            Self::Real(column) => column.append_value(real(json)?),
            Self::Boolean(column) => column.append_option(parsed(json)?),
            Self::Integers(column) => column.append_option(parsed::<Integers>(json)?),
            Self::RowsOfIntegers(column) => {
                column.append_option(parsed::<Vec<Option<Integers>>>(json)?);
            }
        }
        Some(())
    }

    pub fn finish(self) -> ArrayRef {
        match self {
            Self::Text { bytes, ends, mut known } => {
                let ends = OffsetBuffer::new(ends.into());
                Arc::new(StringArray::new(ends, bytes.into(), known.finish()))
            }
            Self::Integer { values, mut known } => {
                Arc::new(Int64Array::new(values.into(), known.finish()))
            }
            Self::Cells { values, cells } => {
                let item = Field::new_list_field(DataType::UInt8, true).into();
                let values = Arc::new(UInt8Array::from(values));
                Arc::new(FixedSizeListArray::new(item, cells as i32, values, None))
            }
            Self::Real(mut column) => ArrayBuilder::finish(&mut column),
            Self::Boolean(mut column) => ArrayBuilder::finish(&mut column),
            Self::Integers(mut column) => ArrayBuilder::finish(&mut column),
            Self::RowsOfIntegers(mut column) => ArrayBuilder::finish(&mut column),
        }
    }
}
