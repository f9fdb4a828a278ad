//! The named branchings. Each ranks the cells, and splits the best on its first candidate in the order.

use model::{Branch, Layout, Order};
use vector::{Vector, each, pass};

use super::split::{Decoder, Removal, Split};
use super::{cover, order};
use crate::planes::cells::{Cells, MAX_VALUES, VALUE_COUNT_BITS, sized_pass};
use crate::planes::number;
use crate::planes::number::{Best, count};

/// The bits of the tie-break between cells that have as few candidates.
const TIE_BITS: usize = 8;

/// The split of each slot that is at a fixpoint and has an open cell.
pub(in crate::planes) fn choose<V: Vector>(
    cells: &Cells<V>,
    layout: &Layout,
    branch: Branch,
    order: Order,
) -> Split<V> {
    let mut split = sized_pass!(cells.values, |size| {
        let mut split = Split::none();
        let mut best = Best::<V, { TIE_BITS + VALUE_COUNT_BITS }>::new();
        for (cell, values) in cells.candidates.chunks_exact(size).enumerate() {
            let candidates = count!(VALUE_COUNT_BITS, size, |value| values[value]);
            let mut rank = [V::none(); TIE_BITS + VALUE_COUNT_BITS];
            let (tie, fewness) = rank.split_at_mut(TIE_BITS);
            for bit in 0..VALUE_COUNT_BITS {
                fewness[bit] =
                    cells.open[cell] & (!candidates[bit] | V::all_if(branch == Branch::First));
            }
            let peers = layout.peers_of(cell);
            if branch == Branch::Pair {
                for &peer in peers {
                    let others = &cells.candidates[usize::from(peer) * size..][..size];
                    tie[0] |= number::equal(values, others);
                }
                tie[0] &= number::is(&candidates, 2);
            } else if branch == Branch::Degree {
                let open_peers =
                    count!(TIE_BITS, peers.len(), |at| cells.open[usize::from(peers[at])]);
                number::copy(tie, &open_peers, cells.open[cell]);
            }
            number::set(&mut split.place, cell, best.offer(rank));
        }
        split.value = smallest_candidate(cells, &split, size);
        split
    });
    if order != Order::Smallest {
        order::reorder(&mut split, cells, layout, order);
    }
    if branch == Branch::Cover {
        cover::prefer_places(&mut split, cells, layout);
    }
    split
}

#[inline(always)]
fn smallest_candidate<V: Vector>(cells: &Cells<V>, split: &Split<V>, size: usize) -> [V; 4] {
    let held = split.candidates(cells, size);
    let mut smallest = [V::none(); 4];
    for value in (0..size).rev() {
        number::set(&mut smallest, value, held[value]);
    }
    smallest
}

/// The `first` side fixes the cell to the value, and the `second` removes the value from it.
pub(in crate::planes) fn take_sides<V: Vector>(
    split: &Split<V>,
    first: V,
    second: V,
    removal: &mut Removal<V>,
) {
    pass!({
        let places = Decoder::of(split);
        for (cell, place) in removal.places.iter_mut().enumerate() {
            *place = places.is(cell);
        }
        removal.values =
            each!(MAX_VALUES, |value| number::is(&split.value, value).blend(second, first));
    });
}
