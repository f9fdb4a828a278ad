//! The one kind of source that every job reads.

use std::sync::Arc;

use model::{Layout, Result};

use super::chunk::Chunk;
use super::meter::Meter;
use crate::records::{Batch, Origin};

/// A file, or puzzles in memory that live for `'a`.
pub trait Source<'a>: Send {
    /// What all its records share.
    fn origin(&self) -> Arc<Origin>;

    /// The layout of its puzzles, unless each has regions of its own.
    fn layout(&self) -> Option<&Layout>;

    /// Sizes chunks so that there are `pieces` of them, or a multiple, of at most `largest` bytes.
    /// Returns about how many there will be, if that is known.
    fn divide(&mut self, pieces: usize, largest: usize) -> Result<Option<u64>>;

    /// Cuts off the next records, for any thread to parse. `None` at the end.
    fn next_chunk(&mut self) -> Result<Option<Chunk<'a>>>;

    /// Whether a batch may have several chunks.
    fn joins_chunks(&self) -> bool {
        true
    }

    /// Its progress.
    fn meter(&self) -> Meter {
        Meter::default()
    }

    /// Fails if the file changed while it was read. Call it after the last chunk.
    fn check_unchanged(&self) -> Result<()> {
        Ok(())
    }

    /// Reads the next chunk on the calling thread.
    fn read_batch(&mut self) -> Result<Option<Batch>> {
        let Some(chunk) = self.next_chunk()? else {
            self.check_unchanged()?;
            return Ok(None);
        };
        let mut batch = Batch::new(self.origin());
        let progress = (chunk.parse)(&mut batch)?;
        self.meter().add(progress);
        Ok(Some(batch))
    }
}
