//! The turns and reflections of a square.

use super::{Cell, Layout};

/// One of the eight turns and reflections of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip {
    pub rows: bool,
    pub columns: bool,
    pub transpose: bool,
}

impl Flip {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self { rows: n & 1 != 0, columns: n & 2 != 0, transpose: n & 4 != 0 })
    }

    pub fn apply(self, cell: usize, side: usize) -> usize {
        let mirrored = |line: usize, flip: bool| if flip { side - 1 - line } else { line };
        let (row, column) = (mirrored(cell / side, self.rows), mirrored(cell % side, self.columns));
        if self.transpose { column * side + row } else { row * side + column }
    }

    /// Whether it maps units to units. Every variant's pairs are the same under all eight.
    pub fn preserves(self, layout: &Layout) -> bool {
        let Some(square) = layout.geometry() else { return false };
        layout.unit_lists().iter().all(|unit| {
            let moved = |&cell: &Cell| self.apply(cell.into(), square.side) as Cell;
            let mut image: Box<[Cell]> = unit.iter().map(moved).collect();
            image.sort_unstable();
            layout.unit_lists().contains(&image)
        })
    }
}
