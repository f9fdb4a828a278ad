//! What text and tables have in common once they are open.

use std::io;
use std::sync::Arc;

use model::Result;

use super::chunk::Chunk;
use super::form::Form;
use super::schema::Schema;

/// The records that are still to be read.
pub(super) trait Rows: Send {
    /// As [`Source::divide`](super::Source::divide), for puzzles of so many `cells`.
    fn divide(&mut self, pieces: usize, largest: usize, cells: usize) -> io::Result<Option<u64>>;

    /// `file` is the input's name, for errors.
    fn next_chunk(&mut self, file: &str, schema: &Arc<Schema>) -> Result<Option<Chunk<'static>>>;

    /// As [`Input::skip_to`](super::Input::skip_to).
    fn skip_to(&mut self, position: u64);

    /// Whether a batch may have several chunks.
    fn joins_chunks(&self) -> bool;
}

/// What the head of an input has shown.
pub(super) struct Opened {
    pub rows: Box<dyn Rows>,
    /// `None` if the input has no puzzle.
    pub schema: Option<Schema>,
    pub form: Form,
    /// The bytes to be read, as they are stored, unless it is a stream.
    pub size: Option<u64>,
    /// The titles and the header above the first record.
    pub skipped_lines: u64,
}
