//! The search that naked subsets, hidden subsets and fish share: k sets with k members in all.
//!
//! In a subset with no smaller one inside it, each set has a partner with which it holds all the
//! members. So it is enough to take the union of each two sets, and count the sets within that.
//!
//! Applying each subset as it is found would cost more than finding it. So a search only marks the
//! sets that are in some subset of one size, and their members then leave all unmarked sets. A size
//! waits until the smaller ones have nothing left to do, and then that is the same: two subsets that still overlap
//! have fewer members than sets between them, which is a dead end.

use std::array::from_fn;

use model::Cell;
use vector::{Vector, any};

use crate::planes::cells::{Cells, Effect, MAX_VALUES, VALUE_COUNT_BITS, sized_pass};
use crate::planes::number;
use crate::planes::number::{count, seen};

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
            let mut changed = V::none();
            for is_marked in &mut mark_subsets(&sets, slots, size, &mut effect.dead) {
                number::clear(&mut is_marked[..size], changed);
                changed |= strike(candidates, &matrix, &sets, is_marked, size, &mut effect.dead);
            }
            effect.changed |= changed;
        }
        effect
    })
}

/// The sets that are in a pair, those in a triple, and those in a quad.
#[inline(always)]
fn mark_subsets<V: Vector>(sets: &[Row<V>], slots: V, size: usize, dead: &mut V) -> [Row<V>; 3] {
    // Sets of one member are left to the singles.
    let mut is_open = [V::none(); MAX_VALUES];
    for set in 0..size {
        is_open[set] = slots & seen!(size, |member| sets[set][member]).twice;
    }
    let mut marks = [[V::none(); MAX_VALUES]; 3];
    for a in 0..size {
        for b in a + 1..size {
            // Hidden from the optimiser, which would else copy all the sets to the stack.
            let sets = &std::hint::black_box(sets)[..size];
            let union = union(&sets[a], &sets[b], size);
            let members = members_of(&union, size);
            let is_small = is_open[a] & is_open[b] & !number::is_above(&members, 4);
            if is_small.is_empty() {
                continue;
            }
            let within = count!(VALUE_COUNT_BITS, size, |set| {
                is_open[set] & !any!(size, |member| sets[set][member] & !union[member])
            });
            *dead |= is_small & number::greater(&within, &members);
            let is_subset = is_small & number::equal(&within[..2], &members[..2]);
            for (index, marks) in marks.iter_mut().enumerate() {
                let is_of_size = is_subset & number::is(&members[..2], (index + 2) % 4);
                marks[a] |= is_of_size;
                marks[b] |= is_of_size;
            }
        }
    }
    marks
}

/// Takes the members of the marked sets out of the others, and returns the slots that changed.
#[inline(always)]
fn strike<V: Vector>(
    candidates: &mut [V],
    matrix: &Matrix,
    sets: &[Row<V>],
    is_marked: &Row<V>,
    size: usize,
    dead: &mut V,
) -> V {
    let (mut is_confined, mut changed) = ([V::none(); MAX_VALUES], V::none());
    for member in 0..size {
        is_confined[member] = any!(size, |set| sets[set][member] & is_marked[set]);
        // Stores are dear, and most subsets have nothing left to remove.
        let losers = is_confined[member] & any!(size, |set| sets[set][member] & !is_marked[set]);
        if !losers.is_empty() {
            changed |= losers;
            for set in 0..size {
                candidates[matrix.sets[set] + matrix.members[member]] &= !losers | is_marked[set];
            }
        }
    }
    *dead |= number::greater(&members_of(is_marked, size), &members_of(&is_confined, size));
    changed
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
