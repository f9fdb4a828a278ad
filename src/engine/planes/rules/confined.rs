//! The search that naked subsets, hidden subsets and fish share: k sets with k members in all.
//!
//! Applying each subset as it is found would cost more than finding it. So a search only marks the
//! sets that are in some subset of one size, and their members then leave all unmarked sets. Once
//! the smaller sizes have nothing left to do, that is the same: two subsets that still overlap
//! have fewer members than sets between them, which is a dead end.

use std::array::from_fn;

use crate::engine::planes::cells::{Cells, Effect, MAX_VALUES, VALUE_COUNT_BITS, sized_pass};
use crate::engine::planes::number::{self, count};
use crate::engine::planes::vector::{Vector, any};
use crate::model::Cell;

/// A square of candidates: whether a set has a member is plane `sets[set] + members[member]`.
#[derive(Clone, Copy)]
pub(super) struct Matrix {
    pub sets: [usize; MAX_VALUES],
    pub members: [usize; MAX_VALUES],
}

impl Matrix {
    /// Each cell of a unit is a set of values.
    pub fn of_unit(unit: &[Cell]) -> Self {
        let sets = from_fn(|at| unit.get(at).map_or(0, |&cell| usize::from(cell) * unit.len()));
        Self { sets, members: from_fn(|value| value) }
    }

    pub fn transposed(self) -> Self {
        Self { sets: self.members, members: self.sets }
    }
}

/// A plane for each set, or for each member.
type Row<V> = [V; MAX_VALUES];

pub(super) fn apply<V: Vector>(
    cells: &mut Cells<V>,
    matrices: &mut dyn Iterator<Item = Matrix>,
    slots: V,
) -> Effect<V> {
    sized_pass!(cells.values, |size| {
        let (candidates, mut effect) = (&mut cells.candidates[..], Effect::none());
        let mut sets = [[V::none(); MAX_VALUES]; MAX_VALUES];
        for matrix in matrices {
            copy_sets(&mut sets, candidates, &matrix, size);
            for is_marked in &mark_subsets(&sets, slots, size) {
                strike(candidates, &matrix, &sets, is_marked, size, &mut effect);
            }
        }
        effect
    })
}

/// The sets that are in a pair, those in a triple, and those in a quad.
#[inline(always)]
fn mark_subsets<V: Vector>(sets: &[Row<V>], slots: V, size: usize) -> [Row<V>; 3] {
    // Sets of one member are left to the singles.
    let mut is_small = [V::none(); MAX_VALUES];
    for set in 0..size {
        let members = members_of(&sets[set], size);
        is_small[set] = slots & number::is_above(&members, 1) & !number::is_above(&members, 4);
    }
    let [mut in_pair, mut in_triple, mut in_quad] = [[V::none(); MAX_VALUES]; 3];
    for a in 0..size {
        for b in a + 1..size {
            let two = union(&sets[a], &sets[b], size);
            let members = members_of(&two, size);
            let may_grow = is_small[a] & is_small[b] & !number::is_above(&members, 4);
            if may_grow.is_empty() {
                continue;
            }
            let (mut any_triple, mut any_quad) = (V::none(), V::none());
            for c in b + 1..size {
                let three = union(&two, &sets[c], size);
                let members = members_of(&three, size);
                let may_grow = may_grow & is_small[c] & !number::is_above(&members, 4);
                let is_triple = may_grow & !number::is_above(&members, 3);
                let mut is_quad = V::none();
                for d in c + 1..if may_grow.is_empty() { 0 } else { size } {
                    let members = members_of(&union(&three, &sets[d], size), size);
                    let found = may_grow & is_small[d] & !number::is_above(&members, 4);
                    in_quad[d] |= found;
                    is_quad |= found;
                }
                in_triple[c] |= is_triple;
                in_quad[c] |= is_quad;
                any_triple |= is_triple;
                any_quad |= is_quad;
            }
            for set in [a, b] {
                in_pair[set] |= may_grow & !number::is_above(&members, 2);
                in_triple[set] |= any_triple;
                in_quad[set] |= any_quad;
            }
        }
    }
    [in_pair, in_triple, in_quad]
}

/// Takes the members of the marked sets out of the others.
#[inline(always)]
fn strike<V: Vector>(
    candidates: &mut [V],
    matrix: &Matrix,
    sets: &[Row<V>],
    is_marked: &Row<V>,
    size: usize,
    effect: &mut Effect<V>,
) {
    let mut is_confined = [V::none(); MAX_VALUES];
    for member in 0..size {
        is_confined[member] = any!(size, |set| sets[set][member] & is_marked[set]);
        // Stores are dear, and most subsets have nothing left to remove.
        let losers = is_confined[member] & any!(size, |set| sets[set][member] & !is_marked[set]);
        if !losers.is_empty() {
            effect.changed |= losers;
            for set in 0..size {
                candidates[matrix.sets[set] + matrix.members[member]] &= !losers | is_marked[set];
            }
        }
    }
    effect.dead |= number::greater(&members_of(is_marked, size), &members_of(&is_confined, size));
}

#[inline(always)]
fn copy_sets<V: Vector>(sets: &mut [Row<V>], candidates: &[V], matrix: &Matrix, size: usize) {
    for set in 0..size {
        for member in 0..size {
            sets[set][member] = candidates[matrix.sets[set] + matrix.members[member]];
        }
    }
}

#[inline(always)]
fn union<V: Vector>(a: &Row<V>, b: &Row<V>, size: usize) -> Row<V> {
    let mut union = [V::none(); MAX_VALUES];
    for member in 0..size {
        union[member] = a[member] | b[member];
    }
    union
}

#[inline(always)]
fn members_of<V: Vector>(set: &Row<V>, size: usize) -> [V; VALUE_COUNT_BITS] {
    count!(VALUE_COUNT_BITS, size, |member| set[member])
}
