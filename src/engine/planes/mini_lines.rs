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
//!
//! In one band, a digit's nine mini-rows form a 3x3 matrix, and the digit must take one entry in
//! each row and each column of it. So an entry survives only if its 2x2 minor has a diagonal. That,
//! and the same in each stack, is all of locked candidates. With it, the singles need only look
//! inside boxes: the singles of rows and columns turn into singles of boxes.

use super::backends::pass;
use super::cells::{Cells, Effect};
use super::number::{self, count, seen};
use super::vector::{Vector, any, each};

/// One box: by direction (mini-rows, then mini-columns), by mini-line, and by digit.
pub(super) type BoxLines<V> = [[[V; 9]; 3]; 2];

/// The cells from a box's first to its last, in reading order.
const BOX_SPAN: usize = 21;

pub(super) struct MiniLines<V> {
    /// The digit has a place in the mini-line. It may lag, but is exact at a fixpoint.
    pub boxes: [BoxLines<V>; 9],
    scratch: Scratch<V>,
}

/// What one sweep over a box leaves for the next.
struct Scratch<V> {
    lines: BoxLines<V>,
    /// By cell and digit.
    candidates: [[V; 9]; 9],
    /// The digit has two places or more.
    is_spread: [V; 9],
}

/// Which of the two rules on the three digits of a mini-line apply.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Subsets {
    pub naked: bool,
    pub hidden: bool,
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

impl<V: Vector> MiniLines<V> {
    pub fn new() -> Box<Self> {
        let (nine, lines) = ([V::zeroed(); 9], [[[V::zeroed(); 9]; 3]; 2]);
        let scratch = Scratch { lines, candidates: [nine; 9], is_spread: nine };
        Box::new(Self { boxes: [lines; 9], scratch })
    }

    #[inline(always)]
    pub fn planes(&mut self) -> &mut [V] {
        self.boxes.as_flattened_mut().as_flattened_mut().as_flattened_mut()
    }

    /// A round of singles and locked candidates that reports nothing, and so costs far less.
    pub fn quick_round(&mut self, cells: &mut Cells<V>) {
        pass!(self.visit_all::<false, false>(cells, Subsets::default()));
    }

    /// A round of all the rules. A slot that it leaves unchanged is at their fixpoint.
    pub fn full_round(&mut self, cells: &mut Cells<V>, subsets: Subsets) -> Effect<V> {
        if subsets == Subsets::default() {
            pass!(self.visit_all::<true, false>(cells, subsets))
        } else {
            pass!(self.visit_all::<true, true>(cells, subsets))
        }
    }

    /// Each box builds on those before it, so a chain of singles can cross the grid in one round.
    #[inline(always)]
    fn visit_all<const REPORTS: bool, const SUBSETS: bool>(
        &mut self,
        cells: &mut Cells<V>,
        subsets: Subsets,
    ) -> Effect<V> {
        let (candidates, open) = cells.classic();
        let mut effect = Effect::none();
        for index in 0..9 {
            let candidates = candidates[corner(index)..].first_chunk().expect("a box");
            let open = open[corner(index)..].first_chunk_mut().expect("a box");
            let claimed = self.narrow::<SUBSETS>(index, candidates, subsets, &mut effect);
            self.place_singles::<REPORTS>(index, claimed, open, &mut effect);
        }
        effect
    }

    /// Works out the box's candidates after the locked rules, and returns the cells that are the
    /// only place of some digit.
    #[inline(always)]
    fn narrow<const SUBSETS: bool>(
        &mut self,
        index: usize,
        cells: &[[V; 9]; BOX_SPAN],
        subsets: Subsets,
        effect: &mut Effect<V>,
    ) -> [V; 9] {
        let Self { boxes, scratch } = self;
        let (band, stack) = (index / 3 * 3, index % 3);
        let own = &boxes[index];
        let chutes = [
            [&own[0], &boxes[band + (stack + 1) % 3][0], &boxes[band + (stack + 2) % 3][0]],
            [&own[1], &boxes[(index + 3) % 9][1], &boxes[(index + 6) % 9][1]],
        ];
        let mut triples = [Triples { is_full: [V::none(); 3], is_taken: [V::none(); 3] }; 2];
        if SUBSETS {
            for direction in 0..2 {
                let lines = &mut scratch.lines[direction];
                for digit in 0..9 {
                    [lines[0][digit], lines[1][digit], lines[2][digit]] =
                        after_locked_candidates(chutes[direction], digit);
                }
                triples[direction] = Triples::find(lines, subsets, effect);
            }
        }

        let mut claimed = [V::none(); 9];
        for digit in 0..9 {
            let mut lines = [[V::none(); 3]; 2];
            for direction in 0..2 {
                lines[direction] = if SUBSETS {
                    triples[direction].apply(each!(3, |line| scratch.lines[direction][line][digit]))
                } else {
                    after_locked_candidates(chutes[direction], digit)
                };
            }
            let [rows, columns] = lines;
            let places =
                each!(9, |cell| cells[offset(cell)][digit] & rows[cell / 3] & columns[cell % 3]);
            let is_spread = seen!(9, |cell| places[cell]).twice;
            for cell in 0..9 {
                claimed[cell] |= places[cell] & !is_spread;
                scratch.candidates[cell][digit] = places[cell];
            }
            scratch.is_spread[digit] = is_spread;
        }
        claimed
    }

