//! The two locked subset rules, where each mini-line holds `B` digits.

use vector::{Vector, any, any_other, each};

use crate::planes::cells::{Effect, VALUE_COUNT_BITS};
use crate::planes::number;
use crate::planes::number::{count, seen};

/// Which of the two rules apply.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Subsets {
    pub naked: bool,
    pub hidden: bool,
}

/// The locked subsets among the parallel mini-lines of a box.
#[derive(Clone, Copy)]
pub(super) struct Locks<V, const B: usize> {
    /// Only `B` digits can go there.
    is_full: [V; B],
    /// `B` digits can go nowhere else.
    is_taken: [V; B],
}

impl<V: Vector, const B: usize> Locks<V, B> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { is_full: [V::none(); B], is_taken: [V::none(); B] }
    }

    #[inline(always)]
    pub fn find<const N: usize>(
        lines: &[[V; N]; B],
        subsets: Subsets,
        effect: &mut Effect<V>,
    ) -> Self {
        let (naked, hidden) = (V::all_if(subsets.naked), V::all_if(subsets.hidden));
        let mut locks = Self { is_full: [naked; B], is_taken: [hidden; B] };
        for line in 0..B {
            let can = count!(VALUE_COUNT_BITS, N, |digit| lines[line][digit]);
            let must = count!(VALUE_COUNT_BITS, N, |digit| {
                !any_other!(B, 0, |step| lines[(line + step) % B][digit])
            });
            locks.is_full[line] &= !number::is_above(&can, B);
            locks.is_taken[line] &= number::is_above(&must, B - 1);
            effect.dead |= naked & !number::is_above(&can, B - 1);
            effect.dead |= hidden & number::is_above(&must, B);
        }
        locks
    }

    /// Narrows one digit's mini-lines. Locked candidates then see to the rest of each line.
    #[inline(always)]
    pub fn apply(&self, lines: [V; B]) -> [V; B] {
        let is_held = any!(B, |line| lines[line] & self.is_full[line]);
        let is_free = seen!(B, |line| lines[line]).twice;
        each!(B, |line| lines[line]
            & !(is_held & !self.is_full[line])
            & !(is_free & self.is_taken[line]))
    }
}
