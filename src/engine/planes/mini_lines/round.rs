//! One round over the nine boxes. Each takes in what the others of its band and stack say about
//! its mini-lines, and then places its own singles.

use super::triples::Triples;
use super::{BOX_SPAN, BoxLines, MiniLines, corner, offset};
use crate::engine::planes::cells::{Cells, Effect};
use crate::engine::planes::number::{self, count, seen};
use crate::engine::planes::vector::{Vector, any, each};

/// The levels of a round. Each has the rules of those before it.
pub(super) const NAKED: u8 = 0;
pub(super) const HIDDEN: u8 = 1;
pub(super) const LOCKED: u8 = 2;
pub(super) const SUBSETS: u8 = 3;

/// What one sweep over a box leaves for the next.
pub(super) struct Scratch<V> {
    lines: BoxLines<V>,
    /// By cell and digit.
    candidates: [[V; 9]; 9],
    /// The digit has two places or more.
    is_spread: [V; 9],
}

impl<V: Vector> Scratch<V> {
    pub fn new() -> Self {
        let nine = [V::zeroed(); 9];
        Self { lines: [[nine; 3]; 2], candidates: [nine; 9], is_spread: nine }
    }
}

/// A band or a stack, from the box in hand.
struct Chute<'a, V> {
    /// By box, line and digit.
    lines: [&'a [[V; 9]; 3]; 3],
    /// Of the two other boxes.
    is_loose: [&'a [V; 9]; 2],
}

impl<'a, V: Vector> Chute<'a, V> {
    /// The band and the stack of a box.
    #[inline(always)]
    fn through(index: usize, boxes: &'a [BoxLines<V>; 9], is_loose: &'a [[V; 9]; 9]) -> [Self; 2] {
        let (band, stack) = (index / 3 * 3, index % 3);
        let [a, b] = [band + (stack + 1) % 3, band + (stack + 2) % 3];
        let [c, d] = [(index + 3) % 9, (index + 6) % 9];
        [
            Self {
                lines: [&boxes[index][0], &boxes[a][0], &boxes[b][0]],
                is_loose: [&is_loose[a], &is_loose[b]],
            },
            Self {
                lines: [&boxes[index][1], &boxes[c][1], &boxes[d][1]],
                is_loose: [&is_loose[c], &is_loose[d]],
            },
        ]
    }

    /// A digit's nine mini-lines form a 3x3 matrix, and it must take one entry in each row and each
    /// column of that. So an entry survives only if its 2x2 minor has a diagonal. This is all of
    /// locked candidates, and it turns the singles of lines into singles of boxes.
    #[inline(always)]
    fn after_locked_candidates(&self, digit: usize) -> [V; 3] {
        let [own, a, b] = self.lines;
        each!(3, |line| {
            let (next, last) = ((line + 1) % 3, (line + 2) % 3);
            own[line][digit]
                & ((a[next][digit] & b[last][digit]) | (a[last][digit] & b[next][digit]))
        })
    }

    /// Without the lines in which another box has fixed the digit.
    #[inline(always)]
    fn after_naked_singles(&self, digit: usize) -> [V; 3] {
        let ([own, a, b], [in_a, in_b]) = (self.lines, self.is_loose);
        each!(3, |line| own[line][digit]
            & (in_a[digit] | !a[line][digit])
            & (in_b[digit] | !b[line][digit]))
    }

    /// For each line: neither of the other two is down to one place at most, among these `places`
    /// by line.
    #[inline(always)]
    fn after_hidden_singles(&self, places: [V; 9], digit: usize) -> [V; 3] {
        let has_choice = each!(3, |line| self.is_elsewhere(line, digit)
            | V::majority(places[3 * line], places[3 * line + 1], places[3 * line + 2]));
        each!(3, |line| has_choice[(line + 1) % 3] & has_choice[(line + 2) % 3])
    }

    #[inline(always)]
    fn is_elsewhere(&self, line: usize, digit: usize) -> V {
        self.lines[1][line][digit] | self.lines[2][line][digit]
    }
}

impl<V: Vector> MiniLines<V> {
    /// Each box builds on those before it, so a chain of singles can cross the grid in one round.
    #[inline(always)]
    pub(super) fn round<const LEVEL: u8, const REPORTS: bool>(
        &mut self,
        cells: &mut Cells<V>,
    ) -> Effect<V> {
        let (candidates, open) = cells.classic();
        let mut effect = Effect::none();
        for index in 0..9 {
            let candidates = candidates[corner(index)..].first_chunk().expect("a box");
            let open = open[corner(index)..].first_chunk_mut().expect("a box");
            let claimed = self.narrow::<LEVEL>(index, candidates, &mut effect);
            self.place_singles::<LEVEL, REPORTS>(index, claimed, open, &mut effect);
        }
        effect
    }

    /// Works out the box's candidates, and returns the cells that are the only place of some digit.
    #[inline(always)]
    fn narrow<const LEVEL: u8>(
        &mut self,
        index: usize,
        cells: &[[V; 9]; BOX_SPAN],
        effect: &mut Effect<V>,
    ) -> [V; 9] {
        let Self { boxes, scratch, is_loose, subsets, .. } = self;
        let chutes = Chute::through(index, boxes, is_loose);
        let mut triples = [Triples::none(); 2];
        if LEVEL == SUBSETS {
            for direction in 0..2 {
                let lines = &mut scratch.lines[direction];
                for digit in 0..9 {
                    [lines[0][digit], lines[1][digit], lines[2][digit]] =
                        chutes[direction].after_locked_candidates(digit);
                }
                triples[direction] = Triples::find(lines, *subsets, effect);
            }
        }

        let mut claimed = [V::none(); 9];
        for digit in 0..9 {
            let mut lines = [[V::none(); 3]; 2];
            for (direction, chute) in chutes.iter().enumerate() {
                lines[direction] = match LEVEL {
                    NAKED | HIDDEN => chute.after_naked_singles(digit),
                    LOCKED => chute.after_locked_candidates(digit),
                    _ => triples[direction]
                        .apply(each!(3, |line| scratch.lines[direction][line][digit])),
                };
                if LEVEL == NAKED {
                    effect.dead |=
                        any!(3, |line| !(lines[direction][line] | chute.is_elsewhere(line, digit)));
                }
            }
            let [rows, columns] = lines;
            let places =
                each!(9, |cell| cells[offset(cell)][digit] & rows[cell / 3] & columns[cell % 3]);
            let seen = seen!(9, |cell| places[cell]);
            if LEVEL == NAKED {
                effect.dead |= !seen.once;
            }
            for cell in 0..9 {
                claimed[cell] |= places[cell] & !seen.twice;
                scratch.candidates[cell][digit] = places[cell];
            }
            scratch.is_spread[digit] = seen.twice;
        }
        claimed
    }

    /// Applies the singles to the box, and stores its mini-lines.
    #[inline(always)]
    fn place_singles<const LEVEL: u8, const REPORTS: bool>(
        &mut self,
        index: usize,
        claimed: [V; 9],
        open: &mut [V; BOX_SPAN],
        effect: &mut Effect<V>,
    ) {
        let has_hidden = V::all_if(LEVEL >= HIDDEN);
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
                open[offset(cell)] = digits.twice & !(claimed[cell] & has_hidden);
            }
        }
        if REPORTS && LEVEL >= HIDDEN {
            // They differ if two digits claim one cell, or a digit has no place.
            let claimants = count!(4, 9, |digit| !is_spread[digit]);
            effect.dead |= !number::equal(&claimants, &count!(4, 9, |cell| claimed[cell]));
        }

        let Scratch { candidates, is_spread, .. } = std::hint::black_box(&self.scratch);
        for digit in 0..9 {
            let is_fixed = any!(9, |cell| candidates[cell][digit] & !has_several[cell]);
            let mut places = each!(9, |cell| candidates[cell][digit]
                & !(is_fixed & has_several[cell])
                & !(is_spread[digit] & claimed[cell] & has_hidden));
            if LEVEL == HIDDEN {
                let [band, stack] = Chute::through(index, &self.boxes, &self.is_loose);
                let rows = band.after_hidden_singles(places, digit);
                let columns =
                    stack.after_hidden_singles(each!(9, |at| places[at % 3 * 3 + at / 3]), digit);
                places = each!(9, |cell| places[cell] & rows[cell / 3] & columns[cell % 3]);
            }
            let lines = &mut self.boxes[index];
            for line in 0..3 {
                let row = any!(3, |at| places[3 * line + at]);
                let column = any!(3, |at| places[3 * at + line]);
                if REPORTS {
                    effect.changed |= lines[0][line][digit] ^ row;
                    effect.changed |= lines[1][line][digit] ^ column;
                }
                (lines[0][line][digit], lines[1][line][digit]) = (row, column);
            }
            if LEVEL < LOCKED {
                let is_placed =
                    if LEVEL == NAKED { is_fixed } else { !seen!(9, |cell| places[cell]).twice };
                effect.remove(&mut self.is_loose[index][digit], is_placed);
            }
        }
        // A fixed cell that its digit still does not claim has a twin in the box.
        effect.dead |= is_unclaimed_single & !effect.changed;
    }
}
