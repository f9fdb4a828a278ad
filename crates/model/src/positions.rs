//! Many positions at once, as a search hands them to a heuristic.
//!
//! This is the one way in for a user's `Rule` or `Branching`, for a Python function over arrays,
//! and for the built-in rules that suit one position better than planes.

use super::{Branching, Candidates, Layout, Order, Position, Rule, Split};

/// Positions on one layout in which the built-in rules have nothing left to do.
#[derive(Debug)]
pub struct Positions<'a> {
    /// The layout that they share.
    pub layout: &'a Layout,
    /// The candidates of every cell, position by position.
    pub cells: &'a mut [Candidates],
    /// For each position, whether a rule has declared it dead.
    pub dead: &'a mut [bool],
    /// For each position, the line of its puzzle, or else its place in a slice from 1.
    pub lines: &'a [u64],
    /// For each position, the guesses whose other side is still to come.
    pub depths: &'a [u64],
    pub order: Order,
}

/// [`Rule`] for many positions at once.
pub trait BatchRule: Send + Sync {
    /// The name that reports show.
    fn name(&self) -> &str;

    /// Removes what the rule can. Candidates that it adds are ignored.
    fn apply(&self, positions: Positions<'_>);

    /// Whether a call is costly however few positions it has, so that more should gather first.
    fn has_overhead(&self) -> bool {
        false
    }
}

/// [`Branching`] for many positions at once.
pub trait BatchBranching: Send + Sync {
    /// The name that reports show.
    fn name(&self) -> &str;

    /// Adds a split for each position. A search that gets none gives up.
    fn split(&self, positions: Positions<'_>, splits: &mut Vec<Split>);

    /// As for [`BatchRule::has_overhead`].
    fn has_overhead(&self) -> bool {
        false
    }
}

impl Positions<'_> {
    /// The candidates of one position.
    pub fn get(&self, index: usize) -> &[Candidates] {
        &self.cells[index * self.layout.cells()..][..self.layout.cells()]
    }

    /// The guess in `cell` of one position that the strategy's order of values makes.
    pub fn split_in(&self, index: usize, cell: usize) -> Split {
        Split::cell(cell, self.order.first(self.layout, self.get(index), cell))
    }

    pub fn for_each(self, mut each: impl FnMut(&mut Position<'_>)) {
        let mut trail = Vec::new();
        for (cells, dead) in self.cells.chunks_exact_mut(self.layout.cells()).zip(self.dead) {
            let mut position = Position::at_fixpoint(self.layout, cells, &mut trail);
            each(&mut position);
            *dead = position.is_dead();
        }
    }
}

/// A heuristic for one position, applied to each of many.
pub(super) struct OneByOne<T>(pub T);

impl<T: Rule> BatchRule for OneByOne<T> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn apply(&self, positions: Positions<'_>) {
        positions.for_each(|position| self.0.apply(position));
    }
}

impl<T: Branching> BatchBranching for OneByOne<T> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn split(&self, positions: Positions<'_>, splits: &mut Vec<Split>) {
        positions.for_each(|position| splits.push(self.0.split(position)));
    }
}
