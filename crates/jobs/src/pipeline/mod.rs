//! The jobs that walk a corpus. Each is the same four stages, with every core on the first three:
//!
//! 1. *read* a batch of records from a [`Source`](formats::input::Source),
//! 2. *measure* its puzzles,
//! 3. *select* the records that go on,
//! 4. *write* rows, or the records as they were, to a [`Writer`](formats::sink::Writer).
//!
//! A job is made with its outputs, run on any number of inputs, and finished. `filter` is the
//! shortest, and `rows` has the loop that they share.

mod canon;
mod check;
mod columns;
mod dedupe;
mod filter;
mod listing;
mod options;
mod ranking;
mod rows;
mod score;
mod shuffle;
mod solve;
mod step_text;
mod steps;
mod tally;

pub use canon::Canon;
pub(crate) use canon::{Class, canonical_forms, class_of};
pub use check::{Audit, Check};
pub use dedupe::{Dedupe, Duplicates};
pub use filter::Filter;
pub use options::WriteOptions;
pub use ranking::{End, Ranking};
pub(crate) use rows::{BatchRows, encode_rows, write_rows};
pub use score::Score;
pub(crate) use score::ScoreColumns;
pub use shuffle::Shuffle;
pub(crate) use shuffle::symmetry_of;
pub use solve::{Solve, solve_corpus, solve_file};
pub use steps::Steps;
pub use tally::Tally;
