//! Handing one position to a user's heuristic, which takes many at once.

use model::{BatchBranching, BatchRule, Candidates, Order, Position, Positions, Split};

/// Where a search stands, and a buffer for its position.
#[derive(Default)]
pub(super) struct Handout {
    pub line: u64,
    pub depth: u64,
    cells: Vec<Candidates>,
}

impl Handout {
    /// Returns whether `take` declared the position dead.
    fn hand_out(
        &mut self,
        position: &Position<'_>,
        order: Order,
        take: impl FnOnce(Positions<'_>),
    ) -> bool {
        position.cells().clone_into(&mut self.cells);
        let (layout, mut dead) = (position.layout(), [false]);
        let (lines, depths) = (&[self.line], &[self.depth]);
        take(Positions { layout, cells: &mut self.cells, dead: &mut dead, lines, depths, order });
        dead[0]
    }

    pub fn apply(&mut self, rule: &dyn BatchRule, position: &mut Position<'_>) {
        if self.hand_out(position, Order::Smallest, |positions| rule.apply(positions)) {
            position.mark_dead();
        }
        for (cell, left) in self.cells.iter().enumerate() {
            position.remove(cell, Candidates(!left.0));
        }
    }

    /// `None` if the branching gave no split on which the search would end.
    pub fn split(
        &mut self,
        branching: &dyn BatchBranching,
        position: &Position<'_>,
        order: Order,
    ) -> Option<Split> {
        let mut splits = Vec::new();
        self.hand_out(position, order, |positions| branching.split(positions, &mut splits));
        splits.pop().filter(|split| split.divides(position.cells()))
    }
}
