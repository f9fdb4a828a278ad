//! Arrow has several spellings of most types, and they are one type to Parquet.

use arrow_schema::{DataType, Field, FieldRef, Metadata, Schema, TimeUnit};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::arrow::ARROW_SCHEMA_META_KEY;

/// Each column's name and type, spelt alike for tables that can share a file.
pub fn described(schema: &Schema) -> Vec<String> {
    schema
        .fields()
        .iter()
        .map(|field| format!("{}: {}", field.name(), spelt(field.data_type())))
        .collect()
}

fn spelt(data_type: &DataType) -> String {
    use DataType::*;
    let inner = |field: &FieldRef| {
        spelt(field.data_type()) + if field.is_nullable() { "" } else { " not null" }
    };
    match data_type {
        Utf8 | LargeUtf8 | Utf8View => "string".into(),
        Binary | LargeBinary | BinaryView => "binary".into(),
        Dictionary(_, values) => spelt(values),
        List(item) | LargeList(item) | ListView(item) | LargeListView(item) => {
            format!("list of {}", inner(item))
        }
        FixedSizeList(item, length) => format!("{length} of {}", inner(item)),
        Map(entries, _) => {
            format!("map of {}", Vec::from_iter(members(entries).iter().map(inner)).join(" to "))
        }
        Struct(fields) => {
            let members = fields.iter().map(|field| format!("{}: {}", field.name(), inner(field)));
            format!("{{{}}}", Vec::from_iter(members).join(", "))
        }
        _ => data_type.to_string(),
    }
}

/// Those of a struct.
pub(super) fn members(field: &Field) -> &[FieldRef] {
    if let DataType::Struct(fields) = field.data_type() { fields } else { &[] }
}

/// `field` with `change` made to its type, and to each type inside that.
pub(super) fn retyped(field: &Field, change: fn(&DataType) -> Option<DataType>) -> Field {
    use DataType::*;
    let inner = |field: &FieldRef| FieldRef::new(retyped(field, change));
    field.clone().with_data_type(match field.data_type() {
        List(item) => List(inner(item)),
        LargeList(item) => LargeList(inner(item)),
        FixedSizeList(item, length) => FixedSizeList(inner(item), *length),
        Map(entries, is_sorted) => Map(inner(entries), *is_sorted),
        Struct(fields) => Struct(fields.iter().map(inner).collect()),
        other => change(other).unwrap_or_else(|| other.clone()),
    })
}

/// That part of a table's metadata which still holds for some of its columns.
pub fn types_only(schema: &Schema) -> Metadata {
    let types = schema.metadata().iter().filter(|(key, _)| *key == ARROW_SCHEMA_META_KEY);
    types.map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// Arrow's schema, as a Parquet footer has it.
pub(super) fn decoded_schema(text: &str) -> Option<Schema> {
    arrow_ipc::convert::try_schema_from_ipc_buffer(&BASE64_STANDARD.decode(text).ok()?).ok()
}

/// Parquet has no seconds, so their writer stored milliseconds. The `parquet` crate then ignores
/// the `declared` schema's type, time zone and all, which this gives back to a column.
pub(super) fn as_declared(field: Field, declared: Option<&Schema>) -> Field {
    fn coarse(data_type: &DataType) -> Option<DataType> {
        match data_type {
            DataType::Timestamp(TimeUnit::Second | TimeUnit::Millisecond, _) => {
                Some(DataType::Timestamp(TimeUnit::Millisecond, None))
            }
            DataType::Time32(_) => Some(DataType::Time32(TimeUnit::Millisecond)),
            _ => None,
        }
    }
    let kind = |field: &Field| spelt(retyped(field, coarse).data_type());
    match declared.and_then(|schema| schema.field_with_name(field.name()).ok()) {
        Some(own)
            if kind(own) == kind(&field) && spelt(own.data_type()) != spelt(field.data_type()) =>
        {
            field.with_data_type(own.data_type().clone())
        }
        _ => field,
    }
}

/// A dictionary with keys that cannot overflow.
pub(super) fn widened(data_type: &DataType) -> Option<DataType> {
    let DataType::Dictionary(_, values) = data_type else { return None };
    Some(DataType::Dictionary(DataType::Int32.into(), values.clone()))
}
