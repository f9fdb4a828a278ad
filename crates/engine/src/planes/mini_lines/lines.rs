//! The planes of the mini-lines, and how they relate to those of the cells.

use std::ops::Range;

use model::BuiltInRule::*;
use model::RuleSet;
use vector::{Vector, each, pass};

use super::subsets::Subsets;
use crate::planes::cells::Cells;
use crate::planes::number::seen;

/// The levels of a round. Each has the rules of those before it.
pub(super) const NAKED: u8 = 0;
pub(super) const HIDDEN: u8 = 1;
pub(super) const LOCKED: u8 = 2;
pub(super) const SUBSETS: u8 = 3;

/// What one sweep over a box leaves for the next.
pub(super) struct Scratch<V, const B: usize, const N: usize> {
    pub lines: BoxLines<V, B, N>,
    /// By cell and digit.
    pub candidates: [[V; N]; N],
    /// The digit has two places or more.
    pub has_several_places: [V; N],
    /// The cell has two candidates or more.
    pub has_several_digits: [V; N],
    /// The cell is the only place of some digit.
    pub is_claimed: [V; N],
}

impl<V: Vector, const B: usize, const N: usize> Scratch<V, B, N> {
    pub fn new() -> Self {
        let row = [V::zeroed(); N];
        Self {
            lines: [[row; B]; 2],
            candidates: [row; N],
            has_several_places: row,
            has_several_digits: row,
            is_claimed: row,
        }
    }
}

/// One box: by direction (mini-rows, then mini-columns), by mini-line, and by digit.
pub(in crate::planes) type BoxLines<V, const B: usize, const N: usize> = [[[V; N]; B]; 2];

pub(in crate::planes) type ClassicLines<V> = MiniLines<V, 3, 9>;

pub(in crate::planes) struct MiniLines<V, const B: usize, const N: usize> {
    /// The digit has a place in the mini-line. It may lag, but is exact at a fixpoint.
    pub boxes: Vec<BoxLines<V, B, N>>,
    pub(super) scratch: Scratch<V, B, N>,
    /// By box: no cell is fixed to the digit. Locked candidates do not need to know.
    pub(super) is_loose: Vec<[V; N]>,
    /// How far up the rules go.
    pub(super) level: u8,
    pub(super) subsets: Subsets,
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
    pub(super) const fn offset(cell: usize) -> usize {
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

    /// Brings the cells' own planes up to date in `slots`, after a full round.
    pub fn write_cells(&self, cells: &mut Cells<V>, slots: V) {
        pass!({
            let (candidates, open) = cells.square::<N>();
            for (index, [rows, columns]) in self.boxes.iter().enumerate() {
                let (candidates, open) =
                    (&mut candidates[Self::span(index)], &open[Self::span(index)]);
                let is_fixed = each!(N, |cell| slots & !open[Self::offset(cell)]);
                for digit in 0..N {
                    let rows = each!(B, |line| rows[line][digit]);
                    let columns = each!(B, |line| columns[line][digit]);
                    let has_several_places = cross_more_than_once(rows, columns);
                    let rows = each!(B, |line| rows[line] | !slots);
                    let columns = each!(B, |line| columns[line] | !slots);
                    for cell in 0..N {
                        let candidate = &mut candidates[Self::offset(cell)][digit];
                        *candidate = (*candidate & rows[cell / B] & columns[cell % B])
                            .without_common(has_several_places, is_fixed[cell]);
                    }
                }
            }
        });
    }

    /// Passes `each` every cell, and whether a solved slot has each digit there.
    #[inline(always)]
    pub fn for_each_solved(&self, mut each: impl FnMut(usize, &[V])) {
        for (index, [rows, columns]) in self.boxes[..N].iter().enumerate() {
            let first = Self::span(index).start;
            for row in 0..B {
                let in_row = each!(N, |digit| rows[row][digit]);
                for column in 0..B {
                    let digits = each!(N, |digit| in_row[digit] & columns[column][digit]);
                    each(first + N * row + column, &digits);
                }
            }
        }
    }
}

/// Whether a digit with these mini-lines of a box has several places, as far as they can tell.
#[inline(always)]
pub(super) fn cross_more_than_once<V: Vector, const B: usize>(rows: [V; B], columns: [V; B]) -> V {
    seen!(B, |line| rows[line]).twice | seen!(B, |line| columns[line]).twice
}
