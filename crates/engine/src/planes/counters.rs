//! The counters of every slot since it last reported, and the limits that bounds them.

use vector::{Vector, each};

use super::cells::CELL_COUNT_BITS;
use super::number;
use super::record::{Field, counter, limit};
use super::transposer::Word;

pub(super) struct SlotCounters<V> {
    pub words: [Word<V>; counter::WORDS],
    limits: Word<V>,
    /// How many cells were fixed at the last fixpoint that was not dead.
    pub fixed: [V; CELL_COUNT_BITS],
}

impl<V: Vector> SlotCounters<V> {
    pub fn new() -> Self {
        let (word, fixed) = ([V::zeroed(); 32], [V::zeroed(); CELL_COUNT_BITS]);
        Self { words: [word; counter::WORDS], limits: word, fixed }
    }

    #[inline(always)]
    fn get(&self, field: Field) -> &[V] {
        &self.words.as_flattened()[field]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, field: Field) -> &mut [V] {
        &mut self.words.as_flattened_mut()[field]
    }

    /// Starts the counters of `slots` from 0, with new limits.
    #[inline(always)]
    pub fn restart(&mut self, slots: V, limits: &Word<V>) {
        number::clear(self.get_mut(0..counter::DEPTH.end), slots);
        number::copy(&mut self.limits[..=limit::KEEPS_SOLUTION.start], limits, slots);
    }

    /// Counts the fills of positions that are at a fixpoint, not dead, and have `fixed` cells fixed.
    #[inline(always)]
    pub fn count_fills(&mut self, slots: V, fixed: &[V; CELL_COUNT_BITS]) {
        let mut fills = *fixed;
        number::subtract(&mut fills, &self.fixed);
        number::clear(&mut fills, !slots);
        number::add(self.get_mut(counter::FILLS), &fills);
        number::copy(&mut self.fixed, fixed, slots);
    }

    #[inline(always)]
    pub fn count_backtrack(&mut self, slots: V) {
        number::increment(self.get_mut(counter::BACKTRACKS), slots);
    }

    /// Returns the slots whose solution must be kept.
    #[inline(always)]
    pub fn count_solution(&mut self, slots: V) -> V {
        number::increment(self.get_mut(counter::SOLUTIONS), slots);
        let guesses = each!(counter::GUESSES.end, |bit| self.get(counter::GUESSES)[bit]);
        number::copy(self.get_mut(counter::GUESSES_AT_SOLUTION), &guesses, slots);
        let keeps = &mut self.limits[limit::KEEPS_SOLUTION.start];
        slots & std::mem::replace(keeps, *keeps & !slots)
    }

    /// Counts a guess that leaves `depth` copies waiting.
    #[inline(always)]
    pub fn count_guess(&mut self, slots: V, depth: &[V]) {
        number::increment(self.get_mut(counter::GUESSES), slots);
        let is_deeper = slots & number::greater(depth, self.get(counter::DEPTH));
        number::copy(self.get_mut(counter::DEPTH), depth, is_deeper);
    }

    #[inline(always)]
    pub fn is_out_of_guesses(&self) -> V {
        number::equal(self.get(counter::GUESSES), &self.limits[limit::GUESSES])
    }

    #[inline(always)]
    pub fn is_out_of_solutions(&self) -> V {
        number::equal(self.get(counter::SOLUTIONS), &self.limits[limit::SOLUTIONS])
    }

    /// The slots whose searches show signs of being long: more than so many `dead_ends`, or a
    /// second solution.
    #[inline(always)]
    pub fn looks_long(&self, dead_ends: usize) -> V {
        number::is_above(self.get(counter::BACKTRACKS), dead_ends)
            | number::is_above(self.get(counter::SOLUTIONS), 1)
    }
}
