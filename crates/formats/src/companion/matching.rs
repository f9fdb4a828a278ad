//! Matching the values of a companion file to the records of an input.

use std::collections::HashMap;

use model::{Grid, Puzzle};

use crate::input::Input;
use crate::records::Record;

/// The values of a companion file, and which of them have been taken.
#[derive(Debug)]
pub struct Companion<T> {
    /// The file's name.
    name: String,
    items: Vec<Item<T>>,
    matching: Matching,
    /// By puzzle: for each puzzle, the item that it takes next.
    next_items: HashMap<Key, usize>,
    /// By order: the item that the next record takes.
    next_item: usize,
    /// How many records found no item, and where the first is.
    lacking: u64,
    first_lacking: Option<String>,
    /// How many records had no puzzle to look up. Their items are left over, but are not too many.
    unreadable: usize,
    /// Where the two files seem to get out of step.
    first_misfit: Option<String>,
}

/// How a record finds its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Matching {
    ByPuzzle,
    ByOrder,
}

/// A record of the companion file.
pub(super) struct Entry<T> {
    pub line: u64,
    /// Its puzzle, if it has a readable one.
    pub key: Option<Key>,
    pub value: T,
}

#[derive(Debug)]
struct Item<T> {
    line: u64,
    value: T,
    is_taken: bool,
    /// The next item for the same puzzle.
    next: Option<usize>,
}

/// A puzzle's clues, or the text of its pencilmarks. A 9x9 grid needs no allocation.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(Grid);

impl Key {
    pub fn of(puzzle: &Puzzle) -> Self {
        if puzzle.has_pencilmarks() {
            Self(Grid::new(puzzle.to_string().as_bytes()))
        } else {
            Self(puzzle.clues().clone())
        }
    }
}

impl<T: Clone> Companion<T> {
    pub(super) fn new(
        input: &Input,
        entries: impl DoubleEndedIterator<Item = Entry<T>> + ExactSizeIterator,
        matching: Matching,
    ) -> Self {
        let mut items = Vec::with_capacity(entries.len());
        let mut next_items = HashMap::new();
        if matching == Matching::ByPuzzle {
            next_items.reserve(entries.len());
        }
        // Going backwards links each item to the next for its puzzle, and leaves the first in the map.
        for (index, Entry { line, key, value }) in entries.enumerate().rev() {
            let next = key.and_then(|key| next_items.insert(key, index));
            items.push(Item { line, value, is_taken: false, next });
        }
        items.reverse();
        Self {
            name: input.name().to_owned(),
            items,
            matching,
            next_items,
            next_item: 0,
            lacking: 0,
            first_lacking: None,
            unreadable: 0,
            first_misfit: None,
        }
    }

    /// The value for `record`, which must be the input's next. `fits` says whether a value could be
    /// this record's, and serves to find where files that are matched by order get out of step.
    pub fn take(&mut self, record: Record<'_>, fits: impl Fn(&T) -> bool) -> Option<T> {
        let index = match self.matching {
            Matching::ByOrder => self.next_in_order(),
            Matching::ByPuzzle => {
                let Ok(puzzle) = record.puzzle() else {
                    self.unreadable += 1;
                    return None;
                };
                self.next_for(puzzle)
            }
        };
        let place = || format!("{}:{}", record.batch.file(), record.line());
        let Some(index) = index else {
            self.lacking += 1;
            self.first_lacking.get_or_insert_with(place);
            return None;
        };
        let item = &mut self.items[index];
        item.is_taken = true;
        if self.matching == Matching::ByOrder && self.first_misfit.is_none() && !fits(&item.value) {
            self.first_misfit = Some(format!(
                "{}:{} is the first that does not fit its puzzle, {}",
                self.name,
                item.line,
                place()
            ));
        }
        Some(item.value.clone())
    }

    fn next_in_order(&mut self) -> Option<usize> {
        let index = self.next_item;
        self.next_item += 1;
        (index < self.items.len()).then_some(index)
    }

    /// A puzzle that comes more often than it has items gets the last one again.
    fn next_for(&mut self, puzzle: &Puzzle) -> Option<usize> {
        let next = self.next_items.get_mut(&Key::of(puzzle))?;
        let index = *next;
        *next = self.items[index].next.unwrap_or(index);
        Some(index)
    }

    /// A message if the file has too few values or too many. Call it after the last record.
    pub fn mismatch(&self) -> Option<String> {
        let mut faults = Vec::new();
        if let Some(first) = &self.first_lacking {
            faults.push(format!("nothing for {} of the puzzles, from {first} on", self.lacking));
        }
        let left_over = Vec::from_iter(self.items.iter().filter(|item| !item.is_taken));
        if left_over.len() > self.unreadable {
            let count = left_over.len() - self.unreadable;
            faults.push(format!("{count} too many, from line {} on", left_over[0].line));
        }
        if faults.is_empty() {
            return None;
        }
        let way = match self.matching {
            Matching::ByPuzzle => "puzzle",
            Matching::ByOrder => "order",
        };
        let mut message = format!("{}, matched by {way}, has {}", self.name, faults.join(", and "));
        if let Some(misfit) = &self.first_misfit {
            message += &format!("; {misfit}");
        }
        Some(message)
    }
}
