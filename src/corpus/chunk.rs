//! A run of whole records, and parsing it. This is the part of reading that runs in parallel.

use std::ops::Range;
use std::sync::Arc;

use super::dialect::Dialect;
use super::meter::Passed;
use super::source::Bytes;
use super::syntax::{Frame, Syntax};
use super::text::{self, Span};
use crate::model::{Batch, Puzzle};

pub(crate) struct Chunk {
    pub(super) bytes: Bytes,
    /// The records, unless each line is one.
    pub(super) frames: Option<Vec<Frame>>,
    pub(super) first_line: u64,
    /// Where it starts in the input.
    pub(super) offset: u64,
    pub(super) lines: u64,
    /// The offsets at which a record must start to be read. A shard narrows them.
    pub(super) wanted: Range<usize>,
    pub(super) dialect: Arc<Dialect>,
    /// How many bytes of the input as it is stored this chunk stands for.
    pub(super) stored_bytes: u64,
}

impl Chunk {
    /// Roughly the memory that it and its results take.
    pub(crate) fn weight(&self) -> usize {
        const PER_RECORD: usize = 128;
        2 * self.bytes.len() + PER_RECORD * self.records()
    }

    pub(crate) fn records(&self) -> usize {
        self.frames.as_ref().map_or(self.lines as usize, Vec::len)
    }

    /// Adds its records to `batch`.
    pub(crate) fn parse(self, batch: &mut Batch) -> Passed {
        let before = batch.entries.len();
        if self.dialect.whole_records {
            batch.text.extend_from_slice(&self.bytes);
        }
        let skipped_lines = match &self.frames {
            Some(frames) => self.parse_frames(frames, batch),
            None => self.parse_lines(batch),
        };
        Passed {
            stored_bytes: self.stored_bytes,
            records: (batch.entries.len() - before) as u64,
            skipped_lines,
        }
    }

    /// Returns the number of lines skipped, as does `parse_frames`.
    fn parse_lines(&self, batch: &mut Batch) -> u64 {
        let (text, dialect) = (&self.bytes[..], &*self.dialect);
        let is_plain = dialect.is_plain_classic();
        let (mut start, mut line, mut skipped) = (0, self.first_line, 0);
        while start < text.len().min(self.wanted.end) {
            let is_wanted = start >= self.wanted.start;
            let read =
                |clues: &mut _| dialect.syntax.plain_line(text, start, &dialect.columns, clues);
            if is_plain
                && is_wanted
                && let Some(next) = batch.push_classic(line, read)
            {
                start = next;
            } else {
                let (end, next) = text::line_end(text, start);
                if is_wanted && !self.parse_record(start..end, next, None, line, batch) {
                    skipped += 1;
                }
                start = next;
            }
            line += 1;
        }
        skipped
    }

    fn parse_frames(&self, frames: &[Frame], batch: &mut Batch) -> u64 {
        let (mut line, mut counted_to, mut skipped) = (self.first_line, 0, 0);
        for frame in frames {
            line += text::count_breaks(&self.bytes[counted_to..frame.body.start]);
            counted_to = frame.body.start;
            if !self.wanted.contains(&frame.body.start) {
                continue;
            }
            if !self.parse_record(frame.body.clone(), frame.whole.end, Some(frame), line, batch) {
                skipped += 1;
            } else if matches!(self.dialect.syntax, Syntax::Grids(_)) {
                skipped += text::count_breaks(&self.bytes[frame.whole.start..frame.body.start]);
            }
        }
        skipped
    }

    /// Adds the record at `body`, or returns false if that is none: a comment, say.
    fn parse_record(
        &self,
        body: Span,
        next: usize,
        frame: Option<&Frame>,
        line: u64,
        batch: &mut Batch,
    ) -> bool {
        let dialect = &*self.dialect;
        let Some(mut parts) = dialect.syntax.parts(&self.bytes, body.clone(), dialect) else {
            return false;
        };
        parts.fault = frame.and_then(|frame| frame.fault.clone()).or(parts.fault);
        let whole = frame.map_or(body.start, |frame| frame.whole.start)..next;
        let puzzle = dialect.puzzle(&parts, batch.puzzles.last().map(Puzzle::layout));
        let mut extras = dialect.extras(parts, whole, self.offset + body.start as u64);
        if let Some(extras) = extras.as_mut().filter(|_| dialect.whole_records) {
            extras.shift(batch.text.len() - self.bytes.len());
        }
        batch.push(line, puzzle, extras);
        true
    }
}
