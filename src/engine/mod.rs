//! Puzzles to outcomes.
//!
//! [`Solver`] sends batches to the vector kernel in `planes`, and what that cannot do to the plain
//! engine in `general`, which is also the reference that the kernel is tested against.

mod explain;
pub(crate) mod explainer;
mod general;
mod grade;
mod kernel_cache;
mod listing;
mod one_by_one;
mod options;
mod patience;
mod plan;
mod planes;
mod rating;
mod route;
mod sat;
mod solver;
mod tally;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub use explain::{Removal, Step, explain};
pub(crate) use grade::grade;
pub use options::{SolveOptions, Timing};
pub use patience::search_with_patience;
pub(crate) use rating::{Rated, Rating, rate};
pub(crate) use route::Route;
pub use solver::Solver;
pub(crate) use tally::FollowUp;
