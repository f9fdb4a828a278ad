//! The jobs on puzzles in memory, with results in arrays that the caller owns.
//!
//! This is the pipeline of [`jobs`](crate::jobs) with another reader and another writer. It serves
//! the Python package, and is no part of the API.

mod equivalents;
mod input;
mod measuring;
mod target;
mod walk;

pub use equivalents::{canon, dedupe, shuffle};
pub use input::{Input, Items};
pub use measuring::{check, measure};
pub use target::{Target, name_width};
