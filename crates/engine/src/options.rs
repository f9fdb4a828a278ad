//! What a caller can choose about solving.

use model::{Cancel, Strategy, named_enum};
use vector::Backend;

named_enum! {
    /// How [`Outcome::nanos`](model::Outcome::nanos) is measured.
    pub enum Timing as "timing" {
        /// Puzzles that share a vector share its time, by the steps that each took.
        Shared = "shared",
        /// Puzzles are solved and clocked one at a time, which is much slower.
        Exact = "exact",
    }
}

/// How to solve. Start from `default()` and set fields.
#[derive(Clone, Debug)]
pub struct SolveOptions {
    /// The rules and the branching.
    pub strategy: Strategy,
    /// Stop at this many solutions. The default, 2, proves uniqueness.
    pub limit: u64,
    /// Give up rather than make more guesses than this on one puzzle.
    pub max_guesses: Option<u64>,
    /// The code that solves puzzles.
    pub backend: Backend,
    /// How time per puzzle is measured.
    pub timing: Timing,
    /// Stops the run from another thread.
    pub cancel: Cancel,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            strategy: Strategy::default(),
            limit: 2,
            max_guesses: None,
            backend: Backend::Auto,
            timing: Timing::Shared,
            cancel: Cancel::default(),
        }
    }
}
