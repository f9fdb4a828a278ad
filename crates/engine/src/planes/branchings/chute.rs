//! The branching `tuned` on classic 9x9: a digit with two arrangements in a band or a stack.
//!
//! `general/chutes.rs` states it plainly. A split's place is three numbers: the chute, the first of
//! its boxes in which the digit is undecided, and the digit's first mini-line there.

use std::ops::Range;

use vector::{Vector, each, pass};

use super::split::{Removal, Split};
use crate::planes::mini_lines::{BoxLines, ClassicLines};
use crate::planes::number;
use crate::planes::number::Best;

const CHUTE: Range<usize> = 0..3;
/// Whether the digit is undecided in the first box, whether it is in the second, and whether it has
/// the first mini-line. If not, it has the second, since it has two or more.
const IN_CHUTE: Range<usize> = 3..6;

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
                let a = InBox::of(boxes[0], direction % 2, &by_box[0], digit);
                let b = InBox::of(boxes[1], direction % 2, &by_box[1], digit);
                let c = InBox::of(boxes[2], direction % 2, &by_box[2], digit);
                let wins = best.offer(rank(&a, &b, &c));
                let later = b.is_undecided.blend(b.has_first_line, c.has_first_line);
                let has_first_line = a.is_undecided.blend(a.has_first_line, later);
                number::set(&mut split.value, digit, wins);
                number::copy(
                    &mut split.place[IN_CHUTE],
                    &[a.is_undecided, b.is_undecided, has_first_line],
                    wins,
                );
                has_won |= wins;
            }
            number::set(&mut split.place[CHUTE], chute, has_won);
        }
        split
    })
}

/// One digit in one box of a chute.
struct InBox<V> {
    has_first_line: V,
    is_undecided: V,
    has_three_lines: V,
    score: [V; 3],
}

impl<V: Vector> InBox<V> {
    /// `open` has the box's cells by crossing line, and then by line.
    #[inline(always)]
    fn of(lines: &BoxLines<V, 3, 9>, direction: usize, open: &[[V; 3]; 3], digit: usize) -> Self {
        let [a, b, c] = each!(3, |line| lines[direction][line][digit]);
        let crossing = each!(3, |line| lines[1 - direction][line][digit]);
        let is_undecided = V::majority(a, b, c);
        let [x, y, z] = each!(3, |at| {
            V::exactly_one(a & open[at][0], b & open[at][1], c & open[at][2])
                & crossing[at]
                & is_undecided
        });
        // Each of these cells scores 2, or 3 where the digit lacks a crossing line, since a guess
        // has more consequences there.
        let [ones, twos] = V::add_bits(x, y, z);
        let is_wide = crossing[0] & crossing[1] & crossing[2];
        let score = [ones & !is_wide, ones.with_excess(twos, is_wide), twos];
        Self { has_first_line: a, is_undecided, has_three_lines: a & b & c, score }
    }
}

/// From the top bit down: the digit is undecided, it has two arrangements, and its score.
#[inline(always)]
fn rank<V: Vector>(a: &InBox<V>, b: &InBox<V>, c: &InBox<V>) -> [V; SCORE_BITS + 2] {
    let [one, twos] = V::add_bits(a.score[0], b.score[0], c.score[0]);
    let [two, fours] = V::add_bits(a.score[1], b.score[1], c.score[1]);
    let [four, eights] = V::add_bits(a.score[2], b.score[2], c.score[2]);
    let [four, eight] = V::add_bits(four, fours, two & twos);
    let is_undecided = a.is_undecided | b.is_undecided | c.is_undecided;
    let has_three_lines = a.has_three_lines | b.has_three_lines | c.has_three_lines;
    [
        one,
        two ^ twos,
        four,
        eight ^ eights,
        eight & eights,
        is_undecided & !has_three_lines,
        is_undecided,
    ]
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
        let [in_first_box, in_second_box, has_first_line] =
            each!(3, |at| split.place[IN_CHUTE][at]);
        let loses = [has_first_line ^ first, !has_first_line ^ first, first];
        let is_box = [in_first_box, in_second_box & !in_first_box, !(in_first_box | in_second_box)];
        let mut lines = [V::none(); 54];
        for chute in 0..6 {
            let (direction, boxes) = geometry(chute);
            for index in 0..3 {
                let is_here = number::is(&split.place[CHUTE], chute) & is_box[index];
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
