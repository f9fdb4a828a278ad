//! Naked and hidden singles, a unit at a time.
//!
//! A fixed cell's value leaves the rest of the unit, and a value with one place fixes that cell.
//! Each unit builds on those before it, so a chain of singles takes few rounds.

use model::Layout;
use vector::{Vector, any};

use crate::planes::cells::{Cells, Effect, MAX_VALUES, sized_pass};
use crate::planes::number::seen;

/// Adds to the `effect` of the round so far.
pub(super) fn apply<V: Vector>(
    cells: &mut Cells<V>,
    layout: &Layout,
    with_hidden: bool,
    effect: Effect<V>,
) -> Effect<V> {
    if with_hidden {
        sized_pass!(cells.values, |size| in_all_units::<V, true>(cells, layout, size, effect))
    } else {
        sized_pass!(cells.values, |size| in_all_units::<V, false>(cells, layout, size, effect))
    }
}

#[inline(always)]
fn in_all_units<V: Vector, const HIDDEN: bool>(
    cells: &mut Cells<V>,
    layout: &Layout,
    size: usize,
    mut effect: Effect<V>,
) -> Effect<V> {
    let (candidates, open) = (&mut cells.candidates[..], &mut cells.open[..]);
    // By value: a cell is fixed to it, and it has two places or more.
    let (mut is_fixed, mut has_several_places) = ([V::none(); MAX_VALUES], [V::none(); MAX_VALUES]);
    let mut is_fixed_twice = V::none();
    for unit in layout.unit_lists() {
        let unit = &unit[..size];
        let mut rows = [&candidates[..0]; MAX_VALUES];
        for at in 0..size {
            rows[at] = &candidates[usize::from(unit[at]) * size..][..size];
        }
        for value in 0..size {
            let places = seen!(size, |at| rows[at][value]);
            is_fixed[value] = any!(size, |at| rows[at][value] & !open[usize::from(unit[at])]);
            has_several_places[value] = places.twice;
            effect.dead |= !places.once;
            is_fixed_twice |= is_fixed[value] & has_several_places[value];
        }
        for &cell in unit {
            let values = &mut candidates[usize::from(cell) * size..][..size];
            let was_open = open[usize::from(cell)];
            let is_claimed = if HIDDEN {
                any!(size, |value| values[value] & !has_several_places[value])
            } else {
                V::none()
            };
            let left = seen!(size, |value| {
                let lost = (was_open & is_fixed[value]) | (is_claimed & has_several_places[value]);
                effect.remove(&mut values[value], lost);
                values[value]
            });
            effect.dead |= !left.once | (is_claimed & left.twice);
            effect.changed |= was_open ^ left.twice;
            open[usize::from(cell)] = left.twice;
        }
    }
    // Once no open cell has a fixed value left, a second place for it is a second fixed cell.
    effect.dead |= is_fixed_twice & !effect.changed;
    effect
}
