//! Puzzles to outcomes.
//!
//! [`Solver`] sends classic 9x9 puzzles to the vector kernel in `classic` and the rest to the
//! plain engine in `general`, which is also the reference that the kernel is tested against.

mod classic;
mod explain;
mod general;
mod grade;
mod options;
mod plan;
mod sat;
mod solver;
mod tally;

pub use explain::{Removal, Step, explain};
pub use options::{Backend, SolveOptions, Timing};
pub use solver::Solver;
