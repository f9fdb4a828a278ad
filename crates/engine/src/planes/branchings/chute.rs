//! The branching `tuned` on classic 9x9: a digit with two arrangements in a band or a stack.
//!
//! `general/chutes.rs` states it plainly. A split's place is three numbers: the chute, the first of
//! its boxes in which the digit is undecided, and the digit's first mini-line there.

use std::ops::Range;

use vector::{Vector, any, each, pass};

use super::split::{Removal, Split};
use crate::planes::mini_lines::{BoxLines, ClassicLines};
use crate::planes::number;
use crate::planes::number::Best;

const CHUTE: Range<usize> = 0..3;
const BOX: Range<usize> = 3..5;
/// A digit with two mini-lines or more has the first or the second, so this is one bit.
const LINE: Range<usize> = 5..6;

/// Three boxes score at most 6 each.
const SCORE_BITS: usize = 5;

/// The direction of a chute's lines, and its three boxes.
#[inline(always)]
const fn geometry(chute: usize) -> (usize, [usize; 3]) {
    match chute {
        0..3 => (0, [3 * chute, 3 * chute + 1, 3 * chute + 2]),
        _ => (1, [chute - 3, chute, chute + 3]),
    }
}

/// The split of each slot that is at a fixpoint and has an open cell.
pub(in crate::planes) fn choose<V: Vector>(lines: &ClassicLines<V>, open: &[V]) -> Split<V> {
    pass!({
        let mut split = Split::none();
        let mut best = Best::new();
        for chute in 0..6 {
            let (direction, boxes) = geometry(chute);
            let (down, across) = if direction == 0 { (9, 1) } else { (1, 9) };
            let mut by_box = [[[V::none(); 3]; 3]; 3];
            for (by_crossing, index) in by_box.iter_mut().zip(boxes) {
                let open = &open[ClassicLines::<V>::span(index)];
                for (at, by_line) in by_crossing.iter_mut().enumerate() {
                    *by_line = each!(3, |line| open[line * down + at * across]);
                }
            }
            let boxes = [&lines.boxes[boxes[0]], &lines.boxes[boxes[1]], &lines.boxes[boxes[2]]];
            let mut has_won = V::none();
            for digit in 0..9 {
                let wins = best.offer(rank(boxes, direction % 2, &by_box, digit));
                number::set(&mut split.value, digit, wins);
                has_won |= wins;
            }
            number::set(&mut split.place[CHUTE], chute, has_won);
        }
        find_first_undecided(lines, &mut split);
        split
    })
}

/// From the top bit down: the digit is undecided, it has two arrangements, and its score.
#[inline(always)]
fn rank<V: Vector>(
    boxes: [&BoxLines<V, 3, 9>; 3],
    direction: usize,
    open: &[[[V; 3]; 3]; 3],
    digit: usize,
) -> [V; SCORE_BITS + 2] {
    let (mut is_undecided, mut has_three_lines) = (V::none(), V::none());
    let mut scores = [[V::none(); 3]; 3];
    for index in 0..3 {
        let [a, b, c] = each!(3, |line| boxes[index][direction][line][digit]);
        let crossing = each!(3, |line| boxes[index][1 - direction][line][digit]);
        let has_two_lines = V::majority(a, b, c);
        let [x, y, z] = each!(3, |at| {
            let open = &open[index][at];
            V::exactly_one(a & open[0], b & open[1], c & open[2]) & crossing[at] & has_two_lines
        });
        // Each of these cells scores 2, or 3 where the digit lacks a crossing line, since a guess
        // has more consequences there.
        let (ones, twos) = (x ^ y ^ z, V::majority(x, y, z));
        let is_narrow = !(crossing[0] & crossing[1] & crossing[2]);
        scores[index] = [ones & is_narrow, ones | (twos & is_narrow), twos];
        is_undecided |= has_two_lines;
        has_three_lines |= a & b & c;
    }
    let [a, b, c] = scores;
    let (sums, carries) = (
        each!(3, |bit| a[bit] ^ b[bit] ^ c[bit]),
        each!(3, |bit| V::majority(a[bit], b[bit], c[bit])),
    );
    let mut rank = [V::none(); SCORE_BITS + 2];
    rank[..3].copy_from_slice(&sums);
    number::add(&mut rank[1..SCORE_BITS], &carries);
    rank[SCORE_BITS] = is_undecided & !has_three_lines;
    rank[SCORE_BITS + 1] = is_undecided;
    rank
}

/// Completes a split whose chute and digit are chosen.
#[inline(always)]
fn find_first_undecided<V: Vector>(lines: &ClassicLines<V>, split: &mut Split<V>) {
    let is_digit = each!(9, |digit| number::is(&split.value, digit));
    let is_chute = each!(6, |chute| number::is(&split.place[CHUTE], chute));
    for index in (0..3).rev() {
        let [a, b, c] = each!(3, |line| any!(6, |chute| {
            let (direction, boxes) = geometry(chute);
            let digits = &lines.boxes[boxes[index]][direction][line];
            is_chute[chute] & any!(9, |digit| is_digit[digit] & digits[digit])
        }));
        let is_undecided = V::majority(a, b, c);
        number::set(&mut split.place[BOX], index, is_undecided);
        number::copy(&mut split.place[LINE], &[!a], is_undecided);
    }
}

/// The `first` side confines the digit to the mini-line, and the `second` removes it from there.
/// The removal's places are the 54 mini-lines, or else the 81 cells.
pub(in crate::planes) fn take_sides<V: Vector>(
    split: &Split<V>,
    first: V,
    second: V,
    removal: &mut Removal<V>,
) {
    pass!({
        let is_second_line = split.place[LINE.start];
        let loses = [!is_second_line ^ first, is_second_line ^ first, first];
        let mut lines = [V::none(); 54];
        for chute in 0..6 {
            let (direction, boxes) = geometry(chute);
            for index in 0..3 {
                let is_here =
                    number::is(&split.place[CHUTE], chute) & number::is(&split.place[BOX], index);
                for line in 0..3 {
                    lines[6 * boxes[index] + 3 * direction + line] = is_here & loses[line];
                }
            }
        }
        if removal.places.len() == lines.len() {
            removal.places.copy_from_slice(&lines);
        } else {
            for (cell, place) in removal.places.iter_mut().enumerate() {
                let [row, column] = ClassicLines::<V>::lines_through(cell);
                *place = lines[row] | lines[column];
            }
        }
        for digit in 0..9 {
            removal.values[digit] = number::is(&split.value, digit) & (first | second);
        }
    });
}
