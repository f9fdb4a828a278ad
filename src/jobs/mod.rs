//! The jobs that walk a corpus. Each is the same four stages, with every core on the first three:
//!
//! 1. *read* a batch of records,
//! 2. *measure* its puzzles,
//! 3. *select* the records that go on,
//! 4. *write* rows, or the records as they were, in the input's order.
//!
//! A job is made with its outputs, run on any number of inputs, and finished.
//!
//! ```
//! use ninefold::{Corpus, Output, ReadOptions, SolveOptions, jobs};
//!
//! let input = "id,puzzle\na,1.....2..3.....4\nb,................\n";
//! let mut kept = Vec::new();
//! let mut filter = jobs::Filter::new(Output::to_writer(&mut kept), &SolveOptions::default());
//! filter.conditions.push("status=unique".parse()?);
//! filter.run(&mut Corpus::from_reader("example", input.as_bytes(), &ReadOptions::default())?)?;
//! filter.finish()?;
//! assert_eq!(kept, b"id,puzzle\na,1.....2..3.....4\n");
//! # Ok::<(), ninefold::Error>(())
//! ```

mod bystanders;
mod canon;
mod check;
mod columns;
mod dedupe;
mod filter;
mod listing;
pub(crate) mod options;
mod record_file;
mod row_file;
mod row_format;
mod sheet;
mod shuffle;
pub(crate) mod solve;
mod step_text;
mod steps;
#[cfg(feature = "parquet")]
mod table_format;

pub use canon::Canon;
pub(crate) use canon::forms;
pub use check::{Audit, Check, Score};
pub(crate) use dedupe::class_of;
pub use dedupe::{Dedupe, Duplicates};
pub use filter::{Filter, Tally};
pub use record_file::RecordFile;
pub(crate) use sheet::Sheet;
pub use shuffle::Shuffle;
pub use solve::Solve;
pub use steps::Steps;
