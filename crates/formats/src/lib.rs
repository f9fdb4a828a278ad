//! Files to records, and rows to files. Nothing here solves a puzzle.
//!
//! There is one way in and one way out:
//!
//! - An [`input::Input`] is a file whose format has been detected. A job says which fields it wants
//!   in an [`input::Request`], and gets an [`input::Source`] of batches of [`records`].
//! - A [`sink::Writer`] takes rows in any [`sink::OutputFormat`], or records as they were.
//!
//! Start with the first pages of [`input`] and [`sink`]. Each module uses only those below it here:
//!
//! | module | job |
//! |---|---|
//! | [`sink`] | the one way out, with a file for each format |
//! | [`companion`] | a second file with an answer or a count for each puzzle |
//! | [`rewrite`] | a record with another puzzle in place of its own |
//! | [`shapes`] | layout files and DIMACS graphs |
//! | [`input`] | the one way in: unpacking, detecting the format, and parsing |
//! | `columnar` | Parquet and NumPy as Arrow arrays, with the feature `parquet` |
//! | [`writing`] | values as text: CSV, JSON and drawings |
//! | [`records`] | batches of records, and the values of their fields |
//! | [`files`] | outputs that appear whole or not at all |

#[cfg(feature = "parquet")]
mod columnar;
pub mod companion;
pub mod files;
pub mod input;
pub mod records;
pub mod rewrite;
pub mod shapes;
pub mod sink;
pub mod writing;

#[cfg(feature = "parquet")]
pub use columnar::error_behind_panic;
