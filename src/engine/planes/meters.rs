//! The counters of every slot since it last reported, and the fuel that bounds them.

use super::cells::CELL_COUNT_BITS;
use super::number;
use super::record::{Field, fuel, meter};
use super::transposer::Word;
use super::vector::{Vector, each};

/// Moving a copy to another slot does not pay in a search that has met no more than this.
const DEAD_ENDS_OF_SHORT_SEARCH: usize = 3;

pub(super) struct Meters<V> {
    pub words: [Word<V>; meter::WORDS],
    fuel: Word<V>,
    /// How many cells were fixed at the last fixpoint that was not dead.
    pub fixed: [V; CELL_COUNT_BITS],
}

impl<V: Vector> Meters<V> {
    pub fn new() -> Self {
        let (word, fixed) = ([V::zeroed(); 32], [V::zeroed(); CELL_COUNT_BITS]);
        Self { words: [word; meter::WORDS], fuel: word, fixed }
    }

    #[inline(always)]
    fn get(&self, field: Field) -> &[V] {
        &self.words.as_flattened()[field]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, field: Field) -> &mut [V] {
        &mut self.words.as_flattened_mut()[field]
    }

    /// Starts the counters of `slots` from 0, with new fuel.
    #[inline(always)]
    pub fn refuel(&mut self, slots: V, fuel: &Word<V>) {
        number::clear(self.get_mut(0..meter::DEPTH.end), slots);
        number::copy(&mut self.fuel[..=fuel::KEEPS_SOLUTION.start], fuel, slots);
    }

    /// Counts the fills of positions that are at a fixpoint, not dead, and have `fixed` cells fixed.
    #[inline(always)]
    pub fn count_fills(&mut self, slots: V, fixed: &[V; CELL_COUNT_BITS]) {
        let mut fills = *fixed;
        number::subtract(&mut fills, &self.fixed);
        number::clear(&mut fills, !slots);
        number::add(self.get_mut(meter::FILLS), &fills);
        number::copy(&mut self.fixed, fixed, slots);
    }

    #[inline(always)]
    pub fn count_backtrack(&mut self, slots: V) {
        number::increment(self.get_mut(meter::BACKTRACKS), slots);
    }

    /// Returns the slots whose solution must be kept.
    #[inline(always)]
    pub fn count_solution(&mut self, slots: V) -> V {
        number::increment(self.get_mut(meter::SOLUTIONS), slots);
        let guesses = each!(meter::GUESSES.end, |bit| self.get(meter::GUESSES)[bit]);
        number::copy(self.get_mut(meter::GUESSES_AT_SOLUTION), &guesses, slots);
        let keeps = &mut self.fuel[fuel::KEEPS_SOLUTION.start];
        slots & std::mem::replace(keeps, *keeps & !slots)
    }

    /// Counts a guess that leaves `depth` copies waiting.
    #[inline(always)]
    pub fn count_guess(&mut self, slots: V, depth: &[V]) {
        number::increment(self.get_mut(meter::GUESSES), slots);
        let is_deeper = slots & number::greater(depth, self.get(meter::DEPTH));
        number::copy(self.get_mut(meter::DEPTH), depth, is_deeper);
    }

    #[inline(always)]
    pub fn is_out_of_guesses(&self) -> V {
        number::equal(self.get(meter::GUESSES), &self.fuel[fuel::GUESSES])
    }

    #[inline(always)]
    pub fn is_out_of_solutions(&self) -> V {
        number::equal(self.get(meter::SOLUTIONS), &self.fuel[fuel::SOLUTIONS])
    }

    /// The slots whose searches show signs of being long: several dead ends, or a second solution.
    #[inline(always)]
    pub fn looks_long(&self) -> V {
        number::is_above(self.get(meter::BACKTRACKS), DEAD_ENDS_OF_SHORT_SEARCH)
            | number::is_above(self.get(meter::SOLUTIONS), 1)
    }
}
