//! Listing the solutions of a search that may start again on another engine.

use std::ops::ControlFlow;

use model::{Counters, Grid};

use super::tally::OnSolution;

/// Passes on each solution once, though a search that starts again finds the first ones again.
pub(super) struct Listing<'a> {
    each: OnSolution<'a>,
    found: u64,
    listed: u64,
    pub is_refused: bool,
}

impl<'a> Listing<'a> {
    pub fn new(each: OnSolution<'a>) -> Self {
        Self { each, found: 0, listed: 0, is_refused: false }
    }

    pub fn start(&mut self) -> impl FnMut(Grid, Counters) -> ControlFlow<()> {
        self.found = 0;
        |solution, counters| {
            self.found += 1;
            if self.found > self.listed {
                self.listed = self.found;
                self.is_refused = (self.each)(solution, counters).is_break();
            }
            if self.is_refused { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }
}
