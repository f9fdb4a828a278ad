//! Bytes to records.
//!
//! A `source` maps or streams an input. `detect` looks at its head and settles a `dialect`: the
//! `syntax`, the columns, and the `decoder` for cells. The [`Corpus`] then cuts `chunk`s of whole
//! records, one at a time, and any thread can parse a chunk.

mod chunk;
mod decoder;
mod detect;
mod dialect;
mod dimacs;
mod layout_file;
mod mapping;
mod meter;
mod one_puzzle;
mod options;
mod reader;
mod source;
mod syntax;
mod text;

pub(crate) use chunk::Chunk;
pub use meter::Meter;
pub use options::{InputFormat, ReadOptions, Shard};
pub use reader::{Corpus, Envelope};

/// The longest line or record. It is also the largest chunk, so the limit does not depend on
/// where chunks happen to be cut.
const MAX_RECORD_BYTES: usize = 1 << 20;
/// Bounds the memory of a chunk whose records are tiny.
const MAX_CHUNK_RECORDS: usize = 1 << 14;
