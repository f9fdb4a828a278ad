//! Comparing and changing Arrow's types. Many of them are one type to Parquet, as the three kinds
//! of string are.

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

/// A type in words, which are equal for the types that Parquet stores alike.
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

/// The members of a struct. Any other field has none.
fn members(field: &Field) -> &[FieldRef] {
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

/// The metadata of the table `input`, for one that has its columns and may have further `fields`.
pub fn metadata_for(fields: &[Field], input: &Schema) -> Metadata {
    /// Their programs prefer these to Parquet's own schema, and so would not see a new column.
    const OTHER_SCHEMAS: [&str; 4] = [
        "org.apache.spark.sql.parquet.row.metadata",
        "parquet.avro.schema",
        "avro.schema",
        "iceberg.schema",
    ];
    let has_new_columns = fields.len() > input.fields().len();
    let pairs = input
        .metadata()
        .iter()
        .filter(|(key, _)| !(has_new_columns && OTHER_SCHEMAS.contains(&key.as_str())));
    pairs.map(|(key, value)| (key.clone(), value.clone())).collect()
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

/// `field` with its type in the `declared` schema, if the two differ only in how times are kept.
///
/// Parquet has no seconds, so a column of them is stored in milliseconds. On reading it, the
/// `parquet` crate ignores the declared type, time zone and all.
pub(super) fn as_declared(field: Field, declared: Option<&Schema>) -> Field {
    let Some(original) = declared.and_then(|schema| schema.field_with_name(field.name()).ok())
    else {
        return field;
    };
    let spelt_without_units = |field: &Field| spelt(retyped(field, in_milliseconds).data_type());
    let differs = spelt(original.data_type()) != spelt(field.data_type());
    if differs && spelt_without_units(original) == spelt_without_units(&field) {
        field.with_data_type(original.data_type().clone())
    } else {
        field
    }
}

/// A time in seconds or milliseconds as one in milliseconds, with no time zone.
fn in_milliseconds(data_type: &DataType) -> Option<DataType> {
    match data_type {
        DataType::Timestamp(TimeUnit::Second | TimeUnit::Millisecond, _) => {
            Some(DataType::Timestamp(TimeUnit::Millisecond, None))
        }
        DataType::Time32(_) => Some(DataType::Time32(TimeUnit::Millisecond)),
        _ => None,
    }
}

/// `schema`'s fields, each [`retyped`]. Its metadata is left out.
pub(super) fn all_retyped(schema: &Schema, change: fn(&DataType) -> Option<DataType>) -> Schema {
    Schema::new(Vec::from_iter(schema.fields().iter().map(|field| retyped(field, change))))
}

/// A dictionary with keys that cannot overflow.
pub(super) fn widened(data_type: &DataType) -> Option<DataType> {
    let DataType::Dictionary(_, values) = data_type else { return None };
    Some(DataType::Dictionary(DataType::Int32.into(), values.clone()))
}
