//! What a caller asks of the planes.

use std::sync::Arc;

use model::{
    BatchBranching, BatchRule, Branch, Cancel, Layout, Order, OutcomeList, PuzzleList, RuleSet,
};

use super::cells::{MAX_CELLS, MAX_VALUES};
use crate::tally::{Budget, FollowUp, OnSolution};

/// A layout file or a graph can have thousands of units, and tables of their crossings to match.
const MAX_UNITS: usize = 128;

/// Whether the planes take a layout.
pub fn fits(layout: &Layout) -> bool {
    layout.values() <= MAX_VALUES
        && layout.cells() <= MAX_CELLS
        && layout.unit_lists().len() <= MAX_UNITS
}

/// What a kernel is built for.
#[derive(Clone)]
pub(crate) struct KernelSpec {
    pub layout: Layout,
    pub rules: RuleSet,
    /// `Tuned` only on classic 9x9.
    pub branch: Branch,
    pub order: Order,
    /// The rules that positions are handed out to, in order, and the branching if that is one too.
    pub outside_rules: Vec<Arc<dyn BatchRule>>,
    pub outside_branching: Option<Arc<dyn BatchBranching>>,
}

/// The planes for one spec on one instruction set.
pub(crate) trait Kernel: Send {
    /// Writes the outcome of each row but for its note, unless the run is cancelled or follows
    /// puzzles up.
    fn solve(&mut self, run: Run<'_>) -> Unsettled;
}

/// The rows of a run that may need more work, each list in rising order.
#[derive(Default)]
pub(crate) struct Unsettled {
    /// Those that were cut off or have no solution, and those that were refused.
    pub rows: Vec<u32>,
    /// Those for which a branching of a user's own gave a split that the planes cannot take.
    pub refused: Vec<u32>,
    /// The last searches, which were left undone and have no outcome.
    pub left: Vec<u32>,
    /// What the other rows share.
    pub time: SharedTime,
}

/// The time of a run, and the steps of all its searches.
#[derive(Clone, Copy, Default)]
pub(crate) struct SharedTime {
    pub nanos: u64,
    pub steps: u64,
}

impl SharedTime {
    #[inline(always)]
    pub fn per_step(self) -> f64 {
        self.nanos as f64 / self.steps.max(1) as f64
    }
}

/// Adding 2^52 leaves a whole number in the low bits. Unlike a cast, that has a vector instruction.
#[inline(always)]
pub(crate) fn rounded(nanos: f64) -> u64 {
    (nanos + (1_u64 << 52) as f64).to_bits() & ((1 << 52) - 1)
}

/// One call's work.
pub(crate) struct Run<'a> {
    pub puzzles: &'a PuzzleList,
    pub rows: &'a [u32],
    pub outcomes: &'a mut OutcomeList,
    pub budget: Budget,
    pub cancel: &'a Cancel,
    pub on_solution: Option<OnSolution<'a>>,
    pub follow_up: Option<&'a mut dyn FollowUp>,
    /// Whether idle threads of the rayon pool may take parts of long searches.
    pub may_share: bool,
    /// Once no more searches than this are running, and none has spread, they are left undone.
    pub may_leave: u32,
}
