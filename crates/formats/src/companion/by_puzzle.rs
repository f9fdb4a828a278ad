//! Matching answers by the puzzles that stand beside them, in any order. The file is held in memory.

use std::collections::HashMap;

use model::{Puzzle, Result};

use super::entry::{Answer, Entries, Key, Leftovers};

pub(super) struct ByPuzzle {
    items: Vec<Item>,
    turns: HashMap<Key, Turn>,
    /// The results that have no puzzle beside them.
    strays: Leftovers,
    /// How many records had no puzzle to look up. Their answers are left over, but are not too many.
    unreadable: u64,
    /// The item that was last taken for the first time.
    last_taken: usize,
    /// The line of the first puzzle whose item came before that one.
    pub first_reordered: Option<u64>,
}

struct Item {
    answer: Answer,
    /// The next item for the same puzzle.
    next: Option<usize>,
}

/// How far the items of one puzzle have been taken.
struct Turn {
    item: usize,
    is_asked_for: bool,
}

impl ByPuzzle {
    /// The first `passed` entries have had their turn.
    pub fn new(mut entries: Box<dyn Entries>, passed: usize) -> Result<Self> {
        let mut items: Vec<Item> = Vec::new();
        let mut turns: HashMap<Key, Turn> = HashMap::new();
        // For each puzzle with several items, the last so far, by the first.
        let mut last_items: HashMap<usize, usize> = HashMap::new();
        let mut strays = Leftovers::default();
        while let Some(mut entry) = entries.next()? {
            let index = items.len();
            let has_passed = index < passed;
            match entry.key.take() {
                None if has_passed => {}
                None => strays.add(&entry),
                Some(key) => {
                    let turn =
                        turns.entry(key).or_insert(Turn { item: index, is_asked_for: has_passed });
                    if turn.item < passed {
                        turn.item = index;
                    } else if turn.item != index {
                        let last = last_items.insert(turn.item, index).unwrap_or(turn.item);
                        items[last].next = Some(index);
                    }
                }
            }
            items.push(Item { answer: entry.answer, next: None });
        }
        Ok(Self { items, turns, strays, unreadable: 0, last_taken: 0, first_reordered: None })
    }

    /// A puzzle that comes more often than it has answers gets the last one again.
    pub fn take(&mut self, line: u64, puzzle: Option<&Puzzle>) -> Option<Answer> {
        let Some(puzzle) = puzzle else {
            self.unreadable += 1;
            return None;
        };
        let turn = self.turns.get_mut(&Key::of(puzzle))?;
        if !turn.is_asked_for {
            if turn.item < self.last_taken {
                self.first_reordered.get_or_insert(line);
            }
            self.last_taken = turn.item;
        }
        let item = &self.items[turn.item];
        *turn = Turn { item: item.next.unwrap_or(turn.item), is_asked_for: true };
        Some(item.answer.clone())
    }

    pub fn leftovers(&self) -> Leftovers {
        let mut leftovers = self.strays;
        for turn in self.turns.values().filter(|turn| !turn.is_asked_for) {
            leftovers.add_line(self.items[turn.item].answer.line);
        }
        leftovers.count = leftovers.count.saturating_sub(self.unreadable);
        leftovers
    }
}
