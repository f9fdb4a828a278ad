//! A column of values that a job makes one by one.

use std::ops::Range;

use model::Puzzle;

use super::value::Value;

/// Texts and grids lie end to end in one buffer, so that a value needs no allocation of its own.
#[derive(Clone, Debug, Default)]
pub struct OwnedValues {
    items: Vec<Item>,
    bytes: Vec<u8>,
    puzzles: Vec<Puzzle>,
}

#[derive(Clone, Debug)]
enum Item {
    /// One that borrows nothing.
    Plain(Value<'static>),
    Text(Range<usize>),
    Json(Range<usize>),
    Grid(Range<usize>),
    Puzzle(usize),
}

impl OwnedValues {
    pub fn push(&mut self, value: Value<'_>) {
        let mut keep = |bytes: &[u8]| {
            self.bytes.extend_from_slice(bytes);
            self.bytes.len() - bytes.len()..self.bytes.len()
        };
        let item = match value {
            Value::Absent => Item::Plain(Value::Absent),
            Value::Count(count) => Item::Plain(Value::Count(count)),
            Value::Real(number) => Item::Plain(Value::Real(number)),
            Value::Tenths(tenths) => Item::Plain(Value::Tenths(tenths)),
            Value::Name(name) => Item::Plain(Value::Name(name)),
            Value::Text(text) => Item::Text(keep(text)),
            Value::Json(json) => Item::Json(keep(json)),
            Value::Grid(values) => Item::Grid(keep(values)),
            Value::Puzzle(puzzle) => {
                self.puzzles.push(puzzle.clone());
                Item::Puzzle(self.puzzles.len() - 1)
            }
        };
        self.items.push(item);
    }

    #[inline]
    pub fn get(&self, index: usize) -> Value<'_> {
        match &self.items[index] {
            Item::Plain(value) => *value,
            Item::Text(span) => Value::Text(&self.bytes[span.clone()]),
            Item::Json(span) => Value::Json(&self.bytes[span.clone()]),
            Item::Grid(span) => Value::Grid(&self.bytes[span.clone()]),
            Item::Puzzle(at) => Value::Puzzle(&self.puzzles[*at]),
        }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.bytes.clear();
        self.puzzles.clear();
    }
}
