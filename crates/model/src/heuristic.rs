//! The traits through which users add a rule or a branching of their own.

use super::{Candidates, Position};

/// A deduction that removes candidates. Add one with [`Strategy::with_rule`](crate::Strategy::with_rule).
///
/// For counts that do not depend on the order in which rules fire, whatever a rule removes it
/// must also remove, or find dead, when there are fewer candidates.
pub trait Rule: Send + Sync {
    /// The name that reports show.
    fn name(&self) -> &str;

    /// Removes what the rule can. It runs whenever the built-in rules have nothing left to do.
    fn apply(&self, position: &mut Position<'_>);
}

/// A way to guess. Set one with [`Strategy::with_branching`](crate::Strategy::with_branching).
pub trait Branching: Send + Sync {
    /// The name that reports show.
    fn name(&self) -> &str;

    /// Splits a position that has an open cell, and in which no rule has anything left to do.
    fn split(&self, position: &Position<'_>) -> Split;
}

/// A guess: two sets of removals, such that each solution survives exactly one of them.
///
/// Each side must remove something. Otherwise the search could not end, so it gives up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split(Sides);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Sides {
    /// One removal on each side, which is common and needs no allocation.
    OneEach([(usize, Candidates); 2]),
    Any([Vec<(usize, Candidates)>; 2]),
}

impl Split {
    /// Searches first with `cell` narrowed to `values`, then with those values removed from it.
    #[inline]
    pub fn cell(cell: usize, values: Candidates) -> Self {
        Self(Sides::OneEach([(cell, Candidates(!values.0)), (cell, values)]))
    }

    /// Searches first with the `first` candidates removed from their cells, then with the `second`.
    pub fn new(
        first: impl IntoIterator<Item = (usize, Candidates)>,
        second: impl IntoIterator<Item = (usize, Candidates)>,
    ) -> Self {
        let (mut first, mut second) = (first.into_iter().fuse(), second.into_iter().fuse());
        Self(match [[first.next(), first.next()], [second.next(), second.next()]] {
            [[Some(one), None], [Some(other), None]] => Sides::OneEach([one, other]),
            [one, other] => Sides::Any([
                one.into_iter().flatten().chain(first).collect(),
                other.into_iter().flatten().chain(second).collect(),
            ]),
        })
    }

    /// Whether each side removes one of these candidates, so that a search on it ends.
    pub fn divides(&self, cells: &[Candidates]) -> bool {
        self.sides().iter().all(|side| {
            side.iter().all(|&(cell, _)| cell < cells.len())
                && side.iter().any(|&(cell, values)| cells[cell].meets(values))
        })
    }

    /// The removals of the side that is searched first, and of the other.
    #[inline]
    pub fn sides(&self) -> [&[(usize, Candidates)]; 2] {
        match &self.0 {
            Sides::OneEach(removals) => [&removals[..1], &removals[1..]],
            Sides::Any([first, second]) => [first, second],
        }
    }
}
