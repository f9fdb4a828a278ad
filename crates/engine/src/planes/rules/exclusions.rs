//! Naked singles beyond the units: a fixed cell's value leaves its other peers, and the values
//! next to it leave its non-consecutive neighbours.

use model::Layout;
use vector::Vector;

use crate::planes::cells::{Cells, Effect, MAX_VALUES, sized_pass};
use crate::planes::number::seen;

/// The cells that units do not say everything about.
pub(super) struct Exclusions(Vec<Links>);

struct Links {
    cell: usize,
    /// The peers that share no unit with it.
    peers: Vec<usize>,
    neighbours: Vec<usize>,
}

impl Exclusions {
    pub fn of(layout: &Layout) -> Self {
        let links = (0..layout.cells()).map(|cell| {
            let units = layout.units_of(cell);
            let is_apart = |&peer: &usize| !layout.units_of(peer).iter().any(|u| units.contains(u));
            let peers = layout.peers(cell).filter(is_apart).collect();
            let neighbours = layout.neighbours_of(cell).iter().map(|&other| other.into()).collect();
            Links { cell, peers, neighbours }
        });
        // A cell in no unit is listed too, so that its candidates get counted.
        let is_needed = |Links { cell, peers, neighbours }: &Links| {
            !peers.is_empty() || !neighbours.is_empty() || layout.units_of(*cell).is_empty()
        };
        Self(links.filter(is_needed).collect())
    }

    pub fn apply<V: Vector>(&self, cells: &mut Cells<V>) -> Effect<V> {
        sized_pass!(cells.values, |size| {
            let (candidates, open) = (&mut cells.candidates[..], &mut cells.open[..]);
            let mut effect = Effect::none();
            for Links { cell, peers, neighbours } in &self.0 {
                let taken = fixed_among(peers, candidates, open, size);
                let beside = fixed_among(neighbours, candidates, open, size);
                let values = &mut candidates[cell * size..][..size];
                let left = seen!(size, |value| {
                    let below = if value > 0 { beside[value - 1] } else { V::none() };
                    let above = if value + 1 < size { beside[value + 1] } else { V::none() };
                    effect.remove(&mut values[value], taken[value] | below | above);
                    values[value]
                });
                effect.dead |= !left.once;
                effect.changed |= open[*cell] ^ left.twice;
                open[*cell] = left.twice;
            }
            effect
        })
    }
}

/// By value: one of `cells` is fixed to it.
#[inline(always)]
fn fixed_among<V: Vector>(
    cells: &[usize],
    candidates: &[V],
    open: &[V],
    size: usize,
) -> [V; MAX_VALUES] {
    let mut is_fixed = [V::none(); MAX_VALUES];
    for &cell in cells {
        let values = &candidates[cell * size..][..size];
        for value in 0..size {
            is_fixed[value] |= values[value] & !open[cell];
        }
    }
    is_fixed
}
