//! An instance of any kind of chain, and how instances are ranked.

use std::collections::HashSet;

use crate::board::Board;
use crate::deduction::*;
use crate::geometry::GRID;
use crate::technique::Technique;

/// Whether a search is for its first instance, or for the first with each set of removals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    First,
    All,
}

/// It breaks ties of complexity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Double,
    X,
    Y,
    Mixed,
    Cell,
    Region,
    Contradiction,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub rating: u8,
    is_late: bool,
    /// About its number of facts.
    pub complexity: u32,
    pub key: Key,
    /// It follows the order in which the original finds the instances with one key.
    discovery: u32,
}

impl Rank {
    pub fn new(technique: Technique, base: u8, complexity: u32, key: Key, discovery: u32) -> Self {
        let thresholds = (1..).flat_map(|power| [2_u64 << power, 3 << power]);
        let bonus =
            thresholds.take_while(|threshold| u64::from(complexity) > threshold + 2).count();
        // The original adds floats, and these sums round down.
        let is_early = technique == Technique::XChain && matches!(bonus, 1 | 3 | 6 | 8 | 11);
        Self { rating: base + bonus as u8, is_late: !is_early, complexity, key, discovery }
    }
}

pub(super) struct Chain {
    pub technique: Technique,
    pub rank: Rank,
    /// What it concludes, unless it is a cycle.
    pub conclusion: Option<Fact>,
    /// For a conclusion that is on, the cell's other candidates.
    pub removals: Vec<u16>,
    pub proof: Proof,
}

impl Chain {
    /// Its proof has no branches yet.
    pub fn concluding(
        board: &Board,
        technique: Technique,
        rank: Rank,
        fact: Fact,
        shape: Shape,
    ) -> Self {
        let candidate = candidate_of(fact);
        let removals = match is_on(fact) {
            true => board.candidates(GRID.bit[candidate / 9], !(1 << (candidate % 9))),
            false => vec![candidate as u16],
        };
        let proof = Proof { shape, branches: Vec::new() };
        Self { technique, rank, conclusion: Some(fact), removals, proof }
    }

    pub fn into_deduction(self) -> Deduction {
        let action = match self.conclusion {
            Some(fact) if is_on(fact) => Action::Place(candidate_of(fact) as u16),
            _ => Action::Remove(self.removals),
        };
        let (technique, rating) = (self.technique, self.rank.rating);
        Deduction { technique, rating, action, pattern: Pattern::Chain(self.proof) }
    }
}

impl Wanted {
    /// Puts the instances in order, and drops those that are not wanted.
    pub fn select<T>(self, found: &mut Vec<T>, chain: impl Fn(&T) -> &Chain) {
        found.sort_unstable_by_key(|item| chain(item).rank);
        if self == Self::First {
            return found.truncate(1);
        }
        let mut seen = HashSet::with_capacity(found.len());
        let are_new = Vec::from_iter(found.iter().map(|item| seen.insert(&chain(item).removals)));
        let mut are_new = are_new.into_iter();
        found.retain(|_| are_new.next() == Some(true));
    }
}
