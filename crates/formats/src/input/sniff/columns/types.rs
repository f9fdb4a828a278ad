//! The type of each column, for outputs that have types.

use crate::input::schema::Columns;
use crate::input::sniff::sample::{Sample, Text};
use crate::records::{FieldType, Notation};

/// Fills in the type of each column, and which columns make up a record.
pub(in crate::input::sniff) fn describe(sample: &Sample, columns: &mut Columns) {
    let width = if sample.groups.columns.is_empty() { sample.width() } else { sample.groups.width };
    columns.types = if width == 0 {
        // Records that are just a puzzle count as one column.
        vec![type_of(sample.records.iter().flat_map(|record| &record.loose))]
    } else {
        (0..width).map(|column| type_of(sample.column(column))).collect()
    };
    columns.own = own_columns(sample, columns.types.len());
}

fn type_of<'a>(texts: impl Iterator<Item = &'a Text> + Clone) -> FieldType {
    if texts.clone().any(|text| text.notation == Notation::Text) {
        return FieldType::Text;
    }
    let values = texts.filter(|text| text.notation == Notation::Json);
    FieldType::of_json(values.map(|text| &text.bytes[..]))
}

/// Those of the first `width` columns that a record has at its top level, in its own order.
fn own_columns(sample: &Sample, width: usize) -> Vec<usize> {
    if !sample.outer_names.is_empty() {
        let column_of = |name| sample.names.iter().position(|known| known == name);
        return sample.outer_names.iter().filter_map(column_of).collect();
    }
    // Rows that end with a delimiter have a last field that is no column.
    let is_column = |&column: &usize| {
        column < sample.names.len().max(1)
            || sample.column(column).any(|text| !text.bytes.is_empty())
    };
    let last = (0..width).rfind(is_column).unwrap_or(0);
    (0..=last).collect()
}
