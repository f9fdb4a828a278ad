//! Parquet and NumPy files, to and from Arrow arrays. Nothing here knows about puzzles.

mod builder;
mod lists;
mod numpy_header;
mod numpy_reader;
mod numpy_writer;
mod pandas;
mod parquet_reader;
mod parquet_writer;
mod reader;
mod take;
mod types;
mod values;
mod writer;

pub use builder::{Builder, data_type};
pub use lists::with_texts;
pub(crate) use lists::{IntegerLists, is_list_of_reals};
pub use numpy_writer::fits_numpy;
pub use pandas::loses_its_order;
pub use reader::{Container, Job, Reader, error_behind_panic};
pub use take::take;
pub use types::{described, types_only};
pub(crate) use values::write_value;
pub use writer::Writer;
