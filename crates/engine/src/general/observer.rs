//! Watching a search. What an observer ignores costs nothing.

use std::ops::ControlFlow;

use model::{BuiltInRule, Candidates, Counters, Grid, Position, Reason, Split};

use crate::tally::OnSolution;

pub(crate) trait Observer {
    /// Whether it wants more than solutions, so that positions are worth building for it.
    const WATCHES_STEPS: bool = false;

    /// A rule that gives no reasons has run, and left these candidates.
    fn rule(&mut self, _name: &str, _cells: &[Candidates]) {}

    /// For one that watches steps: it is to admit one pattern, of at most this size.
    fn await_pattern(&mut self, _largest: usize) {}

    /// Whether a built-in rule may act on a pattern of so many cells, values, lines or links.
    #[inline(always)]
    fn admits(&self, _size: impl FnOnce() -> usize) -> bool {
        true
    }

    /// A built-in rule has acted on one pattern, which may have removed nothing.
    fn pattern(&mut self, _: BuiltInRule, _: &Position<'_>, _reason: impl FnOnce() -> Reason) {}

    /// The search is about to take the first side of a split.
    fn guess(&mut self, _cells: &[Candidates], _split: &Split) {}

    /// The position is dead, and the counters include it.
    fn dead(&mut self, _: Counters) {}

    /// The search takes the second side of the newest split that has one left.
    fn resume(&mut self) {}

    fn solution(&mut self, _grid: impl FnOnce() -> Grid, _: Counters) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Observer for () {}

impl Observer for OnSolution<'_> {
    fn solution(&mut self, grid: impl FnOnce() -> Grid, counters: Counters) -> ControlFlow<()> {
        self(grid(), counters)
    }
}
