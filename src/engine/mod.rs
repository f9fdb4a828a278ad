//! Puzzles to outcomes.
//!
//! [`Solver`] sends batches to the vector kernel in `planes`, and what that cannot do to the plain
//! engine in `general`, which is also the reference that the kernel is tested against.

mod explain;
mod general;
mod grade;
mod kernel_cache;
mod listing;
mod options;
mod plan;
mod planes;
mod rating;
mod route;
mod sat;
mod solver;
mod tally;

pub use explain::{Removal, Step, explain};
pub use options::{SolveOptions, Timing};
pub(crate) use rating::{Rated, Rating, rate};
pub(crate) use route::Route;
pub use solver::Solver;
pub(crate) use tally::FollowUp;
