//! The cheapest round: locked candidates and hidden singles, on the mini-lines alone.
//!
//! It takes a digit's places to be wherever its mini-rows cross its mini-columns. That is too many, so
//! it misses some singles. But it never has to work out a cell's candidates.

use std::hint::black_box;

use vector::{Vector, each, pass};

use super::chute::Chute;
use super::lines::{MiniLines, cross_more_than_once};
use crate::planes::number::has_excess;

impl<V: Vector, const B: usize, const N: usize> MiniLines<V, B, N> {
    /// Only for rule sets with the locked rules. It reports nothing.
    pub fn short_round(&mut self) {
        pass!(for index in 0..N {
            let is_claimed = self.find_claims(index);
            self.yield_to_claims(index, &is_claimed);
        });
    }

    /// Applies locked candidates, and returns the box's cells that are the only place of some digit.
    #[inline(always)]
    fn find_claims(&mut self, index: usize) -> [V; N] {
        let Self { boxes, scratch, is_loose, .. } = self;
        let [band, stack] = Chute::through(index, &boxes[..N], &is_loose[..N]);
        let mut is_claimed = [V::none(); N];
        for digit in 0..N {
            let rows = band.after_locked_candidates(digit);
            let columns = stack.after_locked_candidates(digit);
            let has_several_places = cross_more_than_once(rows, columns);
            for line in 0..B {
                scratch.lines[0][line][digit] = rows[line];
                scratch.lines[1][line][digit] = columns[line];
            }
            scratch.has_several_places[digit] = has_several_places;

            let is_only_row = each!(B, |line| rows[line] & !has_several_places);
            for cell in 0..N {
                is_claimed[cell] =
                    is_claimed[cell].with_common(is_only_row[cell / B], columns[cell % B]);
            }
        }
        is_claimed
    }

    /// A digit with several places loses each mini-line in which all of them are claimed.
    #[inline(always)]
    fn yield_to_claims(&mut self, index: usize, is_claimed: &[V; N]) {
        // Hidden from the optimiser, as in a whole round.
        let scratch = black_box(&self.scratch);
        let [new_rows, new_columns] = &mut self.boxes[index];
        for digit in 0..N {
            let rows = each!(B, |line| scratch.lines[0][line][digit]);
            let columns = each!(B, |line| scratch.lines[1][line][digit]);
            let has_several_places = scratch.has_several_places[digit];
            let is_free_in_row =
                each!(B, |line| has_excess(&columns, &each!(B, |at| is_claimed[B * line + at])));
            let is_free_in_column =
                each!(B, |line| has_excess(&rows, &each!(B, |at| is_claimed[B * at + line])));
            for line in 0..B {
                new_rows[line][digit] =
                    rows[line].without_excess(has_several_places, is_free_in_row[line]);
                new_columns[line][digit] =
                    columns[line].without_excess(has_several_places, is_free_in_column[line]);
            }
        }
    }
}
