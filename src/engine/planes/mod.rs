//! The vector kernel: hundreds of searches at once, one in each bit of a vector.
//!
//! A solver that works on one puzzle waits on its own dependency chains and mispredicted branches.
//! This one gives each candidate a whole vector, its *plane*, with a bit for each *slot*. A rule is
//! then Boolean logic with no shifts and no branches, and so are guessing, backtracking and
//! counting. In plain terms it does this:
//!
//! ```text
//! while there is work:
//!     take results out of the slots that are done, and put new puzzles in
//!     apply the cheap rules in every slot, a round or two
//!     still changing  -> goes round again
//!     stalled         -> the costly rules; if those find nothing either, save a copy and guess
//!     solved          -> count it, then as if dead
//!     dead            -> restore the newest copy and take its other side, or else be done
//! ```
//!
//! | file | job |
//! |---|---|
//! | `driver` | the search: which slot waits for which pass |
//! | `board`, `cells` | the positions, and the choice of rules and branching for them |
//! | `rules` | each rule, for any layout |
//! | `mini_lines` | the cheap rules again, faster, for plain 9x9 and 16x16 |
//! | `branchings` | the choice of a guess |
//! | `stack`, `meters` | the waiting copies, and the counters |
//! | `service`, `port`, `transposer`, `record` | the main loop, and the way in and out of the planes |
//! | `dispatch`, `desk`, `slots` | the scalar side: who gets which slot |
//! | `spread` | one search on many slots and threads |
//! | `vector`, `number` | the operations that all planes are worked with |
//! | `backends` | those operations on each instruction set; the only `unsafe` code |
//!
//! Generic code here is `#[inline(always)]` and uses plain loops. It has no target features of its
//! own, and gets them by being inlined into a [`pass`](backends::pass).

// Indices mirror the geometry, and iterator adaptors might not be inlined.
#![allow(clippy::needless_range_loop)]

pub(super) mod backends;
mod board;
mod branchings;
mod cells;
mod desk;
mod dispatch;
mod driver;
mod meters;
mod mini_lines;
mod number;
mod port;
mod record;
mod rules;
mod service;
mod slots;
mod spread;
mod stack;
#[cfg(test)]
mod tests;
mod transposer;
mod vector;

pub(super) use self::backends::kernels;
use self::service::Service;
pub(super) use self::vector::Vector;
use super::rating::{self, Rated, Request};
use super::tally::{Budget, FollowUp, OnSolution};
use crate::model::{Branch, Cancel, Layout, Outcome, Puzzle, RuleSet};

/// A layout file or a graph can have thousands of units, and tables of their crossings to match.
const MAX_UNITS: usize = 128;

/// Whether the planes take a layout.
pub(super) fn fits(layout: &Layout) -> bool {
    layout.values() <= cells::MAX_VALUES
        && layout.cells() <= cells::MAX_CELLS
        && layout.unit_lists().len() <= MAX_UNITS
}

/// What a kernel is built for.
#[derive(Clone)]
pub(super) struct Recipe {
    pub layout: Layout,
    pub rules: RuleSet,
    /// `Tuned` only on classic 9x9.
    pub branch: Branch,
}

/// The planes for one recipe on one instruction set.
pub(super) trait Kernel: Send {
    /// Writes an outcome for each puzzle, unless the run is cancelled. Returns the indices of those
    /// that were cut off or have no solution, which may need more work.
    fn solve(&mut self, run: Run<'_>) -> Vec<usize>;
}

/// One call's work.
pub(super) struct Run<'a> {
    pub puzzles: &'a [Puzzle],
    pub outcomes: &'a mut [Outcome],
    pub budget: Budget,
    pub cancel: &'a Cancel,
    pub on_solution: Option<OnSolution<'a>>,
    pub follow_up: Option<&'a mut dyn FollowUp>,
    /// Whether idle threads of the rayon pool may take parts of long searches.
    pub may_lend: bool,
}

/// Makes the kernels of one back end.
#[derive(Clone, Copy)]
pub(super) struct Kernels {
    pub build: fn(&Recipe) -> Box<dyn Kernel>,
    pub rate: fn(&Request<'_>) -> Vec<Rated>,
}

impl Kernels {
    fn of<V: Vector>() -> Self {
        Self { build: build::<V>, rate: rating::rate_alike::<V> }
    }
}

fn build<V: Vector>(recipe: &Recipe) -> Box<dyn Kernel> {
    Service::<V>::new(recipe)
}
