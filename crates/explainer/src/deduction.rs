//! One instance of a technique: what it does, and why.

use super::geometry::CellSet;
use super::technique::Technique;

pub struct Deduction {
    pub technique: Technique,
    /// In tenths.
    pub rating: u8,
    pub action: Action,
    pub(super) pattern: Pattern,
}

/// A candidate is nine times its cell, plus its digit.
pub enum Action {
    Place(u16),
    /// In reading order.
    Remove(Vec<u16>),
}

pub(super) enum Pattern {
    LastCell {
        house: usize,
    },
    HiddenSingle {
        house: usize,
    },
    NakedSingle,
    /// In the direct form, that leaves the digit one place in the house `beside`.
    Intersection {
        digit: usize,
        base: usize,
        cover: usize,
        beside: Option<usize>,
    },
    NakedSet(Set),
    HiddenSet(Set),
    /// The lines are sets of houses.
    Fish {
        digit: usize,
        bases: u32,
        covers: u32,
    },
    Wing {
        digit: usize,
        pivot: usize,
        wings: [usize; 2],
    },
    /// Without its extra candidates, a loop of cells that hold a pair would have two solutions.
    Loop {
        cells: CellSet,
        pair: u16,
        support: Support,
    },
    /// Without these candidates, so would the whole grid.
    Bug {
        extras: Vec<u16>,
        support: Support,
    },
    Exclusion {
        cells: CellSet,
        excluders: CellSet,
    },
    Chain(Proof),
}

/// Some cells of a house and as many digits.
#[derive(Clone, Copy)]
pub(super) struct Set {
    pub house: usize,
    pub cells: CellSet,
    pub digits: u16,
}

/// What else a uniqueness pattern needs for its removals.
pub(super) enum Support {
    None,
    /// The digit has no other place in the house.
    Locked {
        house: usize,
        digit: usize,
    },
    /// These cells and whichever extra is true use up the digits.
    Naked(Set),
    /// The digits fit only these cells, and one of the two with extras.
    Hidden(Set),
}

/// A candidate that is true (*on*) or false (*off*): twice its number, plus one if it is on.
pub(super) type Fact = u16;

pub(super) const fn fact(candidate: usize, is_on: bool) -> Fact {
    2 * candidate as u16 + is_on as u16
}

pub(super) const fn candidate_of(fact: Fact) -> usize {
    fact as usize / 2
}

pub(super) const fn is_on(fact: Fact) -> bool {
    fact % 2 == 1
}

/// What some assumptions lead to. Each branch lists its end, and then its ancestors breadth first.
pub(super) struct Proof {
    pub shape: Shape,
    pub branches: Vec<Vec<Inference>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Cycle,
    /// One branch, from a fact to its opposite.
    Forcing,
    /// Two branches from one assumption, to a candidate's being on and being off.
    Contradiction,
    /// A branch for each state of a candidate.
    Double,
    /// A branch for each member of a group.
    Group(u16),
}

#[derive(Clone, Copy)]
pub(super) struct Inference {
    pub fact: Fact,
    pub rule: Rule,
    /// It is larger than that of each parent.
    pub order: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    Assumed,
    Group(u16),
    /// An off fact that a weak link gave, where the group does not matter.
    Weak,
    Added(Technique),
}

impl Deduction {
    #[inline(always)]
    pub(super) fn placing(
        (technique, rating): (Technique, u8),
        candidate: usize,
        pattern: Pattern,
    ) -> Self {
        Self { technique, rating, action: Action::Place(candidate as u16), pattern }
    }

    /// `None` if it would remove nothing.
    #[inline(always)]
    pub(super) fn removing(
        (technique, rating): (Technique, u8),
        candidates: Vec<u16>,
        pattern: Pattern,
    ) -> Option<Self> {
        (!candidates.is_empty()).then_some(Self {
            technique,
            rating,
            action: Action::Remove(candidates),
            pattern,
        })
    }

    /// What it removes, but for the consequences of a placement.
    pub fn removals(&self) -> &[u16] {
        if let Action::Remove(candidates) = &self.action { candidates } else { &[] }
    }
}
