//! Arrays that take a column of results.

use crate::measures::Column;
use crate::model::{Grade, Status, Symbols, Value};

/// An array with an item, or a run of items of one length, for each row. It starts as zeros.
#[derive(Debug)]
pub enum Target<'a> {
    /// Whole numbers.
    Counts(&'a mut [i64]),
    /// Any numbers, with NaN where there is none.
    Reals(&'a mut [f64]),
    /// The values of grids.
    Values(&'a mut [u8]),
    /// Names and grids as text, a code point for each character.
    Characters(&'a mut [u32]),
    /// Texts of any length. They are few, so the job returns them with their rows.
    Texts,
}

/// The most characters in a column of names.
pub fn name_width(column: Column) -> usize {
    let statuses = Status::ALL.iter().map(|status| status.name().len());
    let grades = Grade::ALL.iter().map(|grade| grade.name().len());
    statuses.chain(grades.filter(|_| column != Column::Status)).max().unwrap_or(0)
}

/// The rows of a target that are still to be written.
pub(super) struct Slots<'a> {
    target: Target<'a>,
    width: usize,
}

impl<'a> Slots<'a> {
    pub fn new(target: Target<'a>, rows: usize) -> Self {
        let width = match &target {
            Target::Values(values) => values.len() / rows.max(1),
            Target::Characters(characters) => characters.len() / rows.max(1),
            _ => 1,
        };
        Self { target, width }
    }

    /// Splits off the next rows.
    pub fn take(&mut self, rows: usize) -> Self {
        fn front<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            items.split_off_mut(..count).expect("a target has room for every row")
        }
        let count = rows * self.width;
        let target = match &mut self.target {
            Target::Counts(items) => Target::Counts(front(items, count)),
            Target::Reals(items) => Target::Reals(front(items, count)),
            Target::Values(items) => Target::Values(front(items, count)),
            Target::Characters(items) => Target::Characters(front(items, count)),
            Target::Texts => Target::Texts,
        };
        Self { target, width: self.width }
    }

    /// Writes one of its rows. `text` is scratch space.
    #[inline(always)]
    pub fn put(&mut self, row: usize, value: Value<'_>, symbols: &Symbols, text: &mut Vec<u8>) {
        let run = row * self.width..(row + 1) * self.width;
        match (&mut self.target, value) {
            (Target::Counts(items), Value::Count(count)) => items[row] = count as i64,
            (Target::Reals(items), Value::Count(count)) => items[row] = count as f64,
            (Target::Reals(items), Value::Real(number)) => items[row] = number,
            (Target::Reals(items), _) => items[row] = f64::NAN,
            (Target::Values(items), Value::Grid(grid)) => items[run].copy_from_slice(grid.values()),
            (Target::Values(items), Value::Puzzle(own)) => {
                items[run].copy_from_slice(own.clues().values())
            }
            (Target::Characters(items), Value::Name(name)) => {
                widen(name.as_bytes(), &mut items[run])
            }
            (Target::Characters(items), Value::Grid(_) | Value::Puzzle(_)) => {
                text.clear();
                match value {
                    Value::Grid(grid) => symbols.write_grid(grid, text),
                    Value::Puzzle(puzzle) => symbols.write_puzzle(puzzle, text),
                    _ => {}
                }
                widen(text, &mut items[run]);
            }
            _ => {}
        }
    }
}

#[inline(always)]
fn widen(text: &[u8], characters: &mut [u32]) {
    characters.iter_mut().zip(text).for_each(|(character, &byte)| *character = byte.into());
}
