//! Grids of one size, end to end.

/// A byte for each cell. Its buffer never shrinks, so that a reused one need not be cleared.
#[derive(Clone, Debug, Default)]
pub struct GridList {
    cells: usize,
    values: Vec<u8>,
}

impl GridList {
    pub const fn new() -> Self {
        Self { cells: 0, values: Vec::new() }
    }

    #[inline]
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// Makes room for `rows` grids of `cells` cells. New ones may hold anything.
    #[inline]
    pub fn reserve(&mut self, rows: usize, cells: usize) {
        self.cells = cells;
        if self.values.len() < rows * cells {
            self.values.resize(rows * cells, 0);
        }
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> &[u8] {
        &self.values[row * self.cells..][..self.cells]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, row: usize) -> &mut [u8] {
        &mut self.values[row * self.cells..][..self.cells]
    }

    /// All the grids, and whatever is left over after them.
    #[inline(always)]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// All the room from `row` on.
    #[inline]
    pub fn tail_mut(&mut self, row: usize) -> &mut [u8] {
        &mut self.values[row * self.cells..]
    }
}