    /// Applies naked and hidden singles to the box, and stores its mini-lines.
    #[inline(always)]
    fn place_singles<const REPORTS: bool>(
        &mut self,
        index: usize,
        claimed: [V; 9],
        open: &mut [V; BOX_SPAN],
        effect: &mut Effect<V>,
    ) {
        // Hidden from the optimiser, which would else keep all 81 planes in registers and spill.
        let Scratch { candidates, is_spread, .. } = std::hint::black_box(&self.scratch);
        let mut has_several = [V::none(); 9];
        let mut is_unclaimed_single = V::none();
        for cell in 0..9 {
            let digits = seen!(9, |digit| candidates[cell][digit]);
            has_several[cell] = digits.twice;
            if REPORTS {
                effect.dead |= !digits.once;
                is_unclaimed_single |= !(digits.twice | claimed[cell]);
                open[offset(cell)] = digits.twice & !claimed[cell];
            }
        }
        if REPORTS {
            // They differ if two digits claim one cell, or a digit has no place.
            let claimants = count!(4, 9, |digit| !is_spread[digit]);
            effect.dead |= !number::equal(&claimants, &count!(4, 9, |cell| claimed[cell]));
        }

        let Scratch { candidates, is_spread, .. } = std::hint::black_box(&self.scratch);
        let lines = &mut self.boxes[index];
        for digit in 0..9 {
            let is_fixed = any!(9, |cell| candidates[cell][digit] & !has_several[cell]);
            let places = each!(9, |cell| candidates[cell][digit]
                & !(is_fixed & has_several[cell])
                & !(is_spread[digit] & claimed[cell]));
            for line in 0..3 {
                let row = any!(3, |at| places[3 * line + at]);
                let column = any!(3, |at| places[3 * at + line]);
                if REPORTS {
                    effect.changed |= lines[0][line][digit] ^ row;
                    effect.changed |= lines[1][line][digit] ^ column;
                }
                (lines[0][line][digit], lines[1][line][digit]) = (row, column);
            }
        }
        // A fixed cell that its digit still does not claim has a twin in the box.
        effect.dead |= is_unclaimed_single & !effect.changed;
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

    /// The reverse, for when other rules have made the cells exact.
    pub fn read_cells(&mut self, cells: &mut Cells<V>) {
        pass!({
            let (candidates, _) = cells.classic();
            for (index, [rows, columns]) in self.boxes.iter_mut().enumerate() {
                let cells = &candidates[corner(index)..][..BOX_SPAN];
                for digit in 0..9 {
                    for line in 0..3 {
                        rows[line][digit] = any!(3, |at| cells[9 * line + at][digit]);
                        columns[line][digit] = any!(3, |at| cells[9 * at + line][digit]);
                    }
                }
            }
        });
    }
}

/// The mini-row and the mini-column through a cell, as indices among all 54.
#[inline(always)]
pub(super) const fn lines_through(cell: usize) -> [usize; 2] {
    let (row, column) = (cell / 9, cell % 9);
    let first = 6 * (row / 3 * 3 + column / 3);
    [first + row % 3, first + 3 + column % 3]
}

/// A digit's mini-lines in the first box of a chute, without those whose minor has no diagonal.
#[inline(always)]
fn after_locked_candidates<V: Vector>([own, a, b]: [&[[V; 9]; 3]; 3], digit: usize) -> [V; 3] {
    each!(3, |line| {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        own[line][digit] & ((a[next][digit] & b[last][digit]) | (a[last][digit] & b[next][digit]))
    })
}

/// The locked subsets among three parallel mini-lines of a box, each of which holds three digits.
#[derive(Clone, Copy)]
struct Triples<V> {
    /// Only three digits can go there.
    is_full: [V; 3],
    /// Three digits can go nowhere else.
    is_taken: [V; 3],
}

impl<V: Vector> Triples<V> {
    #[inline(always)]
    fn find(lines: &[[V; 9]; 3], subsets: Subsets, effect: &mut Effect<V>) -> Self {
        let (naked, hidden) = (V::all_if(subsets.naked), V::all_if(subsets.hidden));
        let mut triples = Self { is_full: [naked; 3], is_taken: [hidden; 3] };
        for line in 0..3 {
            let (next, last) = (&lines[(line + 1) % 3], &lines[(line + 2) % 3]);
            let can = count!(4, 9, |digit| lines[line][digit]);
            let must = count!(4, 9, |digit| !(next[digit] | last[digit]));
            triples.is_full[line] &= !number::is_above(&can, 3);
            triples.is_taken[line] &= must[0] & must[1];
            effect.dead |= triples.is_full[line] & !(can[0] & can[1]);
            effect.dead |= hidden & number::is_above(&must, 3);
        }
        triples
    }

    /// Narrows one digit's mini-lines. Locked candidates then see to the rest of each line.
    #[inline(always)]
    fn apply(&self, lines: [V; 3]) -> [V; 3] {
        let is_held = any!(3, |line| lines[line] & self.is_full[line]);
        let is_free = V::majority(lines[0], lines[1], lines[2]);
        each!(3, |line| lines[line]
            & !(is_held & !self.is_full[line])
            & !(is_free & self.is_taken[line]))
    }
}
