//! Files as bytes: outputs that appear whole or not at all, and inputs that are read out of order.

mod backlog;
mod compression;
mod identity;
mod journal;
mod names;
mod output;
mod slice;
mod target;
mod temporary;

#[cfg(feature = "parquet")]
pub(crate) use backlog::Backlog;
pub use backlog::Chores;
pub use identity::Identity;
pub use journal::{Checkpoint, Resumption, Unfinished};
pub use names::{check_name, extension, is_named};
pub(crate) use output::CANNOT_RESUME;
pub use output::{Output, Outputs};
pub(crate) use slice::Slice;
pub(crate) use temporary::Temporary;
