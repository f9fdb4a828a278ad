//! The solvers of ninefold: puzzles to outcomes, ratings and canonical forms.
//!
//! Read `alone` first: it is one whole search, in vector registers. [`Solver`] sends a few puzzles
//! there, and batches to the vector kernel in `planes`. What those cannot do goes to the plain engine
//! in `general`, which is also the reference that both are tested against.
//!
//! | module | job |
//! |---|---|
//! | `solver`, `parallel` | one thread's solver, and a slice on every thread |
//! | `route`, `plan` | which engine runs, and what a strategy such as `default` does there |
//! | `alone` | one search on classic 9x9, with a vector lane for each box |
//! | `planes` | the vector kernel: hundreds of searches at once. Its first page explains it |
//! | `general` | a safe, plain search on any layout, with a file for each rule |
//! | `sat` | clause learning, for the searches that have a heavy tail |
//! | `rating`, `grade`, `explain` | ratings by trial and error, grades, and the steps of one search |
//! | `canon` | the smallest equivalent of a classic puzzle |

mod alone;
mod canon;
mod explain;
mod general;
mod grade;
mod kernel_cache;
mod listing;
mod memory;
mod one_by_one;
mod options;
mod parallel;
mod patience;
mod plan;
mod planes;
mod rating;
mod route;
mod sat;
mod solver;
mod tally;
#[cfg(test)]
mod tests;

pub use alone::narrow;
pub use canon::canon;
pub use explain::{Removal, Step, explain};
pub use grade::grade;
pub use memory::keep_freed_memory;
pub use options::{SolveOptions, Timing};
pub use parallel::{solve, solve_batch};
pub use patience::{search_alone_with_patience, search_with_patience};
pub use rating::{Rated, Rating, rate};
pub use route::{Reach, Route};
pub use solver::Solver;
pub use tally::FollowUp;
