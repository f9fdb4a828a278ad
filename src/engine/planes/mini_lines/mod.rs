//! The one special case: singles and the three locked rules on classic 9x9, a box at a time.
//!
//! A *mini-line* is where a row or a column crosses a box. These rules only ever take a digit out
//! of a whole mini-line, or out of a cell that another digit claims. So they keep six planes for
//! each digit of a box, and only read the cells' planes. A digit is a candidate in a cell if
//!
//! ```text
//!               columns[0]  [1]  [2]
//!     rows[0]        .       .    .       the cell's own plane has it,
//!     rows[1]        .       x    .       its mini-row and its mini-column have it,
//!     rows[2]        .       .    .       and no other digit has its only place there.
//! ```

mod round;
mod triples;

use self::round::{HIDDEN, LOCKED, NAKED, SUBSETS, Scratch};
use self::triples::Subsets;
use super::backends::pass;
use super::cells::{Cells, Effect};
use super::vector::{Vector, each};
use crate::model::BuiltInRule::*;
use crate::model::RuleSet;

/// One box: by direction (mini-rows, then mini-columns), by mini-line, and by digit.
pub(super) type BoxLines<V> = [[[V; 9]; 3]; 2];

/// The cells from a box's first to its last, in reading order.
pub(super) const BOX_SPAN: usize = 21;

pub(super) struct MiniLines<V> {
    /// The digit has a place in the mini-line. It may lag, but is exact at a fixpoint.
    pub boxes: [BoxLines<V>; 9],
    scratch: Scratch<V>,
    /// By box: no cell is fixed to the digit. Locked candidates do not need to know.
    is_loose: [[V; 9]; 9],
    /// How far up the rules go.
    level: u8,
    subsets: Subsets,
}

/// The first cell of a box.
#[inline(always)]
pub(super) const fn corner(index: usize) -> usize {
    27 * (index / 3) + 3 * (index % 3)
}

/// How far one of a box's nine cells is from its first.
#[inline(always)]
pub(super) const fn offset(cell: usize) -> usize {
    9 * (cell / 3) + cell % 3
}

/// The mini-row and the mini-column through a cell, as indices among all 54.
#[inline(always)]
pub(super) const fn lines_through(cell: usize) -> [usize; 2] {
    let (row, column) = (cell / 9, cell % 9);
    let first = 6 * (row / 3 * 3 + column / 3);
    [first + row % 3, first + 3 + column % 3]
}

impl<V: Vector> MiniLines<V> {
    pub fn new(rules: RuleSet) -> Box<Self> {
        // Locked triples are among the subsets, and far cheaper to find.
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
        let (boxes, is_loose) = ([[[[V::zeroed(); 9]; 3]; 2]; 9], [[V::zeroed(); 9]; 9]);
        Box::new(Self { boxes, scratch: Scratch::new(), is_loose, level, subsets })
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
            let (candidates, open) = cells.classic();
            for (index, [rows, columns]) in self.boxes.iter().enumerate() {
                let candidates = &mut candidates[corner(index)..][..BOX_SPAN];
                let open = each!(9, |cell| open[corner(index) + offset(cell)]);
                for digit in 0..9 {
                    let rows = each!(3, |line| rows[line][digit]);
                    let columns = each!(3, |line| columns[line][digit]);
                    let is_spread = V::majority(rows[0], rows[1], rows[2])
                        | V::majority(columns[0], columns[1], columns[2]);
                    let rows = each!(3, |line| rows[line] | !slots);
                    let columns = each!(3, |line| columns[line] | !slots);
                    for cell in 0..9 {
                        let is_claimed = is_spread & slots & !open[cell];
                        candidates[offset(cell)][digit] &=
                            rows[cell / 3] & columns[cell % 3] & !is_claimed;
                    }
                }
            }
        });
    }
}
