//! Where a limit will cut a search off. It affects only speed.
//!
//! The oldest copies are the largest subtrees, and come last. Under a limit most are never reached,
//! and work on them is wasted. A subtree's guesses grow about exponentially with its open cells, at
//! a rate that the finished front of the search shows.

use crate::planes::work::Work;
use crate::tally::Budget;

/// There is no forecast until a search has made this many guesses.
pub(super) const FEWEST_GUESSES: u64 = 2048;
/// One that finds no solutions mostly ends by itself, so it must also have made this share of all it may.
const SMALLEST_SHARE: f64 = 1.0 / 256.0;
/// Evictions may throw away this many guesses, and one in so many of the rest.
const FREE_LOSS: u64 = 200_000;
const GUESSES_PER_LOSS: u64 = 4;
/// So few open cells seldom need a guess.
const OPEN_AT_LEAF: u32 = 4;
/// A short front gives a wild rate, so the usual rate counts as if it was seen over so many cells.
const USUAL_BITS_PER_CELL: f64 = 0.3;
const PRIOR_CELLS: f64 = 16.0;

#[derive(Clone, Copy)]
pub(super) struct Forecast {
    /// The guesses from the head to the cut.
    pub room: f64,
    /// The guesses that may be thrown away on its word. That bounds the harm if it is wrong.
    pub bearable_loss: u64,
    bits_per_cell: f64,
}

impl Forecast {
    /// `done` is the finished front, whose largest subtree had `widest` open cells. `seen` is that
    /// with the work of all other parts.
    pub fn new(done: &Work, widest: u32, seen: &Work, budget: &Budget) -> Option<Self> {
        let (left, guesses) = (done.leaves(budget), seen.counters.guesses as f64);
        let room = match seen.solutions {
            0 | 1 => left.patience as f64,
            solutions => left.solutions as f64 * guesses / solutions as f64,
        };
        // Solutions cluster, so a barren front says more than the rate of the parts after it.
        let room = room.max(done.since_solution as f64).min(left.guesses as f64);
        let bits = (done.counters.guesses.max(2) as f64).log2();
        let cells = f64::from(widest.saturating_sub(OPEN_AT_LEAF)).max(bits);
        let bits_per_cell = (bits + USUAL_BITS_PER_CELL * PRIOR_CELLS) / (cells + PRIOR_CELLS);
        let may_be_cut = seen.solutions > 1 || guesses >= SMALLEST_SHARE * room;
        // Without solutions to go by, it is too often wrong to be worth any loss.
        let bearable_loss = match seen.solutions {
            0 | 1 => 0,
            _ => FREE_LOSS + seen.counters.guesses / GUESSES_PER_LOSS,
        };
        (seen.counters.guesses >= FEWEST_GUESSES && may_be_cut).then_some(Self {
            room: room.max(FEWEST_GUESSES as f64),
            bearable_loss,
            bits_per_cell,
        })
    }

    /// The guesses of a subtree with so many open cells.
    pub fn size(&self, open: u32) -> f64 {
        (self.bits_per_cell * f64::from(open.saturating_sub(OPEN_AT_LEAF))).exp2()
    }
}
