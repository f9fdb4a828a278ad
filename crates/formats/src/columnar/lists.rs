//! Columns whose values are lists of small integers, which is how arrays hold grids.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, PrimitiveArray, downcast_integer_array};
use arrow_buffer::ArrowNativeType;
use arrow_schema::DataType;

/// Stands for a null, a negative number, and one past 254.
const OTHER: u8 = u8::MAX;

/// A column's lists, flattened and narrowed to bytes in one pass.
pub(crate) struct IntegerLists {
    items: Vec<u8>,
    /// Where each row's items begin, and then where the last ones end.
    bounds: Vec<usize>,
}

/// The items of a list array, and where each list's begin.
pub(super) fn unnest(array: &dyn Array) -> Option<(&ArrayRef, Vec<usize>)> {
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
pub(super) fn flatten(array: &dyn Array) -> Option<(&ArrayRef, Vec<usize>)> {
    let (mut items, mut bounds) = unnest(array)?;
    while let Some((inner, starts)) = unnest(items) {
        let lengths = || starts.windows(2).map(|pair| pair[1] - pair[0]);
        if lengths().min() != lengths().max() {
            return None;
        }
        for bound in &mut bounds {
            *bound = starts[*bound];
        }
        items = inner;
    }
    Some((items, bounds))
}

pub(crate) fn is_list_of_reals(array: &dyn Array) -> bool {
    flatten(array).is_some_and(|(items, _)| items.data_type().is_floating())
}

impl IntegerLists {
    /// `None` unless `array` holds lists of integers, or lists of such lists.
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
