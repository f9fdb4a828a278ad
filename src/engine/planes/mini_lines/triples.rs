//! The two locked subset rules on classic 9x9, where a mini-line holds three digits.

use crate::engine::planes::cells::Effect;
use crate::engine::planes::number::{self, count};
use crate::engine::planes::vector::{Vector, any, each};

/// Which of the two rules apply.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Subsets {
    pub naked: bool,
    pub hidden: bool,
}

/// The locked subsets among three parallel mini-lines of a box.
#[derive(Clone, Copy)]
pub(super) struct Triples<V> {
    /// Only three digits can go there.
    is_full: [V; 3],
    /// Three digits can go nowhere else.
    is_taken: [V; 3],
}

impl<V: Vector> Triples<V> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { is_full: [V::none(); 3], is_taken: [V::none(); 3] }
    }

    #[inline(always)]
    pub fn find(lines: &[[V; 9]; 3], subsets: Subsets, effect: &mut Effect<V>) -> Self {
        let (naked, hidden) = (V::all_if(subsets.naked), V::all_if(subsets.hidden));
        let mut triples = Self { is_full: [naked; 3], is_taken: [hidden; 3] };
        for line in 0..3 {
            let (next, last) = (&lines[(line + 1) % 3], &lines[(line + 2) % 3]);
            let can = count!(4, 9, |digit| lines[line][digit]);
            let must = count!(4, 9, |digit| !(next[digit] | last[digit]));
            triples.is_full[line] &= !number::is_above(&can, 3);
            triples.is_taken[line] &= must[0] & must[1];
            effect.dead |= triples.is_full[line] & !(can[0] & can[1]);
            effect.dead |= hidden & number::is_above(&must, 3);
        }
        triples
    }

    /// Narrows one digit's mini-lines. Locked candidates then see to the rest of each line.
    #[inline(always)]
    pub fn apply(&self, lines: [V; 3]) -> [V; 3] {
        let is_held = any!(3, |line| lines[line] & self.is_full[line]);
        let is_free = V::majority(lines[0], lines[1], lines[2]);
        each!(3, |line| lines[line]
            & !(is_held & !self.is_full[line])
            & !(is_free & self.is_taken[line]))
    }
}
