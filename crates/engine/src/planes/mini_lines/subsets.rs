//! The two locked subset rules, where each mini-line holds `B` digits.

use vector::{Vector, any, each};

use crate::planes::cells::Effect;
use crate::planes::number::{Few, has_excess, seen};

/// Which of the two rules apply.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Subsets {
    pub naked: bool,
    pub hidden: bool,
}

/// How many digits can go in each of the parallel mini-lines of a box, and how many must.
pub(super) struct Census<V, const B: usize> {
    can: [Few<V>; B],
    must: [Few<V>; B],
}

impl<V: Vector, const B: usize> Census<V, B> {
    /// Starts with the mini-lines of one digit.
    #[inline(always)]
    pub fn of(lines: [V; B]) -> Self {
        let mut census = Self { can: [Few::of(V::none()); B], must: [Few::of(V::none()); B] };
        for line in 0..B {
            census.can[line] = Few::of(lines[line]);
            census.must[line] = Few::of(lines[line] & !is_free(lines));
        }
        census
    }

    /// Adds those of two more.
    #[inline(always)]
    pub fn add(&mut self, a: [V; B], b: [V; B]) {
        for line in 0..B {
            self.must[line].add(a[line] & !is_free(a), b[line] & !is_free(b));
            self.can[line].add(a[line], b[line]);
        }
    }

    #[inline(always)]
    pub fn locks(&self, subsets: Subsets, effect: &mut Effect<V>) -> Locks<V, B> {
        let (naked, hidden) = (V::all_if(subsets.naked), V::all_if(subsets.hidden));
        effect.dead |= naked & any!(B, |line| !self.can[line].is_at_least(B));
        effect.dead |= hidden & any!(B, |line| self.must[line].is_at_least(B + 1));
        Locks {
            has_choice: each!(B, |line| !naked | self.can[line].is_at_least(B + 1)),
            is_taken: each!(B, |line| hidden & self.must[line].is_at_least(B)),
        }
    }
}

/// The locked subsets among the parallel mini-lines of a box.
#[derive(Clone, Copy)]
pub(super) struct Locks<V, const B: usize> {
    /// More than `B` digits can go there.
    has_choice: [V; B],
    /// `B` digits can go nowhere else.
    is_taken: [V; B],
}

impl<V: Vector, const B: usize> Locks<V, B> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { has_choice: [V::all(); B], is_taken: [V::none(); B] }
    }

    /// Narrows one digit's mini-lines. Locked candidates then see to the rest of each line.
    #[inline(always)]
    pub fn apply(&self, lines: [V; B]) -> [V; B] {
        let (is_held, is_free) = (has_excess(&lines, &self.has_choice), is_free(lines));
        each!(B, |line| lines[line]
            .without_common(is_held, self.has_choice[line])
            .without_common(is_free, self.is_taken[line]))
    }
}

/// The digit has two mini-lines or more.
#[inline(always)]
fn is_free<V: Vector, const B: usize>(lines: [V; B]) -> V {
    seen!(B, |line| lines[line]).twice
}
