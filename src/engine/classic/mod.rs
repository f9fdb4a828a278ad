//! The vector kernel for classic 9x9 Sudoku.
//!
//! A solver that works on one puzzle waits on its own dependency chains and mispredicted
//! branches. This one gives every vector lane a puzzle of its own, so all that is left is
//! straight-line bit logic. In plain terms it does this:
//!
//! ```text
//! fill every slot with a puzzle
//! while a slot is busy:
//!     apply the rules a few times to the position on top of every slot
//!     dead      -> take the slot's newest copy, or the next puzzle if it has none
//!     solved    -> count it, then the same
//!     stalled   -> pick a cell; push a copy without its smallest digit; fix the cell to that digit
//!     otherwise -> it is still changing, and goes round again
//! ```
//!
//! | file | job |
//! |---|---|
//! | `driver` | the loop above: slots, stacks and counters, in scalar code |
//! | `position` | one puzzle's 27 words, as they lie in a slot |
//! | `board` | the same words for one puzzle per 32-bit lane, and geometry on them |
//! | `lanes` | the cheap rules on boards, for every strategy |
//! | `sliced` | the same rules with one puzzle per *bit*, for when hundreds are busy |
//! | `subsets` | naked subsets, which are costly and so run on stalled positions only |
//! | `branching` | the choice of a cell |
//! | `vector`, `count` | the operations that all of these are written in |
//! | `backends` | those operations on each instruction set; the only `unsafe` code |
//!
//! Generic code here is `#[inline(always)]` and uses plain loops. It has no target features of
//! its own, and gets them by being inlined into [`Vector::with_features`](vector::Vector).

// Indices mirror the geometry, and iterator adaptors might not be inlined.
#![allow(clippy::needless_range_loop)]

mod backends;
mod board;
mod branching;
mod count;
mod driver;
mod lanes;
mod position;
mod sliced;
mod subsets;
mod vector;

pub(super) use backends::kernel;

use super::plan::Plan;
use super::tally::{Limits, OnSolution};
use crate::model::{BuiltInRule, Outcome, Puzzle};

/// The kernel on one instruction set, with its buffers.
pub(super) trait Kernel: Send {
    /// Fills in the outcome of each classic puzzle, and leaves the others as they are.
    ///
    /// In place of `nanos` it puts the steps for which the puzzle held a slot, and returns their sum.
    fn solve(&mut self, run: Run<'_>) -> u64;
}

/// One call's work.
pub(super) struct Run<'a> {
    pub puzzles: &'a [Puzzle],
    pub outcomes: &'a mut [Outcome],
    pub plan: Plan<'a>,
    pub limits: Limits<'a>,
    pub on_solution: Option<OnSolution<'a>>,
}

/// Whether the kernel has all the rules and the branching of `plan`.
pub(super) fn supports(plan: &Plan<'_>) -> bool {
    let lacking = [BuiltInRule::HiddenSubsets, BuiltInRule::Fish];
    plan.strategy.is_built_in() && !lacking.iter().any(|&rule| plan.root_rules.has(rule))
}

/// What a few rounds of the rules made of the busy slots. Those in no list are still changing.
#[derive(Default)]
struct Verdicts {
    dead: Vec<Slot>,
    solved: Vec<Slot>,
    /// Open cells remain, and the rules that were applied can do no more.
    stalled: Vec<Slot>,
}

/// The index of a place for one search.
type Slot = u16;
