//! Arrays that take a column of results.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use explainer::Technique;
use formats::records::{Record, Value, Values};
use formats::sink::{Encoder, Piece, Rows};
use model::{Grade, Result, Status, Symbols};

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

impl Target<'_> {
    fn reborrow(&mut self) -> Target<'_> {
        match self {
            Self::Counts(items) => Target::Counts(items),
            Self::Reals(items) => Target::Reals(items),
            Self::Values(items) => Target::Values(items),
            Self::Characters(items) => Target::Characters(items),
            Self::Texts => Target::Texts,
        }
    }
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

/// A value of [`Target::Texts`] that is not empty: its column, its row and the text.
pub type LongText = (usize, usize, String);

/// The encoder that writes rows straight into targets. Threads do so in any order.
pub(super) struct Targets<'a> {
    /// The parts that are left, by their first row.
    parts: Mutex<BTreeMap<usize, Vec<Slots<'a>>>>,
    /// How many rows each record has. They come one after another, in one call.
    copies: usize,
    symbols: &'a Symbols,
    texts: &'a Mutex<Vec<LongText>>,
}

impl Encoder for Targets<'_> {
    fn encode(&self, rows: &Rows<'_>, _: &mut Piece) -> Result<()> {
        let batch = rows.batch.expect("the rows are about records");
        let first = row_of(batch.record(rows.records[0] as usize)) * self.copies;
        let mut targets = self.take(first..first + rows.records.len());
        for (column, (slots, &(values, places))) in targets.iter_mut().zip(rows.own).enumerate() {
            if !matches!(slots.target, Target::Texts) {
                slots.fill(values, places, self.symbols);
            } else if !matches!(values.constant(places), Some(Value::Absent)) {
                self.keep_texts(column, first, values, places);
            }
        }
        Ok(())
    }
}

/// The place of a record among the caller's rows.
pub(super) fn row_of(record: Record<'_>) -> usize {
    record.line() as usize - 1
}

impl<'a> Targets<'a> {
    /// Each target has `copies` rows for each of so many `records`. Long texts go to `texts`.
    pub fn new(
        targets: &'a mut [Target<'_>],
        (records, copies): (usize, usize),
        symbols: &'a Symbols,
        texts: &'a Mutex<Vec<LongText>>,
    ) -> Self {
        let slots = targets
            .iter_mut()
            .map(|target| Slots::new(target.reborrow(), records * copies))
            .collect();
        // `BTreeMap::from` would compile a sort.
        let mut parts = BTreeMap::new();
        parts.insert(0, slots);
        Self { parts: Mutex::new(parts), copies, symbols, texts }
    }

    fn keep_texts(&self, column: usize, first: usize, values: Values<'_>, places: &[u32]) {
        let mut texts = self.texts.lock().unwrap_or_else(PoisonError::into_inner);
        for (row, &place) in (first..).zip(places) {
            if let Value::Text(text) = values.get(place as usize) {
                texts.push((column, row, String::from_utf8_lossy(text).into_owned()));
            }
        }
    }

    /// These rows of each target. None may be taken twice.
    fn take(&self, rows: Range<usize>) -> Vec<Slots<'a>> {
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
struct Slots<'a> {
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
    fn fill(&mut self, values: Values<'_>, places: &[u32], symbols: &Symbols) {
        let width = self.width;
        match (&mut self.target, values) {
            (Target::Counts(items), Values::Counts(counts)) => {
                for (item, &place) in items.iter_mut().zip(places) {
                    *item = counts[place as usize] as i64;
                }
            }
            (Target::Characters(items), Values::Statuses(statuses)) => {
                let names = Status::ALL.iter().flat_map(|status| {
                    status.name().chars().map(u32::from).chain([0].into_iter().cycle()).take(width)
                });
                let names = Vec::from_iter(names);
                for (item, &place) in items.chunks_exact_mut(width).zip(places) {
                    item.copy_from_slice(
                        &names[statuses[place as usize] as usize * width..][..width],
                    );
                }
            }
            _ => {
                let mut text = Vec::new();
                for (row, &place) in places.iter().enumerate() {
                    self.put(row, values.get(place as usize), symbols, &mut text);
                }
            }
        }
    }

    /// Writes one of its rows. `text` is scratch space.
    #[inline(always)]
    fn put(&mut self, row: usize, value: Value<'_>, symbols: &Symbols, text: &mut Vec<u8>) {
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
