//! Whether the values of a dictionary column still fit its keys, once all inputs are written.

use std::collections::HashSet;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field};

use super::types::{retyped, widened};
use super::values::write_value;

/// The distinct values of a column.
pub(super) struct Categories {
    /// How many its keys can count. `None` unless it is a dictionary with narrow keys.
    most: Option<usize>,
    /// The values so far, as text. They are gathered only until they are too many.
    seen: HashSet<Vec<u8>>,
}

impl Categories {
    pub fn new(field: &Field) -> Self {
        Self { most: most_categories(field), seen: HashSet::new() }
    }

    pub fn add(&mut self, array: &ArrayRef) {
        let Some(most) = self.most else { return };
        let values = array.as_any_dictionary_opt().map_or(array, |array| array.values());
        for row in 0..values.len() {
            if self.seen.len() > most {
                break;
            }
            let mut text = Vec::new();
            write_value(values, row, &mut text);
            self.seen.insert(text);
        }
    }

    /// The column's `field`, with wider keys unless its own are known to suffice. Dictionaries
    /// inside lists and structs are not counted, and so are always widened.
    pub fn fitting(&self, field: &Field) -> Field {
        let fits = match self.most {
            Some(most) => self.seen.len() <= most,
            None => matches!(field.data_type(), DataType::Dictionary(..)),
        };
        if fits { field.clone() } else { retyped(field, widened) }
    }
}

fn most_categories(field: &Field) -> Option<usize> {
    let DataType::Dictionary(keys, _) = field.data_type() else { return None };
    let bytes = keys.primitive_width()?;
    if bytes >= 4 {
        return None;
    }
    let bits = if keys.is_signed_integer() { 8 * bytes - 1 } else { 8 * bytes };
    Some((1 << bits) - 1)
}
