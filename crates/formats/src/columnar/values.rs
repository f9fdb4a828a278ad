//! One value of an Arrow array as text, or as JSON where it is no text.

use std::borrow::Cow;
use std::fmt::Debug;
use std::io::Write;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Decimal32Type, Decimal64Type, Decimal128Type, Decimal256Type, Float16Type, Float32Type,
    Float64Type,
};
use arrow_array::{
    Array, StructArray, downcast_dictionary_array, downcast_integer_array,
    downcast_primitive_array, downcast_temporal_array,
};
use arrow_schema::DataType;

use crate::records::Notation;

/// Appends the value in `row`, and says how it is written. Binary data that is no text is in
/// hexadecimal.
pub(crate) fn write_value(array: &dyn Array, row: usize, out: &mut Vec<u8>) -> Notation {
    if array.is_null(row) || array.data_type().is_null() {
        out.extend_from_slice(b"null");
        return Notation::Json;
    }
    let mut text = |bytes: &[u8]| {
        out.extend_from_slice(bytes);
        Notation::Text
    };
    match array.data_type() {
        DataType::Utf8 => text(array.as_string::<i32>().value(row).as_bytes()),
        DataType::LargeUtf8 => text(array.as_string::<i64>().value(row).as_bytes()),
        DataType::Utf8View => text(array.as_string_view().value(row).as_bytes()),
        DataType::Binary => text(&legible(array.as_binary::<i32>().value(row))),
        DataType::LargeBinary => text(&legible(array.as_binary::<i64>().value(row))),
        DataType::BinaryView => text(&legible(array.as_binary_view().value(row))),
        DataType::FixedSizeBinary(16) => {
            text(&legible_uuid(array.as_fixed_size_binary().value(row)))
        }
        DataType::FixedSizeBinary(_) => text(&legible(array.as_fixed_size_binary().value(row))),
        DataType::Dictionary(..) => downcast_dictionary_array! {
            array => write_value(array.values(), array.key(row).unwrap_or(0), out),
            _ => unreachable!("it is a dictionary"),
        },
        _ => match moment(array, row) {
            Some(moment) => text(moment.as_bytes()),
            None => {
                write_json(array, row, out);
                Notation::Json
            }
        },
    }
}

/// `bytes` if they are text, or else in hexadecimal.
fn legible(bytes: &[u8]) -> Cow<'_, [u8]> {
    if is_text(bytes) { bytes.into() } else { hexadecimal(bytes).into() }
}

/// Sixteen bytes if they are text, or else as a UUID is written.
fn legible_uuid(bytes: &[u8]) -> Cow<'_, [u8]> {
    if is_text(bytes) {
        return bytes.into();
    }
    let mut text = hexadecimal(bytes);
    for dash in [8, 13, 18, 23] {
        text.insert(dash, b'-');
    }
    text.into()
}

fn is_text(bytes: &[u8]) -> bool {
    let is_printable = |&byte: &u8| byte >= b' ' || byte.is_ascii_whitespace();
    str::from_utf8(bytes).is_ok() && bytes.iter().all(is_printable)
}

fn hexadecimal(bytes: &[u8]) -> Vec<u8> {
    // With room for the dashes of a UUID.
    let mut text = Vec::with_capacity(2 * bytes.len() + 4);
    for byte in bytes {
        text.extend([byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]));
    }
    text
}

/// A date or a time in ISO 8601. One with a time zone is given in UTC.
fn moment(array: &dyn Array, row: usize) -> Option<String> {
    downcast_temporal_array! {
        array => Some(match array.data_type() {
            DataType::Date32 | DataType::Date64 => format!("{:?}", array.value_as_date(row)?),
            DataType::Timestamp(_, None) => format!("{:?}", array.value_as_datetime(row)?),
            DataType::Timestamp(..) => format!("{:?}Z", array.value_as_datetime(row)?),
            _ => format!("{:?}", array.value_as_time(row)?),
        }),
        _ => None,
    }
}

fn write_json(array: &dyn Array, row: usize, out: &mut Vec<u8>) {
    let mut show = |text: String| out.extend_from_slice(text.as_bytes());
    match array.data_type() {
        DataType::Boolean => show(array.as_boolean().value(row).to_string()),
        DataType::Float16 => show(real(array.as_primitive::<Float16Type>().value(row).to_f32())),
        DataType::Float32 => show(real(array.as_primitive::<Float32Type>().value(row))),
        DataType::Float64 => show(real(array.as_primitive::<Float64Type>().value(row))),
        DataType::Decimal32(..) => show(array.as_primitive::<Decimal32Type>().value_as_string(row)),
        DataType::Decimal64(..) => show(array.as_primitive::<Decimal64Type>().value_as_string(row)),
        DataType::Decimal128(..) => {
            show(array.as_primitive::<Decimal128Type>().value_as_string(row))
        }
        DataType::Decimal256(..) => {
            show(array.as_primitive::<Decimal256Type>().value_as_string(row))
        }
        DataType::List(_) => write_list(&array.as_list::<i32>().value(row), out),
        DataType::LargeList(_) => write_list(&array.as_list::<i64>().value(row), out),
        DataType::ListView(_) => write_list(&array.as_list_view::<i32>().value(row), out),
        DataType::LargeListView(_) => write_list(&array.as_list_view::<i64>().value(row), out),
        DataType::FixedSizeList(..) => write_list(&array.as_fixed_size_list().value(row), out),
        DataType::Map(..) => write_list(&array.as_map().value(row), out),
        DataType::Struct(_) => write_object(array.as_struct(), row, out),
        _ => downcast_integer_array! {
            array => out.extend_from_slice(itoa::Buffer::new().format(array.value(row)).as_bytes()),
            DataType::Interval(_) => downcast_primitive_array! {
                array => write_string(format!("{:?}", array.value(row)).as_bytes(), out),
                _ => unreachable!("intervals are primitive"),
            },
            // Durations are counts of their unit. Parquet has no other type.
            _ => downcast_primitive_array! {
                array => drop(write!(out, "{:?}", array.value(row))),
                _ => out.extend_from_slice(b"null"),
            },
        },
    }
}

/// JSON has no `NaN` or `Infinity`, so they are spelt as Python's `json` spells them.
fn real(number: impl Debug) -> String {
    format!("{number:?}").replace("inf", "Infinity")
}

fn write_list(items: &dyn Array, out: &mut Vec<u8>) {
    out.push(b'[');
    for index in 0..items.len() {
        if index > 0 {
            out.push(b',');
        }
        write_item(items, index, out);
    }
    out.push(b']');
}

fn write_object(array: &StructArray, row: usize, out: &mut Vec<u8>) {
    out.push(b'{');
    for (index, (field, column)) in array.fields().iter().zip(array.columns()).enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write_string(field.name().as_bytes(), out);
        out.push(b':');
        write_item(column, row, out);
    }
    out.push(b'}');
}

/// Writes a value inside a list or an object, where text needs quotes.
fn write_item(array: &dyn Array, row: usize, out: &mut Vec<u8>) {
    let start = out.len();
    if write_value(array, row, out) == Notation::Text {
        let text = out.split_off(start);
        write_string(&text, out);
    }
}

fn write_string(text: &[u8], out: &mut Vec<u8>) {
    serde_json::to_writer(out, &String::from_utf8_lossy(text)).expect("memory takes any write");
}
