//! If a cell holds just xy, and two of its peers just xz and just yz, z leaves their common peers.
//!
//! The pivot is itself a common peer of the wings. So for each two cells, one list of cells serves
//! both to look for it and to make the removals.

use model::{Layout, ones};
use vector::{Vector, any};

use crate::planes::cells::{Cells, Effect, MAX_VALUES, sized_pass};
use crate::planes::number::seen;

pub(super) struct XyWings<V> {
    /// Each two cells with a pivot and a target in common, and those common peers.
    wings: Vec<([u8; 2], Box<[u8]>)>,
    /// The candidates of the cells that have just two.
    pairs: Vec<V>,
}

impl<V: Vector> XyWings<V> {
    pub fn of(layout: &Layout) -> Self {
        let peers = Vec::from_iter(layout.peer_bits().chunks(layout.cells().div_ceil(64)));
        let wings = (0..layout.cells()).flat_map(|b| (0..b).map(move |a| [a, b])).map(|[a, b]| {
            let words = peers[a].iter().zip(peers[b]).enumerate();
            let common = words.flat_map(|(at, (a, b))| ones(a & b).map(move |bit| 64 * at + bit));
            ([a as u8, b as u8], Box::from_iter(common.map(|cell| cell as u8)))
        });
        Self {
            wings: wings.filter(|(_, common)| common.len() > 1).collect(),
            pairs: vec![V::zeroed(); layout.cells() * layout.values()],
        }
    }

    pub fn apply(&mut self, cells: &mut Cells<V>, slots: V) -> Effect<V> {
        sized_pass!(cells.values, |size| {
            let (candidates, pairs) = (&mut cells.candidates[..], &mut self.pairs[..]);
            for (pair, values) in pairs.chunks_exact_mut(size).zip(candidates.chunks_exact(size)) {
                let (mut once, mut twice, mut thrice) = (V::none(), V::none(), V::none());
                for &value in values {
                    (once, twice, thrice) =
                        (once | value, twice | (once & value), thrice | (twice & value));
                }
                for value in 0..size {
                    pair[value] = values[value] & twice & !thrice & slots;
                }
            }
            let mut effect = Effect::none();
            for ([a, b], common) in &self.wings {
                let a = &pairs[usize::from(*a) * size..][..size];
                let b = &pairs[usize::from(*b) * size..][..size];
                let shared = seen!(size, |value| a[value] & b[value]);
                let are_wings = shared.once & !shared.twice;
                if are_wings.is_empty() {
                    continue;
                }
                let mut wanted = [V::none(); MAX_VALUES];
                for value in 0..size {
                    wanted[value] = a[value] ^ b[value];
                }
                let mut lacks_pivot = V::all();
                for &pivot in common {
                    let pivot = &pairs[usize::from(pivot) * size..][..size];
                    // Both have an even number of values, so they cannot differ in the last alone.
                    lacks_pivot &= any!(size - 1, |value| pivot[value] ^ wanted[value]);
                }
                let found = are_wings & !lacks_pivot;
                if found.is_empty() {
                    continue;
                }
                for &target in common {
                    let values = &mut candidates[usize::from(target) * size..][..size];
                    for value in 0..size {
                        effect.remove(&mut values[value], found & a[value] & b[value]);
                    }
                }
            }
            effect
        })
    }
}
