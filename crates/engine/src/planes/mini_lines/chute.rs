//! What the other boxes of a band or a stack say about the mini-lines of one.

use vector::{Vector, any_other, each};

use super::lines::BoxLines;
use crate::planes::number::seen;

/// A band or a stack, from the box in hand.
pub(super) struct Chute<'a, V, const B: usize, const N: usize> {
    /// By box, line and digit.
    lines: [&'a [[V; N]; B]; B],
    is_loose: [&'a [V; N]; B],
}

impl<'a, V: Vector, const B: usize, const N: usize> Chute<'a, V, B, N> {
    /// For each box and direction, the boxes of its chute, starting with itself. Looking them up is
    /// far cheaper than dividing.
    const BOXES: [[[u8; B]; 2]; N] = {
        let mut table = [[[0; B]; 2]; N];
        let mut at = 0;
        while at < N * B {
            let (index, step) = (at / B, at % B);
            table[index][0][step] = (index / B * B + (index + step) % B) as u8;
            table[index][1][step] = ((index + step * B) % N) as u8;
            at += 1;
        }
        table
    };

    /// The band and the stack of a box.
    #[inline(always)]
    pub fn through(
        index: usize,
        boxes: &'a [BoxLines<V, B, N>],
        is_loose: &'a [[V; N]],
    ) -> [Self; 2] {
        let own = |direction| Self {
            lines: [&boxes[index][direction]; B],
            is_loose: [&is_loose[index]; B],
        };
        let mut chutes = [own(0), own(1)];
        for step in 1..B {
            for direction in 0..2 {
                let other = usize::from(Self::BOXES[index][direction][step]);
                chutes[direction].lines[step] = &boxes[other][direction];
                chutes[direction].is_loose[step] = &is_loose[other];
            }
        }
        chutes
    }

    /// Without the lines in which another box has fixed the digit.
    #[inline(always)]
    pub fn after_naked_singles(&self, digit: usize) -> [V; B] {
        each!(B, |line| self.lines[0][line][digit]
            & !any_other!(B, 0, |other| self.lines[other][line][digit]
                & !self.is_loose[other][digit]))
    }

    /// For each line: no other is down to one place at most, among these `places` by line.
    #[inline(always)]
    pub fn after_hidden_singles(&self, places: [V; N], digit: usize) -> [V; B] {
        let has_choice = each!(B, |line| self.is_elsewhere(line, digit)
            | seen!(B, |at| places[B * line + at]).twice);
        each!(B, |line| !any_other!(B, line, |other| !has_choice[other]))
    }

    /// This also turns the singles of lines into singles of boxes.
    #[inline(always)]
    pub fn after_locked_candidates(&self, digit: usize) -> [V; B] {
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
    pub fn is_elsewhere(&self, line: usize, digit: usize) -> V {
        any_other!(B, 0, |index| self.lines[index][line][digit])
    }
}
