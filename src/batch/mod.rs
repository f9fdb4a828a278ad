//! Work on every core: chunks in, results out in order, in bounded memory.
//!
//! Everything here runs on the caller's rayon pool.

mod corpus;
pub(crate) mod ordered;
mod pace;
mod solve;

pub(crate) use corpus::process;
pub use ordered::EarlyOutput;
pub use solve::{solve, solve_batch};
