//! The position of every slot, and which rules, branching and planes a recipe uses on it.

use super::Recipe;
use super::backends::pass;
use super::branchings::{Removal, Split, cell, chute};
use super::cells::{Cells, Effect, MAX_VALUES};
use super::mini_lines::{self, MiniLines};
use super::rules::{Rules, Stage};
use super::vector::Vector;
use crate::model::{Branch, Layout};

const QUICK_ROUNDS: usize = 2;

pub(super) struct Board<V> {
    pub cells: Cells<V>,
    /// On classic 9x9.
    lines: Option<Box<MiniLines<V>>>,
    /// Whether a search changes only the mini-lines, so that a copy needs only those.
    copies_lines: bool,
    rules: Rules<V>,
    layout: Layout,
    branch: Branch,
}

impl<V: Vector> Board<V> {
    pub fn new(recipe: &Recipe) -> Self {
        let &Recipe { ref layout, rules, branch } = recipe;
        let lines = layout.is_classic().then(|| MiniLines::new(rules));
        let has_locked_rules = lines.as_ref().is_some_and(|lines| lines.has_locked_rules());
        let mut stages = Stage::of(rules).into_iter();
        let keeps_cells = stages.all(|stage| matches!(stage, Stage::Locked | Stage::RootPairs));
        Self {
            cells: Cells::new(layout),
            lines,
            copies_lines: has_locked_rules && branch == Branch::Tuned && keeps_cells,
            rules: Rules::new(layout, rules),
            layout: layout.clone(),
            branch,
        }
    }

    /// Whether the rounds leave `stage` to be done.
    pub fn needs(&self, stage: Stage) -> bool {
        stage != Stage::Locked || !self.lines.as_ref().is_some_and(|lines| lines.has_locked_rules())
    }

    /// One step's rounds of the cheap rules. A slot that is not changed is at their fixpoint.
    #[inline(always)]
    pub fn rounds(&mut self) -> Effect<V> {
        let Some(lines) = &mut self.lines else { return self.rules.round(&mut self.cells) };
        for _ in 0..QUICK_ROUNDS {
            lines.quick_round(&mut self.cells);
        }
        lines.full_round(&mut self.cells)
    }

    #[inline(always)]
    pub fn apply(&mut self, stage: Stage, slots: V) -> Effect<V> {
        self.update_cells(slots);
        self.rules.apply(stage, &mut self.cells, slots)
    }

    #[inline(always)]
    fn update_cells(&mut self, slots: V) {
        if let Some(lines) = &self.lines {
            lines.write_cells(&mut self.cells, slots);
        }
    }

    /// The guess of each of `slots`, which must be at a fixpoint.
    #[inline(always)]
    pub fn choose(&mut self, slots: V) -> Split<V> {
        if !self.copies_lines {
            self.update_cells(slots);
        }
        match &self.lines {
            Some(lines) if self.branch == Branch::Tuned => chute::choose(lines, &self.cells.open),
            _ => cell::choose(&self.cells, &self.layout, self.branch),
        }
    }

    /// A buffer for `take_sides`.
    pub fn removal(&self) -> Removal<V> {
        let places = if self.copies_lines { 54 } else { self.layout.cells() };
        Removal { places: vec![V::zeroed(); places], values: [V::zeroed(); MAX_VALUES] }
    }

    #[inline(always)]
    pub fn take_sides(&self, split: &Split<V>, first: V, second: V, removal: &mut Removal<V>) {
        match self.branch {
            Branch::Tuned => chute::take_sides(split, first, second, removal),
            _ => cell::take_sides(split, first, second, removal),
        }
    }

    /// The planes that a copy holds.
    #[inline(always)]
    pub fn copied_planes(&mut self) -> &mut [V] {
        match &mut self.lines {
            Some(lines) if self.copies_lines => lines.planes(),
            _ => &mut self.cells.candidates,
        }
    }

    /// To be called for slots whose copied planes were restored.
    #[inline(always)]
    pub fn after_restore(&mut self, slots: V) {
        if !self.copies_lines {
            self.after_load(slots);
        }
    }

    /// To be called for slots whose cells gained candidates: what follows from them starts afresh.
    pub fn after_load(&mut self, slots: V) {
        match &mut self.lines {
            Some(lines) => lines.reset(slots),
            None => pass!(for plane in &mut self.cells.open {
                *plane |= slots;
            }),
        }
    }

    /// Whether a solved slot has `value` in `cell`, for each value.
    #[inline(always)]
    pub fn solved_cell(&self, cell: usize, size: usize) -> [V; MAX_VALUES] {
        let mut values = [V::none(); MAX_VALUES];
        match &self.lines {
            Some(lines) => {
                let lines = lines.boxes.as_flattened().as_flattened();
                let [row, column] = mini_lines::lines_through(cell);
                for digit in 0..9 {
                    values[digit] = lines[row][digit] & lines[column][digit];
                }
            }
            _ => values[..size].copy_from_slice(&self.cells.candidates[cell * size..][..size]),
        }
        values
    }

    /// A candidate of the position that a `copy` and the `removal` of one side stand for.
    #[inline(always)]
    pub fn candidate_of_copy(
        &self,
        copy: &[V],
        removal: &Removal<V>,
        cell: usize,
        value: usize,
    ) -> V {
        let (index, is_lost) = (cell * self.cells.values + value, removal.values[value]);
        if self.copies_lines {
            let [row, column] = mini_lines::lines_through(cell);
            let is_removed = is_lost & (removal.places[row] | removal.places[column]);
            self.cells.candidates[index]
                & copy[9 * row + value]
                & copy[9 * column + value]
                & !is_removed
        } else {
            copy[index] & !(is_lost & removal.places[cell])
        }
    }
}
