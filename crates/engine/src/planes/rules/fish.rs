//! If a value's places in k rows lie in k columns, it leaves the rest of those columns, and the
//! same with rows and columns exchanged. Only a square has rows and columns.

use std::array::from_fn;

use model::Layout;
use vector::Vector;

use super::confined::{self, Matrix};
use crate::planes::cells::{Cells, Effect};

pub(super) fn apply<V: Vector>(cells: &mut Cells<V>, layout: &Layout, slots: V) -> Effect<V> {
    let side = layout.geometry().map_or(0, |square| square.side);
    let both_ways = (0..side).flat_map(|value| {
        let places = Matrix {
            sets: from_fn(|row| row * side * side + value),
            members: from_fn(|column| column * side),
        };
        [places, places.transposed()]
    });
    confined::apply(cells, &mut { both_ways }, slots)
}
