//! The one special case: singles and the three locked rules on plain 9x9 and 16x16, a box at a time.
//!
//! A *mini-line* is where a row or a column crosses a box. These rules only ever take a digit out
//! of a whole mini-line, or out of a cell that another digit claims. So they keep a plane for each
//! digit of each mini-line, and only read the cells' planes. A digit is a candidate in a cell if
//!
//! ```text
//!               columns[0]  [1]  [2]
//!     rows[0]        .       .    .       the cell's own plane has it,
//!     rows[1]        .       x    .       its mini-row and its mini-column have it,
//!     rows[2]        .       .    .       and no other digit has its only place there.
//! ```
//!
//! Boxes are `B` cells wide, and there are `N` digits, which is `B * B`.

mod round;
mod subsets;

use std::ops::Range;

use self::round::{HIDDEN, LOCKED, NAKED, SUBSETS, Scratch};
use self::subsets::Subsets;
use super::backends::pass;
use super::cells::{Cells, Effect};
use super::number::seen;
use super::vector::{Vector, each};
use crate::model::BuiltInRule::*;
use crate::model::RuleSet;

/// One box: by direction (mini-rows, then mini-columns), by mini-line, and by digit.
pub(super) type BoxLines<V, const B: usize, const N: usize> = [[[V; N]; B]; 2];

pub(super) type ClassicLines<V> = MiniLines<V, 3, 9>;

pub(super) struct MiniLines<V, const B: usize, const N: usize> {
    /// The digit has a place in the mini-line. It may lag, but is exact at a fixpoint.
    pub boxes: Vec<BoxLines<V, B, N>>,
    scratch: Scratch<V, B, N>,
    /// By box: no cell is fixed to the digit. Locked candidates do not need to know.
    is_loose: Vec<[V; N]>,
    /// How far up the rules go.
    level: u8,
    subsets: Subsets,
}

impl<V: Vector, const B: usize, const N: usize> MiniLines<V, B, N> {
    pub fn new(rules: RuleSet) -> Box<Self> {
        // Locked subsets are among the others, and far cheaper to find.
        let subsets = Subsets {
            naked: rules.has(LockedSubsets) || rules.has(NakedSubsets),
            hidden: rules.has(LockedHiddenSubsets) || rules.has(HiddenSubsets),
        };
        let level = match (rules.has(HiddenSingles), rules.has(LockedCandidates)) {
            (false, _) => NAKED,
            (true, false) => HIDDEN,
            _ if subsets == Subsets::default() => LOCKED,
            _ => SUBSETS,
        };
        let (boxes, is_loose) = (vec![[[[V::zeroed(); N]; B]; 2]; N], vec![[V::zeroed(); N]; N]);
        Box::new(Self { boxes, scratch: Scratch::new(), is_loose, level, subsets })
    }

    /// The cells from a box's first to its last, in reading order.
    #[inline(always)]
    pub fn span(index: usize) -> Range<usize> {
        let first = index % N / B * B * N + index % B * B;
        first..first + Self::offset(N - 1) + 1
    }

    /// How far one of a box's cells is from its first.
    #[inline(always)]
    const fn offset(cell: usize) -> usize {
        N * (cell / B) + cell % B
    }

    /// The mini-row and the mini-column through a cell, as indices among all mini-lines.
    #[inline(always)]
    pub const fn lines_through(cell: usize) -> [usize; 2] {
        let (row, column) = (cell / N, cell % N);
        let first = 2 * B * (row / B * B + column / B);
        [first + row % B, first + B + column % B]
    }

    /// Whether its rounds apply the locked rules of its rule set.
    pub fn has_locked_rules(&self) -> bool {
        self.level >= LOCKED
    }

    #[inline(always)]
    pub fn planes(&mut self) -> &mut [V] {
        self.boxes.as_flattened_mut().as_flattened_mut().as_flattened_mut()
    }

    /// Forgets what it worked out in `slots`.
    pub fn reset(&mut self, slots: V) {
        pass!({
            for plane in self.planes() {
                *plane |= slots;
            }
            if !self.has_locked_rules() {
                for plane in self.is_loose.as_flattened_mut() {
                    *plane |= slots;
                }
            }
        });
    }

    /// A round without the subsets that reports nothing, and so costs far less.
    pub fn quick_round(&mut self, cells: &mut Cells<V>) {
        match self.level {
            NAKED => pass!(self.round::<NAKED, false>(cells)),
            HIDDEN => pass!(self.round::<HIDDEN, false>(cells)),
            _ => pass!(self.round::<LOCKED, false>(cells)),
        };
    }

    /// A round of all the rules. A slot that it leaves unchanged is at their fixpoint.
    pub fn full_round(&mut self, cells: &mut Cells<V>) -> Effect<V> {
        match self.level {
            NAKED => pass!(self.round::<NAKED, true>(cells)),
            HIDDEN => pass!(self.round::<HIDDEN, true>(cells)),
            LOCKED => pass!(self.round::<LOCKED, true>(cells)),
            _ => pass!(self.round::<SUBSETS, true>(cells)),
        }
    }

    /// Brings the cells' own planes up to date in `slots`, after a full round.
    pub fn write_cells(&self, cells: &mut Cells<V>, slots: V) {
        pass!({
            let (candidates, open) = cells.square::<N>();
            for (index, [rows, columns]) in self.boxes.iter().enumerate() {
                let (candidates, open) =
                    (&mut candidates[Self::span(index)], &open[Self::span(index)]);
                let open = each!(N, |cell| open[Self::offset(cell)]);
                for digit in 0..N {
                    let is_spread = seen!(B, |line| rows[line][digit]).twice
                        | seen!(B, |line| columns[line][digit]).twice;
                    let rows = each!(B, |line| rows[line][digit] | !slots);
                    let columns = each!(B, |line| columns[line][digit] | !slots);
                    for cell in 0..N {
                        let is_claimed = is_spread & slots & !open[cell];
                        candidates[Self::offset(cell)][digit] &=
                            rows[cell / B] & columns[cell % B] & !is_claimed;
                    }
                }
            }
        });
    }

    /// Whether a solved slot has each digit in `cell`.
    #[inline(always)]
    pub fn read_solved(&self, cell: usize, digits: &mut [V]) {
        let (lines, [row, column]) =
            (self.boxes.as_flattened().as_flattened(), Self::lines_through(cell));
        for digit in 0..N {
            digits[digit] = lines[row][digit] & lines[column][digit];
        }
    }
}
