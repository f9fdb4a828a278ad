//! Naked pairs, triples and quads in all 27 units.
//!
//! These look at cells rather than digits, so the words are turned round first. Then each 10-bit
//! field holds the digits of one cell, and nine words hold three whole units side by side.

use super::board::{Band, Digits, EACH_BOX};
use super::count::Count;
use super::position::{CELLS, EACH_ROW, ROW_STRIDE};
use super::vector::{Vector, nine, three};

/// Applies pairs once if `LARGEST` is 2, or else triples and quads, and returns a vector that is
/// not zero in the lanes that changed. Smaller subsets, and singles, must have nothing left to do.
#[inline(always)]
pub(super) fn apply<V: Vector, const LARGEST: usize>(digits: &mut Digits<V>) -> V {
    // Word `3 * stack + column`, with a field for each row: three rows.
    let mut by_row = [[V::zero(); 9]; 3];
    // Word `3 * row + column`, with a field for each stack: three boxes.
    let mut by_box = by_row;
    for band in 0..3 {
        by_row[band] = swap_digits_and_columns(digits.band(band));
        by_box[band] = swap_rows_and_stacks(by_row[band]);
    }

    let mut lost = [[V::zero(); 9]; 3];
    for column in 0..3 {
        let columns = nine!(|row| by_box[row / 3][3 * (row % 3) + column]);
        let losses = losses::<V, LARGEST>(&columns);
        for row in 0..9 {
            lost[row / 3][3 * (row % 3) + column] = losses[row];
        }
    }
    let mut changes = V::zero();
    for band in 0..3 {
        let in_boxes = losses::<V, LARGEST>(&by_box[band]);
        let in_rows = losses::<V, LARGEST>(&by_row[band]);
        let elsewhere = swap_rows_and_stacks(nine!(|cell| lost[band][cell] | in_boxes[cell]));
        let by_digit = swap_digits_and_columns(nine!(|cell| elsewhere[cell] | in_rows[cell]));
        for digit in 0..9 {
            let places = &mut digits.0[digit].0[band];
            changes = changes | (*places & by_digit[digit]);
            *places = *places & !by_digit[digit];
        }
    }
    changes
}

/// The digits that each cell of three units loses to the subsets that it is not part of.
#[inline(always)]
fn losses<V: Vector, const LARGEST: usize>(cells: &[V; 9]) -> [V; 9] {
    V::with_features(
        #[inline(always)]
        || if LARGEST == 2 { losses_to_pairs(cells) } else { losses_to_larger(cells) },
    )
}

/// A pair is two cells with the same two digits, which is cheaper to find than a union.
#[inline(always)]
fn losses_to_pairs<V: Vector>(cells: &[V; 9]) -> [V; 9] {
    // Adding this carries into the spare bit above each field that is not empty.
    let carry = V::splat(CELLS);
    let mut is_unlike_all = [V::splat(!0); 9];
    for distance in 1..=4 {
        for cell in 0..9 {
            let other = (cell + distance) % 9;
            let differs = (cells[cell] ^ cells[other]) + carry;
            is_unlike_all[cell] = is_unlike_all[cell] & differs;
            is_unlike_all[other] = is_unlike_all[other] & differs;
        }
    }
    let paired = nine!(|cell| {
        let has_third = cells[cell].without_first_in_rows().without_first_in_rows() + carry;
        cells[cell] & !(is_unlike_all[cell] | has_third).rows_under_spare_bits()
    });
    // A digit in more than two paired cells is in two pairs, and each takes it from the other.
    let count = Count::of(&paired);
    let (confined, contested) = (count.at_least_two(), count.at_least_three());
    nine!(|cell| (confined & !paired[cell]) | contested)
}

/// Triples and quads. Four cells with three digits need no check of their own: three of them
/// take every digit from the fourth.
#[inline(always)]
fn losses_to_larger<V: Vector>(cells: &[V; 9]) -> [V; 9] {
    // With every digit, a fixed cell is in no subset.
    let all = V::splat(CELLS);
    let cells = nine!(|i| cells[i] | (all & !cells[i].without_first_in_rows().whole_rows()));
    let mut lost = [V::zero(); 9];
    add_losses::<V, 2>(&cells, &mut lost);
    add_losses::<V, 3>(&cells, &mut lost);
    add_losses::<V, 4>(&cells, &mut lost);
    add_losses::<V, 5>(&cells, &mut lost);
    add_losses::<V, 6>(&cells, &mut lost);
    add_losses::<V, 7>(&cells, &mut lost);
    add_losses::<V, 8>(&cells, &mut lost);
    lost
}

/// The subsets whose third cell is `THIRD`. As a constant, it lets the inner loops unroll.
#[inline(always)]
fn add_losses<V: Vector, const THIRD: usize>(cells: &[V; 9], lost: &mut [V; 9]) {
    for first in 0..THIRD {
        for second in first + 1..THIRD {
            let triple = cells[first] | cells[second] | cells[THIRD];
            // Going down, all that was found so far is confined to subsets without `fourth`.
            let mut found = confined(triple, 3);
            for fourth in (THIRD + 1..9).rev() {
                let in_quad = confined(triple | cells[fourth], 4);
                lost[fourth] = lost[fourth] | found;
                for later in fourth + 1..9 {
                    lost[later] = lost[later] | in_quad;
                }
                found = found | in_quad;
            }
            for earlier in 0..THIRD {
                let is_outside = earlier != first && earlier != second;
                lost[earlier] = lost[earlier] | (found & V::splat(if is_outside { !0 } else { 0 }));
            }
        }
    }
}

/// The fields of `digits` that hold no more than `count`.
#[inline(always)]
fn confined<V: Vector>(digits: V, count: usize) -> V {
    let mut beyond = digits;
    for _ in 0..count {
        // A field runs empty early, and borrows from the next, only in a position that is dead.
        beyond = beyond & (beyond - V::splat(EACH_ROW));
    }
    digits & !beyond.whole_rows()
}

/// Transposes the 9x9 matrix in each field: three by three within blocks, then the blocks.
#[inline(always)]
fn swap_digits_and_columns<V: Vector>(words: [V; 9]) -> [V; 9] {
    let inner = three!(|i| transpose(three!(|j| words[3 * i + j]), EACH_BOX, 1));
    let outer = three!(|j| transpose(three!(|i| inner[i][j]), 0o007 * EACH_ROW, 3));
    nine!(|word| outer[word % 3][word / 3] & V::splat(CELLS))
}

#[inline(always)]
fn swap_rows_and_stacks<V: Vector>(words: [V; 9]) -> [V; 9] {
    let swapped = three!(|j| transpose(three!(|i| words[3 * i + j]), 0o777, ROW_STRIDE));
    nine!(|word| swapped[word % 3][word / 3] & V::splat(CELLS))
}

/// Transposes three words of three parts each: the bits `first`, and the same `stride` and twice
/// `stride` higher. Bits in no part come out as junk.
#[inline(always)]
fn transpose<V: Vector>([a, b, c]: [V; 3], first: u32, stride: u32) -> [V; 3] {
    let (low, middle) = (V::splat(first), V::splat(first << stride));
    [
        low.blend(a, middle.blend(b << stride, c << (2 * stride))),
        low.blend(a >> stride, middle.blend(b, c << stride)),
        low.blend(a >> (2 * stride), middle.blend(b >> stride, c)),
    ]
}
