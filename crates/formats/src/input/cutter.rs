//! Cutting text into chunks of whole records. This is the part of reading that is serial.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use model::{Error, Result};

use super::chunk::{Chunk, TextChunk};
use super::feed::{Bytes, Feed};
use super::frame::{Cut, Window};
use super::line_count::LineCount;
use super::rows::Rows;
use super::schema::Schema;
use super::syntax::{Dialect, Framer};
use super::text::{self, MAX_RECORD_BYTES};

pub(super) struct Cutter {
    feed: Feed,
    dialect: Arc<Dialect>,
    framer: Framer,
    /// The line count of the last chunk.
    lines: Arc<LineCount>,
    /// The offsets at which the records of this shard start.
    wanted: Range<u64>,
    chunk_bytes: usize,
    /// The file's length, if its bytes are the text.
    length: Option<u64>,
    /// Otherwise, how much of the file has been unpacked.
    stored_bytes_read: Arc<AtomicU64>,
    /// How far into the stored file the chunks so far reach.
    progress: u64,
}

impl Cutter {
    /// Also returns the number of lines above the data.
    pub fn new(
        mut feed: Feed,
        dialect: Dialect,
        wanted: Range<u64>,
        length: Option<u64>,
        stored_bytes_read: Arc<AtomicU64>,
    ) -> (Self, u64) {
        let above = text::count_breaks(&feed.take(dialect.data_start));
        let cutter = Self {
            feed,
            framer: dialect.syntax.framer(),
            dialect: Arc::new(dialect),
            lines: LineCount::before(above + 1),
            progress: wanted.start,
            wanted,
            chunk_bytes: MAX_RECORD_BYTES,
            length,
            stored_bytes_read,
        };
        (cutter, above)
    }
}

impl Rows for Cutter {
    fn skip_to(&mut self, position: u64) {
        self.wanted.start = self.wanted.start.max(position);
    }

    fn joins_chunks(&self) -> bool {
        !self.feed.is_by_line()
    }

    fn divide(&mut self, pieces: usize, largest: usize, _: usize) -> std::io::Result<Option<u64>> {
        /// How far a stream is read ahead to learn whether it is short.
        const LOOK_AHEAD: usize = 4 << 20;
        /// Cuts fall short of the mark by part of a line, which must not add up to a last sliver.
        const SLACK: usize = 256;
        let largest = largest.min(MAX_RECORD_BYTES);
        let start = self.feed.offset.max(self.wanted.start);
        let left = match self.length {
            Some(length) => Some(length.min(self.wanted.end).saturating_sub(start)),
            None => {
                let (text, is_end) =
                    self.feed.window(LOOK_AHEAD.min(4 * pieces * largest), false)?;
                is_end.then_some(text.len() as u64)
            }
        };
        self.chunk_bytes = left.map_or(largest, |left| {
            let chunks = left.div_ceil(largest as u64).max(1).next_multiple_of(pieces as u64);
            (left.div_ceil(chunks) as usize + SLACK).min(largest)
        });
        Ok(left.map(|left| left.div_ceil(self.chunk_bytes as u64)))
    }

    fn next_chunk(&mut self, name: &str, schema: &Arc<Schema>) -> Result<Option<Chunk<'static>>> {
        while self.feed.offset < self.wanted.end {
            let offset = self.feed.offset;
            let Some(Cut { length, frames, .. }) = self.next_cut(name, schema)? else { break };
            let bytes: Arc<Bytes> = Arc::new(self.feed.take(length));
            self.lines = self.lines.followed_by(&bytes);
            if self.feed.offset <= self.wanted.start {
                // The chunk lies before this shard. Counting its lines now frees its text.
                self.lines.next_line();
                continue;
            }
            let within = |at: u64| at.saturating_sub(offset).min(length as u64) as usize;
            let reached = match self.length {
                Some(_) => self.feed.offset.min(self.wanted.end),
                None => self.stored_bytes_read.load(Ordering::Relaxed),
            };
            let stored_bytes = reached.saturating_sub(self.progress);
            self.progress = reached;
            let wanted = within(self.wanted.start)..within(self.wanted.end);
            let dialect = Arc::clone(&self.dialect);
            let schema = Arc::clone(schema);
            let lines = Arc::clone(&self.lines);
            let chunk = TextChunk { bytes, frames, lines, offset, wanted, dialect, schema };
            return Ok(Some(Chunk::of_text(chunk, stored_bytes)));
        }
        Ok(None)
    }
}

impl Cutter {
    /// Widens the window until it holds a whole record.
    fn next_cut(&mut self, name: &str, schema: &Schema) -> Result<Option<Cut>> {
        let is_far_before_shard = self.feed.offset + (MAX_RECORD_BYTES as u64) < self.wanted.start;
        let mut size = if is_far_before_shard { MAX_RECORD_BYTES } else { self.chunk_bytes };
        let mut waits = false;
        loop {
            let (text, is_end) =
                self.feed.window(size, waits).map_err(|cause| Error::read(name, cause))?;
            let cut = (self.framer)(Window { text, is_end }, Some(schema));
            if cut.length > 0 {
                return Ok(Some(cut));
            }
            if let Some(cause) = cut.fatal {
                return Err(Error::at_line(name, self.lines.next_line(), cause));
            }
            if is_end {
                return Ok(None);
            }
            if text.len() == MAX_RECORD_BYTES {
                return Err(Error::at_line(name, self.lines.next_line(), text::TOO_LONG));
            }
            size = (2 * size).min(MAX_RECORD_BYTES);
            waits = true;
        }
    }
}
