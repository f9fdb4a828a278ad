//! One crossing of two units, as the locked rules see it.

use crate::planes::cells::MAX_VALUES;

/// A plane for each value.
pub(super) type ByValue<V> = [V; MAX_VALUES];

pub(super) struct Crossing<V> {
    /// The number of values, and of shared cells.
    pub size: usize,
    pub cells: usize,
    /// The values that the shared cells hold, and that the rest of each unit holds.
    pub shared: ByValue<V>,
    pub rests: [ByValue<V>; 2],
    /// What the shared cells lose, and what both rests lose.
    pub shared_loses: ByValue<V>,
    pub rests_lose: ByValue<V>,
    pub dead: V,
}
