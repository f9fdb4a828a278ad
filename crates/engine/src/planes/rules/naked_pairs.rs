//! If two cells of a unit have the same two candidates, those leave the rest of the unit.
//!
//! These are the smallest naked subsets. Twins are far cheaper to find than unions, and `default`
//! looks for them in nearly every puzzle.
//!
//! Most of the work is comparing cells, so each gets a *key* that is a third shorter than its values.
//! Of every three values, the key says only whether the first two differ from the third. Sets with one
//! key then differ in whole threes, which two pairs cannot.

use model::Layout;
use vector::Vector;

use crate::planes::cells::{Cells, Effect, MAX_VALUES, VALUE_COUNT_BITS, keep_apart, sized_pass};
use crate::planes::number::{self, count};

#[inline(always)]
const fn key_length(size: usize) -> usize {
    size - size / 3
}

pub(super) struct NakedPairs<V> {
    /// By cell: it has two candidates.
    has_two: Vec<V>,
    /// By cell: its key if so, and else zero, which is no pair's key.
    keys: Vec<V>,
    /// For each unit, a row with its cells that have a twin, and a row with the twins' values.
    found: Vec<V>,
    /// For each cell, its units and its place in each.
    places: Vec<Vec<(usize, usize)>>,
}

impl<V: Vector> NakedPairs<V> {
    pub fn of(layout: &Layout) -> Self {
        let mut places = vec![Vec::new(); layout.cells()];
        for (unit, cells) in layout.units().enumerate() {
            cells.enumerate().for_each(|(at, cell)| places[cell].push((unit, at)));
        }
        let found = vec![V::zeroed(); 2 * layout.units().len() * layout.values()];
        let keys = vec![V::zeroed(); layout.cells() * key_length(layout.values())];
        Self { has_two: vec![V::zeroed(); layout.cells()], keys, found, places }
    }

    pub fn apply(&mut self, cells: &mut Cells<V>, layout: &Layout, slots: V) -> Effect<V> {
        sized_pass!(cells.values, |size| {
            self.write_keys(&cells.candidates, slots, size);
            let dead = self.find(&cells.candidates, layout, size);
            let mut effect = Effect { changed: V::none(), dead };
            for (values, places) in cells.candidates.chunks_exact_mut(size).zip(&self.places) {
                let mut lost = [V::none(); MAX_VALUES];
                for &(unit, at) in places {
                    let (has_twin, is_confined) =
                        self.found[2 * unit * size..][..2 * size].split_at(size);
                    for value in 0..size {
                        lost[value] = lost[value].with_excess(is_confined[value], has_twin[at]);
                    }
                }
                for value in 0..size {
                    effect.remove(&mut values[value], lost[value]);
                }
            }
            effect
        })
    }

    #[inline(always)]
    fn write_keys(&mut self, candidates: &[V], slots: V, size: usize) {
        let cells = candidates.chunks_exact(size).zip(self.keys.chunks_exact_mut(key_length(size)));
        for ((values, key), has_two) in cells.zip(&mut self.has_two) {
            let is_pair = slots & number::is(&count!(VALUE_COUNT_BITS, size, |at| values[at]), 2);
            for at in 0..key_length(size) {
                let first = at / 2 * 3;
                let third = if first + 2 < size { values[first + 2] } else { V::none() };
                key[at] = is_pair & (values[first + at % 2] ^ third);
            }
            *has_two = is_pair;
        }
    }

    /// Returns the slots in which pairs overlap, so that they have more cells than values.
    #[inline(always)]
    fn find(&mut self, candidates: &[V], layout: &Layout, size: usize) -> V {
        let (mut dead, length) = (V::none(), key_length(size));
        for (unit, found) in layout.unit_lists().iter().zip(self.found.chunks_exact_mut(2 * size)) {
            let (has_twin, is_confined) = found.split_at_mut(size);
            let unit = &unit[..size];
            let mut keys = [&self.keys[..length]; MAX_VALUES];
            for at in 0..size {
                keys[at] = &self.keys[usize::from(unit[at]) * length..][..length];
            }
            let mut is_unique = [V::all(); MAX_VALUES];
            if size == 9 {
                // As constants, the places let the comparisons stay in registers.
                macro_rules! at_places {
                    ($($at:literal)+) => { $(compare($at, &keys, length, &mut is_unique);)+ };
                }
                at_places!(1 2 3 4 5 6 7 8);
            } else {
                for at in 1..size {
                    compare(at, &keys, length, &mut is_unique);
                }
            }

            let mut held = [V::none(); MAX_VALUES];
            for at in 0..size {
                has_twin[at] = self.has_two[usize::from(unit[at])] & !is_unique[at];
            }
            for at in 0..size {
                keep_apart();
                let values = &candidates[usize::from(unit[at]) * size..][..size];
                for value in 0..size {
                    held[value] = held[value].with_common(has_twin[at], values[value]);
                }
            }
            is_confined.copy_from_slice(&held[..size]);
            let cells = count!(VALUE_COUNT_BITS, size, |at| has_twin[at]);
            dead |= number::greater(&cells, &count!(VALUE_COUNT_BITS, size, |value| held[value]));
        }
        dead
    }
}

/// Compares the key at one place of a unit with those before it.
#[inline(always)]
fn compare<V: Vector>(at: usize, keys: &[&[V]], length: usize, is_unique: &mut [V; MAX_VALUES]) {
    keep_apart();
    for other in 0..at {
        let differs = number::differ(&keys[at][..length], &keys[other][..length]);
        is_unique[at] &= differs;
        is_unique[other] &= differs;
    }
}
