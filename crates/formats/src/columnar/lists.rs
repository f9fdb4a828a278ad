//! Columns whose values are lists of small integers, which is how arrays hold grids.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Int32Type;
use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, BinaryArray, BinaryViewArray, DictionaryArray,
    FixedSizeBinaryArray, LargeBinaryArray, LargeStringArray, PrimitiveArray, StringArray,
    StringViewArray, downcast_integer_array, make_array,
};
use arrow_buffer::ArrowNativeType;
use arrow_schema::DataType;

use super::values::write_value;

/// Stands for a null, a negative number, and one past 254.
const OTHER: u8 = u8::MAX;

/// A column's lists, flattened and narrowed to bytes in one pass.
pub(crate) struct IntegerLists {
    items: Vec<u8>,
    bounds: Vec<usize>,
}

/// The items of a list array, and where each list's begin.
fn unnest(array: &dyn Array) -> Option<(&ArrayRef, Vec<usize>)> {
    fn bounds<T: ArrowNativeType>(offsets: &[T]) -> Vec<usize> {
        offsets.iter().map(|offset| offset.as_usize()).collect()
    }
    Some(match array.data_type() {
        DataType::List(_) => {
            (array.as_list::<i32>().values(), bounds(array.as_list::<i32>().offsets()))
        }
        DataType::LargeList(_) => {
            (array.as_list::<i64>().values(), bounds(array.as_list::<i64>().offsets()))
        }
        &DataType::FixedSizeList(_, length) => {
            let bounds = (0..=array.len()).map(|row| row * length as usize);
            (array.as_fixed_size_list().values(), bounds.collect())
        }
        _ => return None,
    })
}

/// The innermost items, and where each row's begin. `None` if inner lists differ in length.
fn flatten(array: &dyn Array) -> Option<(&ArrayRef, Vec<usize>)> {
    let (mut items, mut bounds) = unnest(array)?;
    while let Some((inner, starts)) = unnest(items) {
        let lengths = || starts.windows(2).map(|pair| pair[1] - pair[0]);
        if lengths().min() != lengths().max() {
            return None;
        }
        bounds.iter_mut().for_each(|bound| *bound = starts[*bound]);
        items = inner;
    }
    Some((items, bounds))
}

pub(crate) fn is_list_of_reals(array: &dyn Array) -> bool {
    flatten(array).is_some_and(|(items, _)| items.data_type().is_floating())
}

impl IntegerLists {
    pub fn of(array: &dyn Array) -> Option<Self> {
        fn narrowed<T: ArrowPrimitiveType>(items: &PrimitiveArray<T>) -> Vec<u8> {
            // A negative number wraps to a large one.
            let narrow = |item: &T::Native| item.as_usize().min(OTHER.into()) as u8;
            let mut bytes: Vec<u8> = items.values().iter().map(narrow).collect();
            for (byte, is_known) in bytes.iter_mut().zip(items.nulls().into_iter().flatten()) {
                *byte = if is_known { *byte } else { OTHER };
            }
            bytes
        }
        let (items, bounds) = flatten(array)?;
        let items = downcast_integer_array!(items => narrowed(items), _ => return None);
        Some(Self { items, bounds })
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u8] {
        &self.items[self.bounds[row]..self.bounds[row + 1]]
    }
}

/// `array` with new values in the rows that have a text. A list's text has as many items as the
/// list, either a digit or letter for each, or as JSON. `None` if its type cannot take them.
pub fn with_texts(array: &ArrayRef, texts: &[Option<Vec<u8>>]) -> Option<ArrayRef> {
    if let Some((items, bounds)) = flatten(array) {
        let items =
            downcast_integer_array!(items => with_items(items, &bounds, texts)?, _ => return None);
        return with_innermost(array, items);
    }
    let value = |(row, text): (usize, &Option<Vec<u8>>)| {
        let mut value = text.clone().unwrap_or_default();
        if text.is_none() {
            write_value(array, row, &mut value);
        }
        array.is_valid(row).then(|| String::from_utf8_lossy(&value).into_owned())
    };
    let values: Vec<Option<String>> = texts.iter().enumerate().map(value).collect();
    let values = values.iter().map(Option::as_deref);
    let bytes = values.clone().map(|value| value.map(str::as_bytes));
    let rebuilt: ArrayRef = match array.data_type() {
        DataType::LargeUtf8 => Arc::new(LargeStringArray::from_iter(values)),
        DataType::Utf8View => Arc::new(StringViewArray::from_iter(values)),
        DataType::Binary => Arc::new(BinaryArray::from_iter(bytes)),
        DataType::LargeBinary => Arc::new(LargeBinaryArray::from_iter(bytes)),
        DataType::BinaryView => Arc::new(BinaryViewArray::from_iter(bytes)),
        DataType::Dictionary(..) => Arc::new(DictionaryArray::<Int32Type>::from_iter(values)),
        &DataType::FixedSizeBinary(length) => {
            Arc::new(FixedSizeBinaryArray::try_from_sparse_iter_with_size(bytes, length).ok()?)
        }
        _ => Arc::new(StringArray::from_iter(values)),
    };
    (rebuilt.data_type() == array.data_type()).then_some(rebuilt)
}

fn with_items<T: ArrowPrimitiveType>(
    old: &PrimitiveArray<T>,
    bounds: &[usize],
    texts: &[Option<Vec<u8>>],
) -> Option<ArrayRef> {
    let mut values = old.values().to_vec();
    let mut are_known = Vec::from_iter((0..old.len()).map(|at| old.is_valid(at)));
    let mut numbers = Vec::new();
    for (text, bounds) in texts.iter().zip(bounds.windows(2)) {
        let Some(text) = text.as_deref() else { continue };
        let row = bounds[0]..bounds[1];
        read_numbers(text, &mut numbers);
        if numbers.len() != row.len() {
            return None;
        }
        // What is no number from 0 is a blank such as -1 or null, which the row had before.
        let old_blank =
            || row.clone().find(|&at| old.is_null(at) || old.value(at).to_usize().is_none());
        let blank = if numbers.contains(&None) { old_blank()? } else { 0 };
        for (at, number) in row.clone().zip(&numbers) {
            (values[at], are_known[at]) = match *number {
                Some(number) => (T::Native::usize_as(number.into()), true),
                None => (old.value(blank), old.is_valid(blank)),
            };
        }
    }
    let nulls = are_known.contains(&false).then(|| are_known.into());
    Some(Arc::new(PrimitiveArray::<T>::new(values.into(), nulls)))
}

/// The items of a JSON list, or of a text with a digit or a letter for each.
fn read_numbers(text: &[u8], numbers: &mut Vec<Option<u8>>) {
    numbers.clear();
    if text.starts_with(b"[") {
        let items = text.split(|byte| b"[],".contains(byte)).filter(|item| !item.is_empty());
        numbers.extend(items.map(|item| str::from_utf8(item).ok()?.parse::<u8>().ok()));
    } else {
        numbers.extend(text.iter().map(|&symbol| Some(char::from(symbol).to_digit(36)? as u8)));
    }
}

fn with_innermost(array: &ArrayRef, innermost: ArrayRef) -> Option<ArrayRef> {
    let Some((items, _)) = unnest(array) else { return Some(innermost) };
    let items = with_innermost(items, innermost)?.to_data();
    array.to_data().into_builder().child_data(vec![items]).build().ok().map(make_array)
}
