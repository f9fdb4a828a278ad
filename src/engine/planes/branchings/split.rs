//! A guess, and one of its sides.

use crate::engine::planes::cells::MAX_VALUES;
use crate::vector::Vector;

/// A guess in each slot, as two numbers: where it is, and on which value from 0.
#[derive(Clone, Copy)]
pub(in crate::engine::planes) struct Split<V> {
    /// A cell or a mini-line, as its branching numbers them.
    pub place: [V; 8],
    pub value: [V; 4],
}

impl<V: Vector> Split<V> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { place: [V::none(); 8], value: [V::none(); 4] }
    }
}

/// One side of a split in each slot: every marked value leaves every marked place.
pub(in crate::engine::planes) struct Removal<V> {
    pub places: Vec<V>,
    pub values: [V; MAX_VALUES],
}
