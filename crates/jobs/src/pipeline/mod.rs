//! The jobs that walk a corpus. Each is the same four stages, with every core on the first three:
//!
//! 1. *read* a batch of records,
//! 2. *measure* its puzzles,
//! 3. *select* the records that go on,
//! 4. *write* rows, or the records as they were, in the input's order.

mod bystanders;
mod canon;
mod check;
mod columns;
mod dedupe;
mod filter;
mod listing;
pub mod options;
mod record_file;
mod row_file;
mod row_format;
mod sheet;
mod shuffle;
pub mod solve;
mod step_text;
mod steps;
#[cfg(feature = "parquet")]
mod table_format;

pub use canon::{Canon, forms};
pub use check::{Audit, Check, Score};
pub(crate) use dedupe::class_of;
pub use dedupe::{Dedupe, Duplicates};
pub use filter::{Filter, Tally};
pub use record_file::RecordFile;
pub use sheet::Sheet;
pub use shuffle::Shuffle;
pub use solve::Solve;
pub use steps::Steps;
