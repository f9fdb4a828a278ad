//! If two cells of a unit have the same two candidates, those leave the rest of the unit.
//!
//! These are the smallest naked subsets. Twins are far cheaper to find than unions, and `default`
//! looks for them in nearly every puzzle.

use model::Layout;
use vector::{Vector, any};

use crate::planes::cells::{Cells, Effect, MAX_VALUES, VALUE_COUNT_BITS, sized_pass};
use crate::planes::number;
use crate::planes::number::count;

pub(super) struct NakedPairs<V> {
    /// By cell: it has two candidates.
    has_two: Vec<V>,
    /// For each unit, a row with its cells that have a twin, and a row with the twins' values.
    found: Vec<V>,
    /// For each cell, its units and its place in each.
    places: Vec<Vec<(usize, usize)>>,
}

impl<V: Vector> NakedPairs<V> {
    pub fn of(layout: &Layout) -> Self {
        let mut places = vec![Vec::new(); layout.cells()];
        for (unit, cells) in layout.units().enumerate() {
            cells.enumerate().for_each(|(at, cell)| places[cell].push((unit, at)));
        }
        let found = vec![V::zeroed(); 2 * layout.units().len() * layout.values()];
        Self { has_two: vec![V::zeroed(); layout.cells()], found, places }
    }

    pub fn apply(&mut self, cells: &mut Cells<V>, layout: &Layout, slots: V) -> Effect<V> {
        sized_pass!(cells.values, |size| {
            let dead = self.find(&cells.candidates, layout, slots, size);
            let mut effect = Effect { changed: V::none(), dead };
            for (values, places) in cells.candidates.chunks_exact_mut(size).zip(&self.places) {
                let mut lost = [V::none(); MAX_VALUES];
                for &(unit, at) in places {
                    let (has_twin, is_confined) =
                        self.found[2 * unit * size..][..2 * size].split_at(size);
                    for value in 0..size {
                        lost[value] |= is_confined[value] & !has_twin[at];
                    }
                }
                for value in 0..size {
                    effect.remove(&mut values[value], lost[value]);
                }
            }
            effect
        })
    }

    /// Returns the slots in which pairs overlap, so that they have more cells than values.
    #[inline(always)]
    fn find(&mut self, candidates: &[V], layout: &Layout, slots: V, size: usize) -> V {
        for (has_two, values) in self.has_two.iter_mut().zip(candidates.chunks_exact(size)) {
            *has_two =
                slots & number::is(&count!(VALUE_COUNT_BITS, size, |value| values[value]), 2);
        }
        let mut dead = V::none();
        for (unit, found) in layout.unit_lists().iter().zip(self.found.chunks_exact_mut(2 * size)) {
            let (has_twin, is_confined) = found.split_at_mut(size);
            let (mut rows, mut has_two) =
                ([&candidates[..size]; MAX_VALUES], [V::none(); MAX_VALUES]);
            for (at, cell) in unit[..size].iter().map(|&cell| usize::from(cell)).enumerate() {
                (rows[at], has_two[at]) = (&candidates[cell * size..][..size], self.has_two[cell]);
            }
            let mut twins = [V::none(); MAX_VALUES];
            // As constants, the distances let the comparisons stay in registers.
            macro_rules! at_distances {
                ($($distance:literal)+) => { $(mark_twins($distance, &rows, &has_two, size, &mut twins);)+ };
            }
            at_distances!(1 2 3 4 5 6 7 8);
            has_twin.copy_from_slice(&twins[..size]);
            for value in 0..size {
                is_confined[value] = any!(size, |at| twins[at] & rows[at][..size][value]);
            }
            let cells = count!(VALUE_COUNT_BITS, size, |at| twins[at]);
            dead |= number::greater(
                &cells,
                &count!(VALUE_COUNT_BITS, size, |value| is_confined[value]),
            );
        }
        dead
    }
}

/// Compares each cell with the one that lies `distance` further on, round the unit.
#[inline(always)]
fn mark_twins<V: Vector>(
    distance: usize,
    rows: &[&[V]; MAX_VALUES],
    has_two: &[V; MAX_VALUES],
    size: usize,
    twins: &mut [V; MAX_VALUES],
) {
    if distance > size / 2 {
        return;
    }
    let mut differ = [V::none(); MAX_VALUES];
    if size <= 9 {
        // Unrolled in this order, each plane is loaded once for both of its comparisons.
        for value in 0..size {
            for at in 0..size {
                differ[at] |=
                    rows[at][..size][value] ^ rows[wrapped(at + distance, size)][..size][value];
            }
        }
    } else {
        for at in 0..size {
            differ[at] =
                !number::equal(&rows[at][..size], &rows[wrapped(at + distance, size)][..size]);
        }
    }
    for at in 0..size {
        twins[at] |= has_two[at] & !differ[at];
        twins[wrapped(at + distance, size)] |= has_two[at] & !differ[at];
    }
}

#[inline(always)]
fn wrapped(at: usize, size: usize) -> usize {
    if at < size { at } else { at - size }
}
