//! The copies that wait in each slot, at any depth.
//!
//! A search only removes candidates, so each copy has all that the next one has. One number for
//! each candidate, its *level*, therefore holds them all: how many of the copies have it.
//!
//! ```text
//!     copy 1 (oldest)   1 1 1 1 0
//!     copy 2            1 1 0 1 0
//!     copy 3 (newest)   1 0 0 1 0
//!     level             3 2 1 3 0
//! ```
//!
//! So one pass over a few planes saves a copy in some slots and restores one in others, whatever
//! their depths. It uses as many planes as the deepest slot needs.

use std::array;

use vector::{Vector, each, pass};

use super::branchings::{Removal, Split};
use super::cells::{CELL_COUNT_BITS, MAX_VALUES};
use super::number;

/// Each waiting copy stands for a cell that was fixed, or a mini-line that was chosen.
pub(super) const DEPTH_BITS: usize = CELL_COUNT_BITS;

pub(super) struct Stack<V> {
    /// For each bit of the levels, a plane for each candidate.
    levels: Vec<V>,
    /// How many of those bits are in use.
    bits: usize,
    frames: Vec<Frame<V>>,
    /// How many copies wait.
    pub depth: [V; DEPTH_BITS],
    /// How many of the oldest were stolen away, for other slots to search.
    stolen: [V; DEPTH_BITS],
}

/// What is kept beside a copy.
#[derive(Clone, Copy)]
pub(super) struct Frame<V> {
    pub split: Split<V>,
    /// How many of its cells are fixed.
    pub fixed: [V; CELL_COUNT_BITS],
}

/// What one pass does to the copies.
struct Change<'a, V> {
    /// The depths before it.
    before: [V; DEPTH_BITS],
    push: V,
    pop: V,
    removal: &'a Removal<V>,
}

impl<V: Vector> Frame<V> {
    #[inline(always)]
    fn copy(&mut self, from: &Self, slots: V) {
        number::copy(&mut self.split.place, &from.split.place, slots);
        number::copy(&mut self.split.value, &from.split.value, slots);
        number::copy(&mut self.fixed, &from.fixed, slots);
    }
}

impl<V: Vector> Stack<V> {
    pub fn new() -> Self {
        let zero = [V::zeroed(); DEPTH_BITS];
        Self { levels: Vec::new(), bits: 0, frames: Vec::new(), depth: zero, stolen: zero }
    }

    /// The slots that have a copy left to search.
    #[inline(always)]
    pub fn has_copy(&self) -> V {
        !number::equal(&self.depth, &self.stolen)
    }

    #[inline(always)]
    pub fn clear(&mut self, slots: V) {
        number::clear(&mut self.depth, slots);
        number::clear(&mut self.stolen, slots);
    }

    /// Keeps `frame` in the slots that push, and gets their newest back in those that pop.
    pub fn exchange_frames(&mut self, frame: &mut Frame<V>, push: V, pop: V) {
        pass!({
            let mut index = self.depth;
            number::decrement(&mut index, pop);
            let (mut left, mut level, mut newest) = (push | pop, 0, *frame);
            while !left.is_empty() {
                if level == self.frames.len() {
                    self.frames.push(newest);
                }
                let here = left & number::is(&index, level);
                if !here.is_empty() {
                    self.frames[level].copy(&newest, here & push);
                    newest.copy(&self.frames[level], here);
                }
                (left, level) = (left & !here, level + 1);
            }
            *frame = newest;
        });
    }

