//! One round over the boxes. Each takes in what the others of its band and stack say about its
//! mini-lines, and then places its own singles.

use vector::{Vector, any, any_other, each, pass};

use super::lines::{BoxLines, HIDDEN, LOCKED, MiniLines, NAKED, SUBSETS, Scratch};
use super::subsets::Locks;
use crate::planes::cells::{Cells, Effect, VALUE_COUNT_BITS};
use crate::planes::number;
use crate::planes::number::{count, seen};

/// A band or a stack, from the box in hand.
struct Chute<'a, V, const B: usize, const N: usize> {
    /// By box, line and digit.
    lines: [&'a [[V; N]; B]; B],
    is_loose: [&'a [V; N]; B],
}

impl<'a, V: Vector, const B: usize, const N: usize> Chute<'a, V, B, N> {
    /// The band and the stack of a box.
    #[inline(always)]
    fn through(index: usize, boxes: &'a [BoxLines<V, B, N>], is_loose: &'a [[V; N]]) -> [Self; 2] {
        let own = |direction| Self {
            lines: [&boxes[index][direction]; B],
            is_loose: [&is_loose[index]; B],
        };
        let mut chutes = [own(0), own(1)];
        for step in 1..B {
            let others = [index / B * B + (index + step) % B, (index + step * B) % N];
            for (direction, other) in others.into_iter().enumerate() {
                chutes[direction].lines[step] = &boxes[other][direction];
                chutes[direction].is_loose[step] = &is_loose[other];
            }
        }
        chutes
    }

    /// Without the lines in which another box has fixed the digit.
    #[inline(always)]
    fn after_naked_singles(&self, digit: usize) -> [V; B] {
        each!(B, |line| self.lines[0][line][digit]
            & !any_other!(B, 0, |other| self.lines[other][line][digit]
                & !self.is_loose[other][digit]))
    }

    /// For each line: no other is down to one place at most, among these `places` by line.
    #[inline(always)]
    fn after_hidden_singles(&self, places: [V; N], digit: usize) -> [V; B] {
        let has_choice = each!(B, |line| self.is_elsewhere(line, digit)
            | seen!(B, |at| places[B * line + at]).twice);
        each!(B, |line| !any_other!(B, line, |other| !has_choice[other]))
    }

    /// This also turns the singles of lines into singles of boxes.
    #[inline(always)]
    fn after_locked_candidates(&self, digit: usize) -> [V; B] {
        let lines = |index: usize, line: usize| self.lines[index % B][line % B][digit];
        if B == 3 {
            // The digit takes one entry in each row and each column of a 3x3 matrix. So an entry
            // survives only if its 2x2 minor has a diagonal.
            return each!(B, |line| lines(0, line)
                & ((lines(1, line + 1) & lines(2, line + 2))
                    | (lines(1, line + 2) & lines(2, line + 1))));
        }
        let has_choice = each!(B, |index| seen!(B, |line| lines(index, line)).twice);
        let is_claimed = each!(B, |line| !self.is_elsewhere(line, digit));
        each!(B, |line| lines(0, line)
            & !any_other!(B, 0, |index| lines(index, line) & !has_choice[index])
            & !any_other!(B, line, |other| is_claimed[other]))
    }

    #[inline(always)]
    fn is_elsewhere(&self, line: usize, digit: usize) -> V {
        any_other!(B, 0, |index| self.lines[index][line][digit])
    }
}

impl<V: Vector, const B: usize, const N: usize> MiniLines<V, B, N> {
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

    /// Each box builds on those before it, so a chain of singles can cross the grid in one round.
    #[inline(always)]
    fn round<const LEVEL: u8, const REPORTS: bool>(&mut self, cells: &mut Cells<V>) -> Effect<V> {
        let (candidates, open) = cells.square::<N>();
        let mut effect = Effect::none();
        for index in 0..N {
            let claimed = self.narrow::<LEVEL>(index, &candidates[Self::span(index)], &mut effect);
            self.place_singles::<LEVEL, REPORTS>(
                index,
                claimed,
                &mut open[Self::span(index)],
                &mut effect,
            );
        }
        effect
    }

    /// Works out the box's candidates, and returns the cells that are the only place of some digit.
    #[inline(always)]
    fn narrow<const LEVEL: u8>(
        &mut self,
        index: usize,
        cells: &[[V; N]],
        effect: &mut Effect<V>,
    ) -> [V; N] {
        let Self { boxes, scratch, is_loose, subsets, .. } = self;
        let chutes = Chute::through(index, &boxes[..N], &is_loose[..N]);
        let mut locks = [Locks::<V, B>::none(); 2];
        if LEVEL == SUBSETS {
            for direction in 0..2 {
                let lines = &mut scratch.lines[direction];
                for digit in 0..N {
                    let left = chutes[direction].after_locked_candidates(digit);
                    for line in 0..B {
                        lines[line][digit] = left[line];
                    }
                }
                locks[direction] = Locks::find(lines, *subsets, effect);
            }
        }

        let mut claimed = [V::none(); N];
        for digit in 0..N {
            let mut lines = [[V::none(); B]; 2];
            for (direction, chute) in chutes.iter().enumerate() {
                lines[direction] = match LEVEL {
                    NAKED | HIDDEN => chute.after_naked_singles(digit),
                    LOCKED => chute.after_locked_candidates(digit),
                    _ => locks[direction]
                        .apply(each!(B, |line| scratch.lines[direction][line][digit])),
                };
                if LEVEL == NAKED {
                    effect.dead |=
                        any!(B, |line| !(lines[direction][line] | chute.is_elsewhere(line, digit)));
                }
            }
            let [rows, columns] = lines;
            let places = each!(N, |cell| cells[Self::offset(cell)][digit]
                & rows[cell / B]
                & columns[cell % B]);
            let seen = seen!(N, |cell| places[cell]);
            if LEVEL == NAKED {
                effect.dead |= !seen.once;
            }
            for cell in 0..N {
                claimed[cell] |= places[cell] & !seen.twice;
                scratch.candidates[cell][digit] = places[cell];
            }
            scratch.has_several_places[digit] = seen.twice;
        }
        claimed
    }

    /// Applies the singles to the box, and stores its mini-lines.
    #[inline(always)]
    fn place_singles<const LEVEL: u8, const REPORTS: bool>(
        &mut self,
        index: usize,
        claimed: [V; N],
        open: &mut [V],
        effect: &mut Effect<V>,
    ) {
        let has_hidden = V::all_if(LEVEL >= HIDDEN);
        // Hidden from the optimiser, which would else keep all its planes in registers and spill.
        let Scratch { candidates, has_several_places, .. } = std::hint::black_box(&self.scratch);
        let mut has_several = [V::none(); N];
        let mut is_unclaimed_single = V::none();
        for cell in 0..N {
            let digits = seen!(N, |digit| candidates[cell][digit]);
            has_several[cell] = digits.twice;
            if REPORTS {
                effect.dead |= !digits.once;
                is_unclaimed_single |= !(digits.twice | claimed[cell]);
                open[Self::offset(cell)] = digits.twice & !(claimed[cell] & has_hidden);
            }
        }
        if REPORTS && LEVEL >= HIDDEN {
            // They differ if two digits claim one cell, or a digit has no place.
            let claimants = count!(VALUE_COUNT_BITS, N, |digit| !has_several_places[digit]);
            effect.dead |=
                !number::equal(&claimants, &count!(VALUE_COUNT_BITS, N, |cell| claimed[cell]));
        }

        let Scratch { candidates, has_several_places, .. } = std::hint::black_box(&self.scratch);
        for digit in 0..N {
            let is_fixed = any!(N, |cell| candidates[cell][digit] & !has_several[cell]);
            let mut places = each!(N, |cell| candidates[cell][digit]
                & !(is_fixed & has_several[cell])
                & !(has_several_places[digit] & claimed[cell] & has_hidden));
            if LEVEL == HIDDEN {
                let [band, stack] = Chute::through(index, &self.boxes[..N], &self.is_loose[..N]);
                let rows = band.after_hidden_singles(places, digit);
                let columns =
                    stack.after_hidden_singles(each!(N, |at| places[at % B * B + at / B]), digit);
                places = each!(N, |cell| places[cell] & rows[cell / B] & columns[cell % B]);
            }
            let lines = &mut self.boxes[index];
            for line in 0..B {
                let row = any!(B, |at| places[B * line + at]);
                let column = any!(B, |at| places[B * at + line]);
                if REPORTS {
                    effect.changed |= lines[0][line][digit] ^ row;
                    effect.changed |= lines[1][line][digit] ^ column;
                }
                (lines[0][line][digit], lines[1][line][digit]) = (row, column);
            }
            if LEVEL < LOCKED {
                let is_placed =
                    if LEVEL == NAKED { is_fixed } else { !seen!(N, |cell| places[cell]).twice };
                effect.remove(&mut self.is_loose[index][digit], is_placed);
            }
        }
        // A fixed cell that its digit still does not claim has a twin in the box.
        effect.dead |= is_unclaimed_single & !effect.changed;
    }
}
