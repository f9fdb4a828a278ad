//! Arrays that take a column of results.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use explainer::Technique;
use formats::records::{Value, Values};
use model::{Grade, Status, Symbols};

use crate::measures::Column;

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
    let widest = match column {
        Column::Status => statuses.max(),
        Column::SeTechnique => Technique::ALL.iter().map(|technique| technique.name().len()).max(),
        _ => statuses.chain(Grade::ALL.iter().map(|grade| grade.name().len())).max(),
    };
    widest.unwrap_or(0)
}

/// Targets whose rows threads take in any order.
pub(super) struct Targets<'a> {
    /// The parts that are left, by their first row.
    parts: Mutex<BTreeMap<usize, Vec<Slots<'a>>>>,
}

impl<'a> Targets<'a> {
    pub fn new(targets: Vec<Target<'a>>, rows: usize) -> Self {
        let mut parts = BTreeMap::new();
        parts.insert(0, targets.into_iter().map(|target| Slots::new(target, rows)).collect());
        Self { parts: Mutex::new(parts) }
    }

    /// These rows of each target. None may be taken twice.
    pub fn take(&self, rows: Range<usize>) -> Vec<Slots<'a>> {
        let mut parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        let first = parts.range(..=rows.start).next_back().map_or(0, |(&first, _)| first);
        let mut rest = parts.remove(&first).unwrap_or_default();
        let [before, taken] = [rows.start - first, rows.len()]
            .map(|count| Vec::from_iter(rest.iter_mut().map(|slots| slots.take(count))));
        parts.entry(rows.end).or_insert(rest);
        if first < rows.start {
            parts.insert(first, before);
        }
        taken
    }
}

/// Some rows of a target.
pub(super) struct Slots<'a> {
    target: Target<'a>,
    width: usize,
}

impl<'a> Slots<'a> {
    fn new(target: Target<'a>, rows: usize) -> Self {
        let width = match &target {
            Target::Values(values) => values.len() / rows.max(1),
            Target::Characters(characters) => characters.len() / rows.max(1),
            _ => 1,
        };
        Self { target, width }
    }

    /// Splits off the next rows.
    fn take(&mut self, rows: usize) -> Self {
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

    /// Writes a column that has a value for each of its rows.
    pub fn fill(&mut self, values: Values<'_>, rows: &[u32], symbols: &Symbols) {
        let width = self.width;
        match (&mut self.target, values) {
            (Target::Texts, _) => {}
            (Target::Counts(items), Values::Counts(counts)) => {
                items.iter_mut().zip(counts).for_each(|(item, &count)| *item = count as i64);
            }
            (Target::Characters(items), Values::Statuses(statuses)) => {
                let names = Status::ALL.iter().flat_map(|status| {
                    status.name().chars().map(u32::from).chain([0].into_iter().cycle()).take(width)
                });
                let names = Vec::from_iter(names);
                for (item, &status) in items.chunks_exact_mut(width).zip(statuses) {
                    item.copy_from_slice(&names[status as usize * width..][..width]);
                }
            }
            _ => {
                let mut text = Vec::new();
                for &row in rows {
                    self.put(row as usize, values.get(row as usize), symbols, &mut text);
                }
            }
        }
    }

    /// Writes one of its rows. `text` is scratch space.
    #[inline(always)]
    pub fn put(&mut self, row: usize, value: Value<'_>, symbols: &Symbols, text: &mut Vec<u8>) {
        let run = row * self.width..(row + 1) * self.width;
        match (&mut self.target, value) {
            (Target::Counts(items), Value::Count(count)) => items[row] = count as i64,
            (Target::Reals(items), Value::Count(count)) => items[row] = count as f64,
            (Target::Reals(items), Value::Real(number)) => items[row] = number,
            (Target::Reals(items), Value::Tenths(tenths)) => items[row] = f64::from(tenths) / 10.0,
            (Target::Reals(items), _) => items[row] = f64::NAN,
            (Target::Values(items), Value::Grid(grid)) => items[run].copy_from_slice(grid),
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
