//! Looking at the cells of units, as several rules do.

use model::{Candidates, Cell, Layout, Position, ones};

/// The units that `bits` stand for, with their indices.
pub(in crate::general) fn units(
    layout: &Layout,
    bits: u64,
) -> impl Iterator<Item = (usize, &[Cell])> {
    let runs = (0..).step_by(64).zip(layout.unit_lists().chunks(64));
    runs.flat_map(move |(first, run)| {
        ones(bits).map_while(move |bit| Some((first + bit, &**run.get(bit)?)))
    })
}

/// Those of `cells` whose places in the list are among `bits`.
pub(super) fn picked(cells: &[Cell], bits: u64) -> Vec<usize> {
    ones(bits).map(|index| cells[index].into()).collect()
}

/// Those of `cells` that may take one of `values`.
pub(super) fn holders(position: &Position<'_>, cells: &[Cell], values: Candidates) -> Vec<usize> {
    cells.iter().filter(|&&cell| position.at(cell).meets(values)).map(|&cell| cell.into()).collect()
}

/// For each value from 1, the bits of its places among `cells`.
pub(super) fn places(position: &Position<'_>, cells: &[Cell]) -> [u64; 64] {
    let mut places = [0; 64];
    for (index, &cell) in cells.iter().enumerate() {
        ones(position.at(cell).0).for_each(|value| places[value] |= 1 << index);
    }
    places
}
