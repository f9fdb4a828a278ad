//! Putting new grids into a column, which keeps its type.

use std::sync::Arc;

use arrow_array::types::Int32Type;
use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, BinaryArray, BinaryViewArray, DictionaryArray,
    FixedSizeBinaryArray, LargeBinaryArray, LargeStringArray, PrimitiveArray, StringArray,
    StringViewArray, downcast_integer_array, make_array,
};
use arrow_buffer::ArrowNativeType;
use arrow_schema::DataType;

use super::lists::{flatten, unnest};
use super::values::write_value;

/// `array` with new values in the rows that have a text. A list's text has as many items as the
/// list, either a digit or letter for each, or as JSON. `None` if its type cannot take them.
pub fn with_texts(array: &ArrayRef, texts: &[Option<Vec<u8>>]) -> Option<ArrayRef> {
    let Some((items, bounds)) = flatten(array) else { return with_strings(array, texts) };
    let items = downcast_integer_array!(items => with_items(items, &bounds, texts), _ => None)?;
    with_innermost(array, items)
}

/// Replaces values in a column of strings or bytes.
fn with_strings(array: &ArrayRef, texts: &[Option<Vec<u8>>]) -> Option<ArrayRef> {
    let string = |(row, text): (usize, &Option<Vec<u8>>)| {
        if array.is_null(row) {
            return None;
        }
        let mut value = Vec::new();
        match text {
            Some(text) => value.extend_from_slice(text),
            None => _ = write_value(array, row, &mut value),
        }
        Some(String::from_utf8_lossy(&value).into_owned())
    };
    let strings: Vec<Option<String>> = texts.iter().enumerate().map(string).collect();
    let strings = strings.iter().map(Option::as_deref);
    let bytes = strings.clone().map(|string| string.map(str::as_bytes));
    let rebuilt: ArrayRef = match array.data_type() {
        DataType::LargeUtf8 => Arc::new(LargeStringArray::from_iter(strings)),
        DataType::Utf8View => Arc::new(StringViewArray::from_iter(strings)),
        DataType::Binary => Arc::new(BinaryArray::from_iter(bytes)),
        DataType::LargeBinary => Arc::new(LargeBinaryArray::from_iter(bytes)),
        DataType::BinaryView => Arc::new(BinaryViewArray::from_iter(bytes)),
        DataType::Dictionary(..) => Arc::new(DictionaryArray::<Int32Type>::from_iter(strings)),
        &DataType::FixedSizeBinary(length) => {
            Arc::new(FixedSizeBinaryArray::try_from_sparse_iter_with_size(bytes, length).ok()?)
        }
        _ => Arc::new(StringArray::from_iter(strings)),
    };
    (rebuilt.data_type() == array.data_type()).then_some(rebuilt)
}

/// Replaces the innermost items of lists. `bounds` says where each row's are.
fn with_items<T: ArrowPrimitiveType>(
    old: &PrimitiveArray<T>,
    bounds: &[usize],
    texts: &[Option<Vec<u8>>],
) -> Option<ArrayRef> {
    let mut values = old.values().to_vec();
    let mut are_valid = Vec::from_iter((0..old.len()).map(|at| old.is_valid(at)));
    let mut numbers = Vec::new();
    for (text, bounds) in texts.iter().zip(bounds.windows(2)) {
        let Some(text) = text else { continue };
        let row = bounds[0]..bounds[1];
        read_numbers(text, &mut numbers);
        if numbers.len() != row.len() {
            return None;
        }
        // A blank that is not written as 0 becomes what the row had for one: -1, say, or null.
        let is_blank = |&at: &usize| old.is_null(at) || old.value(at).to_usize().is_none();
        let old_blank = if numbers.contains(&None) { row.clone().find(is_blank) } else { None };
        for (at, number) in row.zip(&numbers) {
            if let Some(number) = *number {
                values[at] = T::Native::usize_as(number.into());
                are_valid[at] = true;
            } else {
                let blank = old_blank?;
                values[at] = old.value(blank);
                are_valid[at] = old.is_valid(blank);
            }
        }
    }
    let nulls = are_valid.contains(&false).then(|| are_valid.into());
    Some(Arc::new(PrimitiveArray::<T>::new(values.into(), nulls)))
}

/// Reads the items of a JSON list, or of a text with a digit or a letter for each. An item that is
/// no small number is `None`.
fn read_numbers(text: &[u8], numbers: &mut Vec<Option<u8>>) {
    numbers.clear();
    if text.starts_with(b"[") {
        let items = text.split(|byte| b"[],".contains(byte)).filter(|item| !item.is_empty());
        numbers.extend(items.map(|item| str::from_utf8(item).ok()?.parse::<u8>().ok()));
    } else {
        numbers.extend(text.iter().map(|&symbol| Some(char::from(symbol).to_digit(36)? as u8)));
    }
}

/// The lists of `array`, at every depth, around other `innermost` items.
fn with_innermost(array: &ArrayRef, innermost: ArrayRef) -> Option<ArrayRef> {
    let Some((items, _)) = unnest(array) else { return Some(innermost) };
    let items = with_innermost(items, innermost)?.to_data();
    array.to_data().into_builder().child_data(vec![items]).build().ok().map(make_array)
}
