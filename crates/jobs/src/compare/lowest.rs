//! The items with the lowest keys. If the keys are random, that is a random sample.

use std::collections::BTreeMap;

pub(super) struct Lowest<Key, Item> {
    size: usize,
    items: BTreeMap<Key, Item>,
}

impl<Key: Ord, Item> Lowest<Key, Item> {
    pub fn new(size: usize) -> Self {
        Self { size, items: BTreeMap::new() }
    }

    /// Makes the item only if it is kept.
    pub fn offer(&mut self, key: Key, item: impl FnOnce() -> Item) {
        let is_lower = self.items.last_key_value().is_some_and(|(highest, _)| key < *highest);
        if is_lower || self.items.len() < self.size {
            self.items.insert(key, item());
            if self.items.len() > self.size {
                self.items.pop_last();
            }
        }
    }

    /// From the lowest key up.
    pub fn into_items(self) -> impl Iterator<Item = Item> {
        self.items.into_values()
    }
}
