//! One round over the boxes. Each takes in what the others of its band and stack say about its
//! mini-lines, and then places its own singles.
//!
//! That is three sweeps over the box: by digit, by cell, and by digit again. Each fits the registers,
//! and leaves its results in the scratch planes.

use std::hint::black_box;

use vector::{Vector, any, each, pass};

use super::chute::Chute;
use super::lines::{HIDDEN, LOCKED, MiniLines, NAKED, SUBSETS, cross_more_than_once};
use super::subsets::{Census, Locks, Subsets};
use crate::planes::cells::{Cells, Effect, VALUE_COUNT_BITS, keep_apart};
use crate::planes::number::{self, count, has_excess, seen};

/// The kinds of round. Each does what those before it do.
const ON_LINES: u8 = 0;
const QUICK: u8 = 1;
const FULL: u8 = 2;

impl<V: Vector, const B: usize, const N: usize> MiniLines<V, B, N> {
    /// A quick round that does not even read the cells' own planes, and so stays in the first-level
    /// cache. It misses little if those have not changed since the last round that read them.
    pub fn round_on_lines(&mut self, cells: &mut Cells<V>) {
        pass!(self.round::<LOCKED, ON_LINES>(cells));
    }

    /// A round without the subsets that reports nothing, and so costs far less.
    pub fn quick_round(&mut self, cells: &mut Cells<V>) {
        match self.level {
            NAKED => pass!(self.round::<NAKED, QUICK>(cells)),
            HIDDEN => pass!(self.round::<HIDDEN, QUICK>(cells)),
            _ => pass!(self.round::<LOCKED, QUICK>(cells)),
        };
    }

    /// A round of all the rules. A slot that it leaves unchanged is at their fixpoint.
    pub fn full_round(&mut self, cells: &mut Cells<V>) -> Effect<V> {
        match self.level {
            NAKED => pass!(self.round::<NAKED, FULL>(cells)),
            HIDDEN => pass!(self.round::<HIDDEN, FULL>(cells)),
            LOCKED => pass!(self.round::<LOCKED, FULL>(cells)),
            _ => pass!(self.round::<SUBSETS, FULL>(cells)),
        }
    }

    /// Each box builds on those before it, so a chain of singles can cross the grid in one round.
    #[inline(always)]
    fn round<const LEVEL: u8, const KIND: u8>(&mut self, cells: &mut Cells<V>) -> Effect<V> {
        let (candidates, open) = cells.square::<N>();
        let mut effect = Effect::none();
        for index in 0..N {
            let span = Self::span(index);
            self.narrow::<LEVEL, KIND>(index, &candidates[span.clone()], &mut effect);
            let has_no_twins = self.find_singles::<LEVEL, KIND>(&mut open[span], &mut effect);
            self.place_singles::<LEVEL, KIND>(index, &mut effect);
            effect.dead |= !(has_no_twins | effect.changed);
        }
        effect
    }

