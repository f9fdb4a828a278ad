//! The state that the general engine's rules work on.

use std::hint::select_unpredictable;

use super::{Candidates, Cell, Grid, Layout, Puzzle};

/// The candidates of every cell, in the middle of a search.
///
/// A cell with one candidate is *fixed*, and one with more is *open*. The position notes what
/// changes, so that rules need not look again at what did not.
#[derive(Debug)]
pub struct Position<'a> {
    layout: &'a Layout,
    cells: &'a mut [Candidates],
    /// The cells that became fixed since the last guess, in order.
    trail: &'a mut Vec<Cell>,
    /// How many of those have had their value struck from their peers.
    struck: usize,
    /// How many cells were fixed before those.
    fixed_earlier: usize,
    /// The [`Layout::unit_bits`] of the cells changed since `take_changes`.
    touched: u64,
    changed: bool,
    dead: bool,
}

impl<'a> Position<'a> {
    /// The starting position of `puzzle`, held in buffers that the caller reuses.
    ///
    /// `narrow` may first remove candidates. It returns whether it has struck the value of every
    /// fixed cell from its peers.
    pub fn start(
        puzzle: &'a Puzzle,
        cells: &'a mut Vec<Candidates>,
        trail: &'a mut Vec<Cell>,
        narrow: impl FnOnce(&mut [Candidates]) -> bool,
    ) -> Self {
        let (layout, clues) = (puzzle.layout(), puzzle.clues().values());
        let all = layout.all_values();
        cells.clear();
        cells.extend(
            clues.iter().map(|&clue| select_unpredictable(clue == 0, all, Candidates::only(clue))),
        );
        puzzle.for_each_mark(|cell, lacks| cells[cell] = cells[cell] - lacks);
        let is_struck = narrow(cells);

        trail.clear();
        trail.extend(0..cells.len() as Cell);
        keep_cells(trail, |cell| !cells[cell].is_open());
        Self {
            layout,
            struck: if is_struck { trail.len() } else { 0 },
            fixed_earlier: 0,
            touched: u64::MAX,
            changed: true,
            dead: cells.contains(&Candidates::NONE),
            cells,
            trail,
        }
    }

    /// A position in which no fixed cell has its value left in a peer. It keeps no count of those.
    #[inline]
    pub fn at_fixpoint(
        layout: &'a Layout,
        cells: &'a mut [Candidates],
        trail: &'a mut Vec<Cell>,
    ) -> Self {
        trail.clear();
        let (struck, fixed_earlier, touched, changed, dead) = Default::default();
        Self { layout, cells, trail, struck, fixed_earlier, touched, changed, dead }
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
    #[inline]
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
                self.trail.push(cell as Cell);
            }
        }
    }

    /// Declares that the position has no solution.
    #[inline]
    pub fn mark_dead(&mut self) {
        self.dead = true;
    }

    #[inline]
    pub fn is_dead(&self) -> bool {
        self.dead
    }

    #[inline]
    pub fn cells(&self) -> &[Candidates] {
        self.cells
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Candidates {
        self.cells[usize::from(cell)]
    }

    /// The values that any of `cells` may take.
    #[inline]
    pub fn held_by(&self, cells: &[Cell]) -> Candidates {
        cells.iter().fold(Candidates::NONE, |held, &cell| held | self.at(cell))
    }

    /// Takes `values` out of each of `cells`.
    #[inline(always)]
    pub fn strike(&mut self, cells: &[Cell], values: Candidates) {
        // Which cells hold the values is unpredictable, so list them without a branch first.
        let mut holders = [0; 64];
        for run in cells.chunks(holders.len()) {
            let mut count = 0;
            for &cell in run {
                holders[count % 64] = cell;
                count += usize::from(self.at(cell).meets(values));
            }
            holders[..count].iter().for_each(|&cell| self.remove(cell.into(), values));
        }
    }

    /// A fixed cell whose value has not yet been struck from its peers.
    #[inline]
    pub fn take_fresh(&mut self) -> Option<usize> {
        let cell = self.trail.get(self.struck)?;
        self.struck += 1;
        Some(usize::from(*cell))
    }

    /// The cells that became fixed since the last guess.
    #[inline]
    pub fn newly_fixed(&self) -> &[Cell] {
        self.trail
    }

    /// The bits of the units touched since the last call, or `None` if no cell changed.
    #[inline]
    pub fn take_changes(&mut self) -> Option<u64> {
        std::mem::take(&mut self.changed).then_some(std::mem::take(&mut self.touched))
    }

    /// Marks a guess, made when no rule has anything left to do.
    #[inline]
    pub fn begin_guess(&mut self) {
        (self.fixed_earlier, self.struck) = (self.fixed_count(), 0);
        self.trail.clear();
    }

    /// Goes back to a copy that was taken at a guess, with `fixed` cells fixed.
    #[inline]
    pub fn restore(&mut self, copy: &[Candidates], fixed: usize) {
        self.cells.copy_from_slice(copy);
        self.trail.clear();
        (self.fixed_earlier, self.struck) = (fixed, 0);
        (self.touched, self.changed, self.dead) = (0, false, false);
    }

    /// Only meaningful in a position that is not dead.
    #[inline]
    pub fn fixed_count(&self) -> usize {
        self.fixed_earlier + self.trail.len()
    }

    /// The fixed values, with blanks for open cells.
    pub fn to_grid(&self) -> Grid {
        Grid::new(&self.cells.iter().map(|cell| cell.value()).collect::<Vec<_>>())
    }
}

/// `Vec::retain`, without a branch to mispredict.
#[inline(always)]
pub fn keep_cells(cells: &mut Vec<Cell>, mut is_kept: impl FnMut(usize) -> bool) {
    let (list, mut kept) = (&mut cells[..], 0);
    for index in 0..list.len() {
        let cell = list[index];
        list[kept] = cell;
        kept += usize::from(is_kept(cell.into()));
    }
    cells.truncate(kept);
}
