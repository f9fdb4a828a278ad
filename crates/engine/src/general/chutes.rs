//! The branching `tuned` on classic 9x9, stated plainly. The kernel must agree with it.
//!
//! A *chute* is a band or a stack, and a *mini-line* is where one of its three lines crosses a box.
//! A digit is *undecided* in a box while it has two of those mini-lines or more. The guess is on a
//! digit with just two arrangements in a chute, so that either side settles it there.

use std::array::from_fn;

use model::{Candidates, Position, Split};

/// The nine cells of one box of a chute, by line and then by crossing line.
type BoxCells = [[usize; 3]; 3];

/// A digit's places in one box of a chute, and the box's open cells, as sets of three bits.
struct Places {
    lines: u32,
    crossing_lines: u32,
    /// For each crossing line, the lines on which its cell is open.
    open: [u32; 3],
}

/// `None` only if no cell is open. Ties go to bands, then to the first chute and the first digit.
pub(super) fn split(position: &Position<'_>) -> Option<Split> {
    let mut best = None;
    let mut best_rank = None;
    for chute in 0..6 {
        let boxes: [BoxCells; 3] = from_fn(|index| cells_of(chute, index));
        let contents = boxes.map(|cells| Contents::of(position, &cells));
        for digit in 0..9 {
            let places = contents.each_ref().map(|contents| contents.places(digit));
            let Some(first) = places.iter().position(Places::is_undecided) else { continue };
            let has_two_arrangements = places.iter().all(|places| places.lines != 0b111);
            let score: u32 = places.iter().map(Places::score).sum();
            let rank = Some((has_two_arrangements, score));
            if rank > best_rank {
                let line = places[first].lines.trailing_zeros() as usize;
                (best, best_rank) = (Some((boxes[first], line, digit)), rank);
            }
        }
    }
    let (cells, line, digit) = best?;
    let side = |is_in_line: bool| {
        let lines = (0..3).filter(move |&other| (other == line) == is_in_line);
        lines.flat_map(move |line| cells[line]).map(move |cell| (cell, Candidates(1 << digit)))
    };
    Some(Split::new(side(false), side(true)))
}

fn cells_of(chute: usize, index: usize) -> BoxCells {
    let (down, across) = if chute < 3 { (9, 1) } else { (1, 9) };
    from_fn(|line| from_fn(|at| (3 * (chute % 3) + line) * down + (3 * index + at) * across))
}

/// The digits of each mini-line of a box, both ways.
struct Contents {
    lines: [Candidates; 3],
    crossing_lines: [Candidates; 3],
    open: [u32; 3],
}

impl Contents {
    fn of(position: &Position<'_>, cells: &BoxCells) -> Self {
        let none = [Candidates::NONE; 3];
        let mut contents = Self { lines: none, crossing_lines: none, open: [0; 3] };
        for (line, cells) in cells.iter().enumerate() {
            for (at, &cell) in cells.iter().enumerate() {
                let digits = position.candidates(cell);
                contents.lines[line] |= digits;
                contents.crossing_lines[at] |= digits;
                contents.open[at] |= u32::from(digits.is_open()) << line;
            }
        }
        contents
    }

    fn places(&self, digit: usize) -> Places {
        let holding = |lines: &[Candidates; 3]| {
            (0..3).map(|line| (lines[line].0 >> digit & 1) << line).sum::<u64>() as u32
        };
        let (lines, crossing_lines) = (holding(&self.lines), holding(&self.crossing_lines));
        Places { lines, crossing_lines, open: self.open }
    }
}

impl Places {
    fn is_undecided(&self) -> bool {
        self.lines & self.lines.wrapping_sub(1) != 0
    }

    /// A crossing mini-line with one open cell on the digit's lines is lost on one side of the
    /// guess, which carries the guess into the crossing chute: the more so if it was one of two.
    fn score(&self) -> u32 {
        let is_at_stake = |at: &usize| {
            (self.crossing_lines >> at & 1 == 1) & (self.open[*at] & self.lines).is_power_of_two()
        };
        let weight = if self.crossing_lines == 0b111 { 2 } else { 3 };
        u32::from(self.is_undecided()) * weight * (0..3).filter(is_at_stake).count() as u32
    }
}