    /// Works out the box's candidates.
    #[inline(always)]
    fn narrow<const LEVEL: u8, const KIND: u8>(
        &mut self,
        index: usize,
        cells: &[[V; N]],
        effect: &mut Effect<V>,
    ) {
        let Self { boxes, scratch, is_loose, subsets, .. } = self;
        let chutes = Chute::through(index, &boxes[..N], &is_loose[..N]);
        let mut locks = [Locks::<V, B>::none(); 2];
        if LEVEL == SUBSETS {
            locks[0] = find_locks(&chutes[0], &mut scratch.lines[0], *subsets, effect);
            locks[1] = find_locks(&chutes[1], &mut scratch.lines[1], *subsets, effect);
        }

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
            let mut places = each!(N, |cell| rows[cell / B] & columns[cell % B]);
            for cell in 0..N {
                if KIND != ON_LINES {
                    places[cell] &= cells[Self::offset(cell)][digit];
                }
                scratch.candidates[cell][digit] = places[cell];
            }
            let seen = seen!(N, |cell| places[cell]);
            if LEVEL == NAKED {
                effect.dead |= !seen.once;
            }
            scratch.has_several_places[digit] = match KIND {
                ON_LINES => cross_more_than_once(rows, columns),
                _ => seen.twice,
            };
        }
    }

    /// Finds the box's singles. Returns the slots in which each fixed cell is claimed by its digit.
    /// Once nothing changes, any other such cell has a twin in the box.
    #[inline(always)]
    fn find_singles<const LEVEL: u8, const KIND: u8>(
        &mut self,
        open: &mut [V],
        effect: &mut Effect<V>,
    ) -> V {
        // Hidden from the optimiser, which would else keep all its planes in registers and spill.
        let scratch = black_box(&mut self.scratch);
        let has_several_places = each!(N, |digit| scratch.has_several_places[digit]);
        let (mut is_alive, mut has_no_twins) = (V::all(), V::all());
        for row in 0..B {
            if KIND == FULL {
                keep_apart();
            }
            for cell in B * row..B * row + B {
                let digits = each!(N, |digit| scratch.candidates[cell][digit]);
                let is_claimed = has_excess(&digits, &has_several_places);
                let seen = seen!(N, |digit| digits[digit]);
                scratch.is_claimed[cell] = is_claimed;
                scratch.has_several_digits[cell] = seen.twice;
                if KIND == FULL {
                    is_alive &= seen.once;
                    has_no_twins &= seen.twice | is_claimed;
                    open[Self::offset(cell)] =
                        seen.twice & !(is_claimed & V::all_if(LEVEL >= HIDDEN));
                }
            }
        }
        if KIND == FULL && LEVEL >= HIDDEN {
            // Some digit is left over if two claim one cell, or if it has no place.
            let mut digits = count!(VALUE_COUNT_BITS, N, |digit| has_several_places[digit]);
            number::add(&mut digits, &count!(VALUE_COUNT_BITS, N, |cell| scratch.is_claimed[cell]));
            is_alive &= number::is(&digits, N);
        }
        effect.dead |= !is_alive;
        has_no_twins
    }

    /// Applies the singles to the box, and stores its mini-lines.
    #[inline(always)]
    fn place_singles<const LEVEL: u8, const KIND: u8>(
        &mut self,
        index: usize,
        effect: &mut Effect<V>,
    ) {
        let scratch = black_box(&self.scratch);
        let has_several_digits = each!(N, |cell| scratch.has_several_digits[cell]);
        let is_claimed = each!(N, |cell| scratch.is_claimed[cell]);
        let boxes = &mut self.boxes[..N];
        // One for each direction, so that neither waits for the other.
        let mut changed = [V::none(); 2];
        for digit in 0..N {
            let mut places = each!(N, |cell| scratch.candidates[cell][digit]);
            let is_fixed = has_excess(&places, &has_several_digits);
            let has_several_places = scratch.has_several_places[digit];
            for cell in 0..N {
                if LEVEL >= HIDDEN {
                    places[cell] =
                        places[cell].without_common(has_several_places, is_claimed[cell]);
                }
                places[cell] = places[cell].without_common(is_fixed, has_several_digits[cell]);
            }
            if LEVEL == HIDDEN {
                let [band, stack] = Chute::through(index, boxes, &self.is_loose[..N]);
                let rows = band.after_hidden_singles(places, digit);
                let columns =
                    stack.after_hidden_singles(each!(N, |at| places[at % B * B + at / B]), digit);
                places = each!(N, |cell| places[cell] & rows[cell / B] & columns[cell % B]);
            }
            let [rows, columns] = &mut boxes[index];
            for line in 0..B {
                let row = any!(B, |at| places[B * line + at]);
                let column = any!(B, |at| places[B * at + line]);
                if KIND == FULL {
                    changed[0] = changed[0].with_excess(rows[line][digit], row);
                    changed[1] = changed[1].with_excess(columns[line][digit], column);
                }
                (rows[line][digit], columns[line][digit]) = (row, column);
            }
            if LEVEL < LOCKED {
                let is_placed =
                    if LEVEL == NAKED { is_fixed } else { !seen!(N, |cell| places[cell]).twice };
                effect.remove(&mut self.is_loose[index][digit], is_placed);
            }
        }
        effect.changed |= changed[0] | changed[1];
    }
}

/// Writes the box's mini-lines after locked candidates to `lines`, and finds the subsets among them.
#[inline(always)]
fn find_locks<V: Vector, const B: usize, const N: usize>(
    chute: &Chute<'_, V, B, N>,
    lines: &mut [[V; N]; B],
    subsets: Subsets,
    effect: &mut Effect<V>,
) -> Locks<V, B> {
    let is_odd = N % 2 == 1;
    let mut census =
        Census::of(if is_odd { write_left(chute, lines, N - 1) } else { [V::none(); B] });
    for pair in 0..N / 2 {
        keep_apart();
        census.add(write_left(chute, lines, 2 * pair), write_left(chute, lines, 2 * pair + 1));
    }
    census.locks(subsets, effect)
}

#[inline(always)]
fn write_left<V: Vector, const B: usize, const N: usize>(
    chute: &Chute<'_, V, B, N>,
    lines: &mut [[V; N]; B],
    digit: usize,
) -> [V; B] {
    let left = chute.after_locked_candidates(digit);
    for line in 0..B {
        lines[line][digit] = left[line];
    }
    left
}
