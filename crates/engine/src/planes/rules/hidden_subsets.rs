//! If k values have k places in a unit, those cells lose their other values.

use model::Layout;
use vector::Vector;

use super::confined::{self, Matrix};
use crate::planes::cells::{Cells, Effect};

pub(super) fn apply<V: Vector>(cells: &mut Cells<V>, layout: &Layout, slots: V) -> Effect<V> {
    let units = layout.unit_lists().iter().map(|unit| Matrix::of_unit(unit).transposed());
    confined::apply(cells, &mut { units }, slots)
}
