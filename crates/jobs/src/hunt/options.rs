//! What to hunt for.

use engine::SolveOptions;
use model::{Cancel, Error, Result, Strategy};

use super::neighbourhood::Neighbourhood;
use crate::measures::{Condition, MeasureOptions};

/// Which puzzles a seed leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quarry {
    /// The other unique puzzles in its neighbourhood.
    Near {
        /// Which puzzles those are.
        neighbourhood: Neighbourhood,
        /// What one round keeps seeds the next. With more than one, each class comes only once, and
        /// those of the seeds not at all.
        rounds: u64,
    },
    /// The minimal puzzles among its clues.
    Minimal {
        /// The solves that one seed may take.
        budget: u64,
    },
}

/// What to hunt for, and what to keep. Start from [`new`](Self::new), and set fields.
#[derive(Clone, Debug)]
pub struct HuntOptions {
    /// Which puzzles a seed leads to.
    pub quarry: Quarry,
    /// Conditions on our own columns, as the default options give them. All must hold.
    pub conditions: Vec<Condition>,
    /// Settings of the optional columns among those.
    pub measures: MeasureOptions,
    /// Keeps only the first puzzle of each class of equivalent ones.
    pub distinct: bool,
    /// Finds the solution of each puzzle that is kept.
    pub with_solutions: bool,
    /// Finds its grade.
    pub with_grades: bool,
    /// Stops the run from another thread.
    pub cancel: Cancel,
}

impl HuntOptions {
    /// Options that keep every puzzle.
    pub fn new(quarry: Quarry) -> Self {
        Self {
            quarry,
            conditions: Vec::new(),
            measures: MeasureOptions::default(),
            distinct: false,
            with_solutions: false,
            with_grades: false,
            cancel: Cancel::default(),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.quarry {
            Quarry::Near { rounds: 0, .. } => {
                Err(Error::invalid("there must be at least one round"))
            }
            Quarry::Near { neighbourhood, .. } => neighbourhood.check(),
            Quarry::Minimal { .. } => Ok(()),
        }
    }

    pub(super) fn rounds(&self) -> u64 {
        match self.quarry {
            Quarry::Near { rounds, .. } => rounds,
            Quarry::Minimal { .. } => 1,
        }
    }

    /// The default options of a solver, with this run's means of being stopped.
    pub(super) fn solve_options(&self) -> SolveOptions {
        SolveOptions { cancel: self.cancel.clone(), ..SolveOptions::default() }
    }

    /// The options for testing candidates, of which only the status matters.
    pub(super) fn test_options(&self) -> SolveOptions {
        SolveOptions { strategy: Strategy::default_without_pairs(), ..self.solve_options() }
    }
}
