//! A value confined to where two units cross, in one of them, leaves the rest of the other.

use model::Layout;
use vector::{Vector, pass};

use super::crossing::Crossing;
use crate::planes::cells::{Cells, Effect};
use crate::planes::number::seen;

#[inline(always)]
pub(super) fn apply<V: Vector>(crossing: &mut Crossing<V>) {
    for value in 0..crossing.size {
        crossing.rests_lose[value] |= !(crossing.rests[0][value] & crossing.rests[1][value]);
    }
}

/// Locked candidates where two units share a single cell. Hidden singles do all this and more.
pub(super) fn at_single_cells<V: Vector>(
    cells: &mut Cells<V>,
    layout: &Layout,
    effect: &mut Effect<V>,
) {
    let (size, candidates, units) = (cells.values, &mut cells.candidates, layout.unit_lists());
    // By cell: it is the value's only place in some unit.
    let mut is_lone = vec![V::zeroed(); layout.cells()];
    pass!(for value in 0..size {
        is_lone.fill(V::none());
        for unit in units {
            let places = seen!(size, |at| candidates[usize::from(unit[at]) * size + value]);
            for cell in unit.iter().map(|&cell| usize::from(cell)) {
                is_lone[cell] |= candidates[cell * size + value] & !places.twice;
            }
        }
        for unit in units {
            let lone = seen!(size, |at| is_lone[usize::from(unit[at])]);
            effect.dead |= lone.twice;
            for cell in unit.iter().map(|&cell| usize::from(cell)) {
                effect.remove(&mut candidates[cell * size + value], lone.once & !is_lone[cell]);
            }
        }
    });
}
