//! Files as bytes: outputs that appear whole or not at all, and inputs that are read out of order.

mod backlog;
mod compression;
mod names;
mod output;
mod slice;
mod target;
mod temporary;

#[cfg(feature = "parquet")]
pub(crate) use backlog::Backlog;
pub use backlog::Chores;
pub use names::{check_name, extension, is_named};
pub use output::{Output, Outputs};
pub(crate) use slice::Slice;
pub(crate) use temporary::Temporary;
