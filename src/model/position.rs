//! The state that the general engine's rules work on.

use super::{Candidates, Cell, Grid, Layout, Puzzle};

/// The candidates of every cell, in the middle of a search.
///
/// A cell with one candidate is *fixed*, and one with more is *open*. The position notes what
/// changes, so that rules need not look again at what did not.
#[derive(Debug)]
pub struct Position<'a> {
    layout: &'a Layout,
    cells: &'a mut [Candidates],
    /// Cells that became fixed and whose peers may still hold their value.
    fresh: &'a mut Vec<Cell>,
    /// The [`Layout::unit_bits`] of the cells changed since `take_changes`.
    touched: u64,
    changed: bool,
    dead: bool,
}

impl<'a> Position<'a> {
    /// The starting position of `puzzle`, held in buffers that the caller reuses.
    pub(crate) fn start(
        puzzle: &'a Puzzle,
        cells: &'a mut Vec<Candidates>,
        fresh: &'a mut Vec<Cell>,
    ) -> Self {
        let (layout, clues) = (puzzle.layout(), puzzle.clues().values());
        let all = layout.all_values();
        cells.clear();
        cells
            .extend(clues.iter().map(|&clue| if clue == 0 { all } else { Candidates::only(clue) }));
        let mut dead = false;
        puzzle.for_each_mark(|cell, lacks| {
            cells[cell] = cells[cell] - lacks;
            dead |= cells[cell].is_empty();
        });
        fresh.clear();
        fresh.extend((0..cells.len() as Cell).rev().filter(|&c| !cells[usize::from(c)].is_open()));
        Self { layout, cells, fresh, touched: u64::MAX, changed: true, dead }
    }

    /// The layout that the puzzle is played on.
    #[inline]
    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    /// The values that `cell` may still take.
    ///
    /// # Panics
    /// If the layout has no such cell.
    #[inline]
    pub fn candidates(&self, cell: usize) -> Candidates {
        self.cells[cell]
    }

    /// The open cells, in order.
    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_open())
    }

    /// Takes `values` out of a cell's candidates. Taking the last one makes the position dead.
    ///
    /// # Panics
    /// If the layout has no such cell.
    #[inline]
    pub fn remove(&mut self, cell: usize, values: Candidates) {
        let before = self.cells[cell];
        if before.meets(values) {
            let after = before - values;
            self.cells[cell] = after;
            self.touched |= self.layout.unit_bits(cell);
            self.changed = true;
            if !after.is_open() {
                self.dead |= after.is_empty();
                self.fresh.push(cell as Cell);
            }
        }
    }

    /// Declares that the position has no solution.
    #[inline]
    pub fn mark_dead(&mut self) {
        self.dead = true;
    }

    #[inline]
    pub(crate) fn is_dead(&self) -> bool {
        self.dead
    }

    #[inline]
    pub(crate) fn cells(&self) -> &[Candidates] {
        self.cells
    }

    #[inline]
    pub(crate) fn at(&self, cell: Cell) -> Candidates {
        self.cells[usize::from(cell)]
    }

    /// The values that any of `cells` may take.
    #[inline]
    pub(crate) fn held_by(&self, cells: &[Cell]) -> Candidates {
        cells.iter().fold(Candidates::NONE, |held, &cell| held | self.at(cell))
    }

    /// Takes `values` out of each of `cells`.
    #[inline]
    pub(crate) fn strike(&mut self, cells: &[Cell], values: Candidates) {
        // Which cells hold the values is unpredictable, so find them all without a branch first.
        for run in cells.chunks(64) {
            let holds = |found: u64, &cell| found << 1 | u64::from(self.at(cell).meets(values));
            for index in super::ones(run.iter().rev().fold(0, holds)) {
                self.remove(run[index].into(), values);
            }
        }
    }

    /// A fixed cell whose value has not yet been struck from its peers.
    #[inline]
    pub(crate) fn take_fresh(&mut self) -> Option<usize> {
        self.fresh.pop().map(usize::from)
    }

    /// The bits of the units touched since the last call, or `None` if no cell changed.
    #[inline]
    pub(crate) fn take_changes(&mut self) -> Option<u64> {
        std::mem::take(&mut self.changed).then_some(std::mem::take(&mut self.touched))
    }

    /// Goes back to a copy that was taken when no rule had anything left to do.
    pub(crate) fn restore(&mut self, copy: &[Candidates]) {
        self.cells.copy_from_slice(copy);
        self.fresh.clear();
        (self.touched, self.changed, self.dead) = (0, false, false);
    }

    pub(crate) fn fixed_count(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_open()).count()
    }

    /// The fixed values, with blanks for open cells.
    pub(crate) fn to_grid(&self) -> Grid {
        Grid::new(&self.cells.iter().map(|cell| cell.value()).collect::<Vec<_>>())
    }
}
