//! Why a rule removed candidates, or found a position dead.

use super::Candidates;

/// The pattern that a built-in rule found. Units are counted as in [`Layout::units`](crate::Layout::units).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Some cells have no candidates but these values, as in a naked single or subset.
    Hold {
        /// The cells.
        cells: Vec<usize>,
        /// With fewer values than cells, the position is dead.
        values: Candidates,
        /// The units that the cells share. A single cell names none.
        units: Vec<usize>,
    },
    /// Some values have no place in a unit but these cells, as in a hidden single or subset.
    Fit {
        /// The values.
        values: Candidates,
        /// The unit.
        unit: usize,
        /// With fewer cells than values, the position is dead.
        cells: Vec<usize>,
    },
    /// A value's places in some rows all lie in some columns, or the other way round.
    Fish {
        /// The value.
        value: u8,
        /// The units that need it.
        base: Vec<usize>,
        /// The units that their places lie in.
        cover: Vec<usize>,
    },
    /// Whichever of its two values a cell takes, one of two of its peers takes this value.
    Wing {
        /// The value.
        value: u8,
        /// The cell.
        pivot: usize,
        /// The peers.
        wings: [usize; 2],
    },
    /// One end of a chain must be true.
    Chain {
        /// Pairs of candidates, each a cell and a value. One of each pair is true, and the second of a
        /// pair cannot be true together with the first of the next.
        links: Vec<[(usize, u8); 2]>,
    },
    /// Fixing a cell to a value leads by singles to a dead position.
    Trial {
        /// The cell.
        cell: usize,
        /// The value.
        value: u8,
    },
}
