//! Bytes to records.
//!
//! 1. `container` unpacks an input, and `source` maps or streams its text.
//! 2. `sniff` ranks the readings of its head, and freezes the best as a `syntax` and a `schema`.
//! 3. `cutter` cuts a `chunk` of whole records at a time. Only this is serial.
//! 4. Any thread splits a chunk into a `row` for each record, and the schema reads its puzzle.
//!    What is no record as it stands goes to `recover`.
//!
//! `arrays` takes the place of steps 3 and 4 for Parquet and NumPy.

#[cfg(feature = "parquet")]
mod arrays;
mod chunk;
mod clean;
mod companion;
mod container;
mod cutter;
mod decoder;
mod line_count;
mod mapping;
mod meter;
mod one_puzzle;
mod options;
mod reader;
mod records;
mod recover;
mod regions;
mod rewrite;
mod row;
mod schema;
mod shape;
mod sniff;
mod source;
mod syntax;
pub mod text;

pub use chunk::Chunk;
pub use companion::{Accompanied, Answer, Companion};
pub use mapping::MayMap;
pub use meter::{Meter, Progress};
pub use one_puzzle::parse_puzzle;
pub use options::{InputFormat, ReadOptions, Shard};
pub use reader::Input;
pub use records::Records;
pub use regions::layout_from_region_map;
pub use rewrite::Edit;
pub use schema::LATE_MEMBERS;
pub use shape::IsUnique;
pub use source::read_text;
pub use syntax::Envelope;
