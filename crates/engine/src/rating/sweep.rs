//! Which candidate to try next.

use vector::Vector;

use super::bits::Bits;
use super::table::{Position, Table};

/// One level's way through the candidates of a position. It ends when each has survived since the
/// last removal.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a, V, const LINES: usize> {
    solution: Option<&'a [u8]>,
    /// The candidates that still need a trial since the last removal.
    untried: Bits<V, LINES>,
    /// Those of them that have not had their turn in this lap.
    waiting: Bits<V, LINES>,
    /// The flags of the choices with more than two candidates.
    wide: Bits<V, LINES>,
}

impl<'a, V: Vector, const LINES: usize> Sweep<'a, V, LINES> {
    #[inline(always)]
    pub fn new(
        table: &Table<'_, V, LINES>,
        position: &Position<V, LINES>,
        solution: Option<&'a [u8]>,
    ) -> Self {
        let none = Bits::NONE;
        let mut sweep = Self { solution, untried: none, waiting: none, wide: none };
        sweep.note_removal(table, position);
        sweep
    }

    #[inline(always)]
    pub fn note_removal(&mut self, table: &Table<'_, V, LINES>, position: &Position<V, LINES>) {
        self.untried = position.left & position.open;
        self.wide = table.wider_than_pairs(position.left);
    }

    /// `spared` has the bits of a candidate that survived, and of any that it proves to survive.
    #[inline(always)]
    pub fn note_survivors(&mut self, spared: Bits<V, LINES>) {
        self.untried = self.untried & !spared;
    }

    /// Choices with two candidates go first: there, a removal makes a single.
    #[inline(always)]
    pub fn next(&mut self, table: &Table<'_, V, LINES>) -> Option<usize> {
        loop {
            self.waiting = self.waiting & self.untried;
            if self.waiting.is_empty() {
                self.waiting = self.untried;
            }
            let all = table.occupied(self.waiting);
            let pairs = all & !self.wide;
            let next = table.first(if pairs.is_empty() { all } else { pairs }, &self.waiting)?;
            let (cell, value) = table.packing.candidates[next];
            if self.solution.is_none_or(|solution| solution[usize::from(cell)] != value + 1) {
                return Some(next);
            }
            self.note_survivors(table.bits_of(next));
        }
    }
}
