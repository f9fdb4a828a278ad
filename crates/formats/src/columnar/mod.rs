//! Parquet and NumPy files, to and from Arrow arrays. Nothing here knows about puzzles.
//!
//! | file | job |
//! |---|---|
//! | `reader` | any rows of a file of either format; start here |
//! | `parquet_reader`, `parquet_writer` | Parquet |
//! | `pandas`, `categories`, `dictionary`, `old_timestamps`, `types` | what it takes to write a Parquet table back with its types |
//! | `numpy_reader`, `numpy_array`, `numpy_header`, `numpy_writer` | NumPy |
//! | `values`, `lists` | arrays to text, and to the cells of grids |
//! | `builder`, `take`, `replace` | new arrays: of values, of some rows, and with new grids |

mod builder;
mod categories;
mod dictionary;
mod lists;
mod numpy_array;
mod numpy_header;
mod numpy_reader;
mod numpy_writer;
mod old_timestamps;
mod pandas;
mod parquet_reader;
mod parquet_writer;
mod reader;
mod replace;
mod take;
mod types;
mod values;

pub(crate) use builder::{Builder, data_type};
pub(crate) use lists::{IntegerLists, is_list_of_reals};
pub(crate) use numpy_reader::OtherArray;
pub(crate) use numpy_writer::{NumpyWriter, fits_numpy};
pub(crate) use parquet_writer::ParquetWriter;
pub use reader::error_behind_panic;
pub(crate) use reader::{Container, Job, Reader};
pub(crate) use replace::with_texts;
pub(crate) use take::take;
pub(crate) use types::{described, metadata_for, types_only};
pub(crate) use values::write_value;
