//! What pandas keeps of a table outside its columns, in the metadata of a Parquet file.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::{ArrayRef, Int64Array};
use arrow_schema::{DataType, Field, Schema};
use serde_json::{Value, json};

const KEY: &str = "pandas";
/// What pandas calls the column of an index that has no name.
const UNNAMED_INDEX: &str = "__index_level_0__";

fn description(schema: &Schema) -> Option<Value> {
    serde_json::from_str(schema.metadata().get(KEY)?).ok()
}

/// An index that is stored as its bounds, and so is lost with the first row that is left out.
#[derive(Clone, Copy)]
pub(super) struct RangeIndex {
    start: i64,
    step: i64,
}

impl RangeIndex {
    /// Finds the range index of a table of this many `rows`, and adds it to `schema` as the last
    /// column. `None` if there is none, or it only counts the rows.
    pub fn add_to(schema: &mut Schema, rows: u64) -> Option<Self> {
        let mut pandas = description(schema)?;
        let index = pandas.pointer_mut("/index_columns/0")?;
        let start = index["start"].as_i64()?;
        let stop = index["stop"].as_i64()?;
        let step = index["step"].as_i64()?;
        let name = index["name"].clone();

        let only_counts = start == 0 && step == 1 && name.is_null();
        let length = ((i128::from(stop) - i128::from(start)) as f64 / step as f64).ceil();
        if only_counts || length != rows as f64 {
            return None;
        }
        let column = match name.as_str() {
            Some(name) if schema.index_of(name).is_err() => name,
            _ => UNNAMED_INDEX,
        };
        *index = column.into();
        let entry = json!({
            "name": name,
            "field_name": column,
            "pandas_type": "int64",
            "numpy_type": "int64",
            "metadata": null,
        });
        pandas.get_mut("columns")?.as_array_mut()?.push(entry);
        let field = Arc::new(Field::new(column, DataType::Int64, true));
        schema.fields = schema.fields.iter().cloned().chain([field]).collect();
        schema.metadata.insert(KEY.to_owned(), pandas.to_string());
        Some(Self { start, step })
    }

    pub fn read(self, rows: Range<u64>) -> ArrayRef {
        let value = |row: u64| self.start.wrapping_add(self.step.wrapping_mul(row as i64));
        Arc::new(Int64Array::from_iter_values(rows.map(value)))
    }
}
