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

pub(crate) use builder::{Builder, data_type};
pub(crate) use lists::{IntegerLists, is_list_of_reals, with_texts};
pub(crate) use numpy_writer::{NumpyWriter, fits_numpy};
pub(crate) use pandas::loses_its_order;
pub(crate) use parquet_writer::ParquetWriter;
pub use reader::error_behind_panic;
pub(crate) use reader::{Container, Job, Reader};
pub(crate) use take::take;
pub(crate) use types::{described, types_only};
pub(crate) use values::write_value;
