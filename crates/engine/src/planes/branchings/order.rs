//! The orders of values other than the smallest first.

use model::{Layout, Order};
use vector::{Vector, any, pass};

use super::split::{Decoder, Split};
use crate::planes::cells::{CELL_COUNT_BITS, Cells, MAX_CELLS};
use crate::planes::number;
use crate::planes::number::{Best, count};

/// Gives a split in a cell the value that comes first in `order`.
pub(super) fn reorder<V: Vector>(
    split: &mut Split<V>,
    cells: &Cells<V>,
    layout: &Layout,
    order: Order,
) {
    pass!({
        let (size, held) = (cells.values, split.candidates(cells, cells.values));
        if order == Order::Largest {
            for value in 0..size {
                number::set(&mut split.value, value, held[value]);
            }
            return;
        }
        let (places, mut is_peer) = (Decoder::of(split), [V::none(); MAX_CELLS]);
        for cell in 0..layout.cells() {
            let peers = layout.peers_of(cell);
            is_peer[cell] = any!(peers.len(), |at| places.is(peers[at].into()));
        }
        let (mut best, wants_few) = (Best::new(), V::all_if(order == Order::LeastConstraining));
        for value in 0..size {
            let holders = count!(CELL_COUNT_BITS, layout.cells(), |cell| {
                is_peer[cell] & cells.candidates[cell * size + value]
            });
            let mut rank = [held[value]; CELL_COUNT_BITS + 1];
            for bit in 0..CELL_COUNT_BITS {
                rank[bit] &= holders[bit] ^ wants_few;
            }
            number::set(&mut split.value, value, best.offer(rank));
        }
    });
}
