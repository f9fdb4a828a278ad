//! What a caller can choose about solving.

use super::classic;
use super::plan::Plan;
use crate::model::{Cancel, Error, Layout, Result, Strategy, named_enum};

named_enum! {
    /// The code that solves classic 9x9 puzzles. All give the same results and counters.
    pub enum Backend as "back end" {
        /// The fastest that this CPU has.
        Auto = "auto",
        /// The vector kernel on AVX-512, as in Intel's Ice Lake, AMD's Zen 4 and later.
        Avx512 = "avx512",
        /// The vector kernel on AVX2.
        Avx2 = "avx2",
        /// The vector kernel on 64-bit Arm.
        Neon = "neon",
        /// The vector kernel on whatever every CPU of the target has.
        Portable = "portable",
        /// The plain engine that solves all other layouts too.
        General = "general",
    }
}

named_enum! {
    /// How [`Outcome::nanos`](crate::Outcome::nanos) is measured.
    pub enum Timing as "timing" {
        /// Puzzles that share a vector share its time, by the steps that each took.
        Shared = "shared",
        /// Puzzles are solved and clocked one at a time, which is much slower.
        Exact = "exact",
    }
}

impl Backend {
    /// Whether this CPU can run it.
    pub fn is_available(self) -> bool {
        matches!(self, Self::Auto | Self::General) || classic::kernel(self).is_some()
    }

    /// Itself, or for `Auto` the best that is available.
    pub(super) fn resolve(self) -> Result<Self> {
        let mut available = Self::ALL[1..].iter().copied().filter(|backend| backend.is_available());
        match self {
            Self::Auto => Ok(available.next().unwrap_or(Self::General)),
            _ if self.is_available() => Ok(self),
            _ => {
                let names = available.map(Self::name).collect::<Vec<_>>().join(", ");
                Err(Error::invalid(format!(
                    "this CPU cannot run the {self} back end; it has {names}"
                )))
            }
        }
    }
}

/// How to solve. Start from `default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The rules and the branching.
    pub strategy: Strategy,
    /// Stop at this many solutions. The default, 2, proves uniqueness.
    pub limit: u64,
    /// Give up rather than make more guesses than this on one puzzle.
    pub max_guesses: Option<u64>,
    /// The code that solves classic 9x9 puzzles.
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

impl SolveOptions {
    /// The back end that runs for puzzles of `layout`: never `Auto`, and `General` for whatever
    /// the vector kernel cannot do.
    ///
    /// # Errors
    /// If this CPU lacks the chosen back end, or the limit is 0.
    pub fn backend_for(&self, layout: &Layout) -> Result<Backend> {
        if self.limit == 0 {
            return Err(Error::invalid("the limit on solutions must be at least 1"));
        }
        let backend = self.backend.resolve()?;
        let plan = Plan::new(&self.strategy, layout).filter(|_| layout.is_classic());
        Ok(if plan.is_some_and(|plan| classic::supports(&plan)) {
            backend
        } else {
            Backend::General
        })
    }
}
