//! Puzzles in memory as one more source of records, and the caller's arrays as one more output.
//!
//! It serves the Python package, and is no part of the API.

mod input;
mod jobs;
mod source;
mod target;

pub use input::{Input, Items};
pub use jobs::{canon, check, compare, dedupe, measure, shuffle};
pub use model::{BatchBranching, BatchRule, Positions};
pub use target::{Target, name_width};
