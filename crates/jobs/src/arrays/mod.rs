//! The jobs on puzzles in memory, for the Python package.
//!
//! An [`Input`] is one more source of records, and the caller's [`Target`]s are one more sink. So these
//! jobs have the same loop, and the same work on each batch, as those on files.

mod input;
mod jobs;
mod source;
mod target;

pub use input::{Input, Items};
pub use jobs::{SCORE_WIDTH, canon, check, compare, dedupe, hunt, measure, shuffle};
pub use target::{LongText, Target, name_width};
