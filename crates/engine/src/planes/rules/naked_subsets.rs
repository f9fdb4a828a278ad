//! If k cells of a unit hold k values between them, those values leave the rest of the unit.

use model::Layout;
use vector::Vector;

use super::confined::{self, Matrix};
use crate::planes::cells::{Cells, Effect};

pub(super) fn apply<V: Vector>(cells: &mut Cells<V>, layout: &Layout, slots: V) -> Effect<V> {
    let units = layout.unit_lists().iter().map(|unit| Matrix::of_unit(unit));
    confined::apply(cells, &mut { units }, slots)
}
