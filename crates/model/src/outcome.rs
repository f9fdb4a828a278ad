//! What solving a puzzle gives.

use super::{Grid, named_enum};

named_enum! {
    /// The verdict on one record.
    pub enum Status as "status" {
        /// Exactly one solution.
        Unique = "unique",
        /// Two solutions or more.
        Multiple = "multiple",
        /// No solution.
        Unsolvable = "unsolvable",
        /// A solution, and the limit of 1 kept the search from looking for another.
        Solved = "solved",
        /// The budget of guesses ran out first.
        GaveUp = "gave-up",
        /// The record could not be read as a puzzle.
        Invalid = "invalid",
    }
}

named_enum! {
    /// The first rule that, with all before it, solves a puzzle with no guess.
    pub enum Grade as "grade" {
        /// Naked singles suffice.
        NakedSingles = "naked-singles",
        /// It needs hidden singles.
        HiddenSingles = "hidden-singles",
        /// It needs locked candidates.
        LockedCandidates = "locked-candidates",
        /// It needs naked pairs, triples or quads.
        NakedSubsets = "naked-subsets",
        /// It needs hidden pairs, triples or quads.
        HiddenSubsets = "hidden-subsets",
        /// It needs X-wings, swordfish or jellyfish.
        Fish = "fish",
        /// These rules do not solve it. So it is with every puzzle that is not unique.
        Search = "search",
    }
}

/// The work that a search did. It depends on the puzzle, the strategy and the limits alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// How often the search split a position in two.
    pub guesses: u64,
    /// Dead positions, the starting one aside.
    pub backtracks: u64,
    /// Cells fixed, summed over all positions that were not dead.
    pub fills: u64,
    /// The maximum depth of the guess stack.
    pub depth: u64,
}

/// The result of solving one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The verdict.
    pub status: Status,
    /// How many solutions were found, up to the limit.
    pub solutions: u64,
    /// The first of them.
    pub solution: Option<Grid>,
    /// The work done.
    pub counters: Counters,
    /// Whether the SAT solver finished the puzzle. If so, the counters stop where it began.
    pub handed_over: bool,
    /// The puzzle's share of the time spent solving, in nanoseconds.
    pub nanos: u64,
    /// Which clues clash, or that the SAT solver took over.
    pub note: Option<Box<str>>,
}

impl Outcome {
    /// What an unreadable record reports, and what a search starts from.
    pub const INVALID: Self = Self {
        status: Status::Invalid,
        solutions: 0,
        solution: None,
        counters: Counters { guesses: 0, backtracks: 0, fills: 0, depth: 0 },
        handed_over: false,
        nanos: 0,
        note: None,
    };

    /// Whether the counters cover the whole search.
    #[inline]
    pub fn ran_to_end(&self) -> bool {
        self.status != Status::GaveUp && !self.handed_over
    }

    /// Whether both could be right about one puzzle: the same status and count and, if it is
    /// unique, the same solution. One that gave up contradicts only a smaller final count.
    pub fn agrees_with(&self, other: &Self) -> bool {
        match (self.status, other.status) {
            (Status::GaveUp, Status::GaveUp) => true,
            (Status::GaveUp, _) => self.solutions <= other.solutions,
            (_, Status::GaveUp) => other.solutions <= self.solutions,
            (Status::Unique, Status::Unique) => self.solution == other.solution,
            (ours, theirs) => ours == theirs && self.solutions == other.solutions,
        }
    }
}

impl Status {
    /// The verdict of a search that ran to its end or to `limit` solutions.
    #[inline]
    pub fn of_finished(solutions: u64, limit: u64) -> Self {
        match solutions {
            0 => Self::Unsolvable,
            1 if limit == 1 => Self::Solved,
            1 => Self::Unique,
            _ => Self::Multiple,
        }
    }
}
