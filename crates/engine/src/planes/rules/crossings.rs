//! What the three locked rules share: the values held where two units cross, and in the rest of
//! each. The rules mark losses by crossing, and one sweep over the cells then applies them all.

use model::BuiltInRule::*;
use model::{Cell, Layout, RuleSet};
use vector::Vector;

use super::crossing::{ByValue, Crossing};
use super::{locked_candidates, locked_hidden_subsets, locked_subsets};
use crate::planes::cells::{Cells, Effect, MAX_VALUES, sized_pass};

/// The rest of a unit, as the other crossings that lie within it and the cells that they leave.
struct Rest {
    crossings: Vec<usize>,
    cells: Vec<Cell>,
}

impl Rest {
    fn of(cells: &[Cell], layout: &Layout) -> Self {
        let mut rest = Self { crossings: Vec::new(), cells: cells.to_vec() };
        for (index, crossing) in layout.crossings().iter().enumerate() {
            if crossing.shared().iter().all(|cell| rest.cells.contains(cell)) {
                rest.cells.retain(|cell| !crossing.shared().contains(cell));
                rest.crossings.push(index);
            }
        }
        rest
    }
}

pub(super) struct Crossings<V> {
    rests: Vec<[Rest; 2]>,
    /// A row of values for each crossing: what its shared cells hold.
    held: Vec<V>,
    /// Two rows of values for each crossing: what its rests lose, and what its shared cells lose.
    losses: Vec<V>,
    /// For each cell, the rows that apply to it.
    rows_of_cell: Vec<Vec<usize>>,
}

impl<V: Vector> Crossings<V> {
    pub fn of(layout: &Layout) -> Self {
        let mut rows_of_cell = vec![Vec::new(); layout.cells()];
        for (index, crossing) in layout.crossings().iter().enumerate() {
            let (first, second) = crossing.rests();
            for (cells, row) in [(first, 0), (second, 0), (crossing.shared(), 1)] {
                cells
                    .iter()
                    .for_each(|&cell| rows_of_cell[usize::from(cell)].push(2 * index + row));
            }
        }
        let losses = vec![V::zeroed(); 2 * layout.crossings().len() * layout.values()];
        let rests = layout.crossings().iter().map(|crossing| <[_; 2]>::from(crossing.rests()));
        let rests = rests.map(|both| both.map(|cells| Rest::of(cells, layout))).collect();
        Self { rests, held: vec![V::zeroed(); losses.len() / 2], losses, rows_of_cell }
    }

    pub fn apply(&mut self, cells: &mut Cells<V>, layout: &Layout, rules: RuleSet) -> Effect<V> {
        let mut effect = sized_pass!(cells.values, |size| {
            let dead = self.find_losses(&cells.candidates, layout, rules, size);
            let mut effect = Effect { changed: V::none(), dead };
            for (values, rows) in cells.candidates.chunks_exact_mut(size).zip(&self.rows_of_cell) {
                let lost = union_of_rows(&self.losses, rows, size);
                for value in 0..size {
                    effect.remove(&mut values[value], lost[value]);
                }
            }
            effect
        });
        if rules.has(LockedCandidates) && !rules.has(HiddenSingles) {
            locked_candidates::at_single_cells(cells, layout, &mut effect);
        }
        effect
    }

    /// Returns the dead slots.
    #[inline(always)]
    fn find_losses(&mut self, candidates: &[V], layout: &Layout, rules: RuleSet, size: usize) -> V {
        for (crossing, held) in layout.crossings().iter().zip(self.held.chunks_exact_mut(size)) {
            held.copy_from_slice(&union_of_rows(candidates, crossing.shared(), size)[..size]);
        }
        let mut dead = V::none();
        for (index, losses) in self.losses.chunks_exact_mut(2 * size).enumerate() {
            let mut rests = [[V::none(); MAX_VALUES]; 2];
            for (held, rest) in rests.iter_mut().zip(&self.rests[index]) {
                *held = union_of_rows(&self.held, &rest.crossings, size);
                add_rows(held, candidates, &rest.cells, size);
            }
            let mut crossing = Crossing {
                size,
                cells: layout.crossings()[index].shared().len(),
                shared: union_of_rows(&self.held, &[index], size),
                rests,
                shared_loses: [V::none(); MAX_VALUES],
                rests_lose: [V::none(); MAX_VALUES],
                dead,
            };
            if rules.has(LockedCandidates) {
                locked_candidates::apply(&mut crossing);
            }
            if rules.has(LockedSubsets) {
                locked_subsets::apply(&mut crossing);
            }
            if rules.has(LockedHiddenSubsets) {
                locked_hidden_subsets::apply(&mut crossing);
            }
            losses[..size].copy_from_slice(&crossing.rests_lose[..size]);
            losses[size..].copy_from_slice(&crossing.shared_loses[..size]);
            dead = crossing.dead;
        }
        dead
    }
}

/// By value, the union of some rows of a table that has `size` planes in each.
#[inline(always)]
fn union_of_rows<V: Vector, Row: Copy + Into<usize>>(
    table: &[V],
    rows: &[Row],
    size: usize,
) -> ByValue<V> {
    let mut union = [V::none(); MAX_VALUES];
    add_rows(&mut union, table, rows, size);
    union
}

#[inline(always)]
fn add_rows<V: Vector, Row: Copy + Into<usize>>(
    union: &mut ByValue<V>,
    table: &[V],
    rows: &[Row],
    size: usize,
) {
    for &row in rows {
        let row = &table[row.into() * size..][..size];
        for value in 0..size {
            union[value] |= row[value];
        }
    }
}
