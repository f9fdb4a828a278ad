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
    Array, downcast_dictionary_array, downcast_integer_array, downcast_primitive_array,
    downcast_temporal_array,
};
use arrow_schema::DataType;

use crate::records::Notation;

/// Appends the value in `row`, and says how it is written. Binary data that is no text is in
/// hexadecimal.
pub(crate) fn write_value(array: &dyn Array, row: usize, out: &mut Vec<u8>) -> Notation {
    let mut text = |bytes: &[u8]| {
        out.extend_from_slice(bytes);
        Notation::Text
    };
    match array.data_type() {
        data_type if array.is_null(row) || data_type.is_null() => {
            out.extend_from_slice(b"null");
            Notation::Json
        }
        DataType::Utf8 => text(array.as_string::<i32>().value(row).as_bytes()),
        DataType::LargeUtf8 => text(array.as_string::<i64>().value(row).as_bytes()),
        DataType::Utf8View => text(array.as_string_view().value(row).as_bytes()),
        DataType::Binary => text(&legible(array.as_binary::<i32>().value(row), false)),
        DataType::LargeBinary => text(&legible(array.as_binary::<i64>().value(row), false)),
        DataType::BinaryView => text(&legible(array.as_binary_view().value(row), false)),
        DataType::FixedSizeBinary(length) => {
            text(&legible(array.as_fixed_size_binary().value(row), *length == 16))
        }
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

fn legible(bytes: &[u8], is_uuid: bool) -> Cow<'_, [u8]> {
    let is_text = |text: &str| text.bytes().all(|byte| byte >= b' ' || byte.is_ascii_whitespace());
    if str::from_utf8(bytes).is_ok_and(is_text) {
        return bytes.into();
    }
    let mut text = Vec::with_capacity(2 * bytes.len() + 4);
    for (at, byte) in bytes.iter().enumerate() {
        if is_uuid && matches!(at, 4 | 6 | 8 | 10) {
            text.push(b'-');
        }
        text.extend([byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]));
    }
    text.into()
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
        DataType::Struct(fields) => {
            out.push(b'{');
            for (index, (field, column)) in
                fields.iter().zip(array.as_struct().columns()).enumerate()
            {
                out.extend((index > 0).then_some(b','));
                write_string(field.name().as_bytes(), out);
                out.push(b':');
                write_item(column, row, out);
            }
            out.push(b'}');
        }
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

/// JSON has no number for these, so they are spelt as Python's `json` spells them.
fn real(number: impl Debug) -> String {
    format!("{number:?}").replace("inf", "Infinity")
}

fn write_list(items: &dyn Array, out: &mut Vec<u8>) {
    out.push(b'[');
    for index in 0..items.len() {
        out.extend((index > 0).then_some(b','));
        write_item(items, index, out);
    }
    out.push(b']');
}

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