    /// Saves `position` in the slots that push, restores it in those that pop, and then applies
    /// `removal` to it. It has a plane for each value of each of the removal's places.
    #[inline(always)]
    pub fn push_and_pop(&mut self, position: &mut [V], push: V, pop: V, removal: &Removal<V>) {
        let before = self.depth;
        number::increment(&mut self.depth, push);
        number::decrement(&mut self.depth, pop);
        let mut bits = DEPTH_BITS;
        while bits > 1 && (before[bits - 1] | self.depth[bits - 1]).is_empty() {
            bits -= 1;
        }
        // Searches are seldom so deep, so those share one pass.
        let bits = if bits > 6 { DEPTH_BITS } else { bits };
        if bits > self.bits {
            // Earlier searches left junk in planes that fell out of use.
            self.levels.truncate(self.bits * position.len());
            self.levels.resize(bits * position.len(), V::none());
        }
        self.bits = bits;
        let change = Change { before, push, pop, removal };
        // Each case is one more copy to compile, which a rarely used back end does not repay.
        let has_nine_values =
            const { !V::IS_FALLBACK } && position.len() == 9 * removal.places.len();
        match bits {
            1 if has_nine_values => self.copy_planes::<1, true>(position, &change),
            2 if has_nine_values => self.copy_planes::<2, true>(position, &change),
            3 if has_nine_values => self.copy_planes::<3, true>(position, &change),
            4 if has_nine_values => self.copy_planes::<4, true>(position, &change),
            1 => self.copy_planes::<1, false>(position, &change),
            2 => self.copy_planes::<2, false>(position, &change),
            3 => self.copy_planes::<3, false>(position, &change),
            4 => self.copy_planes::<4, false>(position, &change),
            5 => self.copy_planes::<5, false>(position, &change),
            6 => self.copy_planes::<6, false>(position, &change),
            _ => self.copy_planes::<DEPTH_BITS, false>(position, &change),
        }
    }

    /// If `IS_NINE`, the number of values is a constant, so that they stay in registers.
    fn copy_planes<const BITS: usize, const IS_NINE: bool>(
        &mut self,
        position: &mut [V],
        change: &Change<'_, V>,
    ) {
        pass!({
            let &Change { push, pop, removal, .. } = change;
            let before = each!(BITS, |bit| change.before[bit]);
            let after = each!(BITS, |bit| self.depth[bit]);
            // A slot's first copy wipes out the levels of its last search.
            let (moving, starting) = (push | pop, push & number::is(&before, 0));
            let size = if IS_NINE { 9 } else { position.len() / removal.places.len() };
            let values = &each!(MAX_VALUES, |value| removal.values[value])[..size];

            let mut by_bit = self.levels.chunks_exact_mut(position.len());
            let mut by_place: [_; BITS] = array::from_fn(
                #[inline(always)]
                |_| by_bit.next().expect("enough bits").chunks_exact_mut(size),
            );
            for (&place, position) in removal.places.iter().zip(position.chunks_exact_mut(size)) {
                let levels: [_; BITS] = array::from_fn(
                    #[inline(always)]
                    |bit| &mut by_place[bit].next().expect("enough places")[..size],
                );
                for value in 0..size {
                    let level = each!(BITS, |bit| levels[bit][value]);
                    // No level is above the depth, so one that has all its bits is equal to it.
                    let held =
                        position[value].with_excess(pop, number::has_excess(&before, &level));
                    position[value] = held.without_common(place, values[value]);
                    let moves = starting.with_common(held, moving);
                    for bit in 0..BITS {
                        let new = if bit == 0 { after[0] & held } else { after[bit] };
                        levels[bit][value] = moves.blend(new, level[bit]);
                    }
                }
            }
        });
    }

    /// Gives away the oldest copy of each of `slots`. It goes to `copy`, and its frame is returned.
    pub fn steal_oldest(&mut self, slots: V, copy: &mut [V]) -> Frame<V> {
        pass!({
            let mut frame = self.frames[0];
            for (level, other) in self.frames.iter().enumerate() {
                let here = slots & number::is(&self.stolen, level);
                if !here.is_empty() {
                    frame.copy(other, here);
                }
            }
            let (length, stolen) = (copy.len(), &self.stolen[..self.bits]);
            for (index, plane) in copy.iter_mut().enumerate() {
                let mut is_above = V::none();
                for (bit, &stolen) in stolen.iter().enumerate() {
                    is_above = V::greater_or(self.levels[bit * length + index], stolen, is_above);
                }
                *plane = is_above;
            }
            number::increment(&mut self.stolen, slots);
            frame
        })
    }
}
