//! A guess, and one of its sides.

use vector::{Vector, each};

use crate::planes::cells::{Cells, MAX_VALUES};
use crate::planes::number;

/// A guess in each slot, as two numbers: where it is, and on which value from 0.
#[derive(Clone, Copy)]
pub(in crate::planes) struct Split<V> {
    /// A cell or a mini-line, as its branching numbers them.
    pub place: [V; 8],
    pub value: [V; 4],
}

impl<V: Vector> Split<V> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { place: [V::none(); 8], value: [V::none(); 4] }
    }

    /// By value: the cell that is its place has that candidate.
    #[inline(always)]
    pub fn candidates(&self, cells: &Cells<V>, size: usize) -> [V; MAX_VALUES] {
        let mut held = [V::none(); MAX_VALUES];
        let places = Decoder::of(self);
        for (cell, values) in cells.candidates.chunks_exact(size).enumerate() {
            for value in 0..size {
                held[value] |= places.is(cell) & values[value];
            }
        }
        held
    }
}

/// One side of a split in each slot: every marked value leaves every marked place.
pub(in crate::planes) struct Removal<V> {
    pub places: Vec<V>,
    pub values: [V; MAX_VALUES],
}

/// Tells the slots whose split is in a stolen cell, in one operation.
pub(super) struct Decoder<V> {
    low: [V; 16],
    high: [V; 16],
}

impl<V: Vector> Decoder<V> {
    #[inline(always)]
    pub fn of(split: &Split<V>) -> Self {
        let (low, high) = split.place.split_at(4);
        Self { low: each!(16, |n| number::is(low, n)), high: each!(16, |n| number::is(high, n)) }
    }

    #[inline(always)]
    pub fn is(&self, cell: usize) -> V {
        self.low[cell % 16] & self.high[cell / 16 % 16]
    }
}
