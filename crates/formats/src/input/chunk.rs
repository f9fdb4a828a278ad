//! A run of whole records, and parsing it. This is the part of reading that runs in parallel.

use std::ops::Range;
use std::sync::Arc;

use model::Result;

use super::clean::CleanRecords;
use super::feed::Bytes;
use super::line_count::LineCount;
use super::meter::{Doubts, Progress};
use super::row::Row;
use super::schema::Schema;
use super::syntax::{Dialect, Frame, Splitter};
use super::text;
use crate::records::Batch;

type Parse<'a> = Box<dyn FnOnce(&mut Batch) -> Result<Progress> + Send + 'a>;

pub struct Chunk<'a> {
    /// About how many records it has, and the memory that it and their results take.
    pub records: usize,
    pub weight: usize,
    /// Adds its records to a batch.
    pub parse: Parse<'a>,
}

impl Chunk<'_> {
    pub(super) fn of_text(chunk: TextChunk, stored_bytes: u64) -> Self {
        const RESULT_BYTES: usize = 128;
        let records = chunk.frames.len().max(chunk.bytes.len() / chunk.dialect.record_bytes);
        Self {
            records,
            weight: 2 * chunk.bytes.len() + RESULT_BYTES * records,
            parse: Box::new(move |batch| Ok(Progress { stored_bytes, ..chunk.parse(batch) })),
        }
    }
}

pub(super) struct TextChunk {
    pub bytes: Arc<Bytes>,
    /// The records. Where each line is one, only those that have several lines.
    pub frames: Vec<Frame>,
    pub lines: Arc<LineCount>,
    /// Where it starts in the input.
    pub offset: u64,
    /// The offsets at which a record must start to be read. A shard narrows them.
    pub wanted: Range<usize>,
    pub dialect: Arc<Dialect>,
    pub schema: Arc<Schema>,
}

impl TextChunk {
    fn parse(&self, batch: &mut Batch) -> Progress {
        let (text, dialect, schema) = (&self.bytes[..], &*self.dialect, &*self.schema);
        let (before, shift) = (batch.len(), batch.text.len());
        if schema.wanted.whole_records {
            batch.text.extend_from_slice(text);
        }
        let (mut splitter, mut row) = (Splitter::new(dialect), Row::new(text));
        let (mut frames, mut progress) = (self.frames.iter().peekable(), Progress::default());
        let is_by_line = dialect.syntax.is_by_line();
        let clean = CleanRecords::new(text, dialect, schema);

        // Lines count from 0 until the chunks before this one have been counted.
        let (mut at, mut line, mut doubts) = (0, 0, Doubts::default());
        while at < text.len().min(self.wanted.end) {
            let is_wanted = at >= self.wanted.start;
            if let Some(clean) = clean.as_ref().filter(|_| is_wanted) {
                let end = frames.peek().map_or(text.len(), |frame| frame.body.start);
                let (count, next) = clean.add(at..end.min(self.wanted.end), line, shift, batch);
                (at, line) = (next, line + count as u64);
                if count > 0 {
                    continue;
                }
            }
            let frame = frames.next_if(|frame| frame.body.start == at);
            row.clear();
            let (is_record, whole, next) = match frame {
                Some(frame) => {
                    frame.start(&mut row);
                    let is_record =
                        is_wanted && splitter.split_frame(frame.body.clone(), schema, &mut row);
                    (is_record, frame.whole.clone(), frame.next)
                }
                None if is_by_line && is_wanted => {
                    let (is_record, next) = splitter.split_line(at, schema, &mut row);
                    (is_record, at..next, next)
                }
                None => {
                    let next = frames.peek().map_or(text.len(), |frame| frame.body.start);
                    (false, 0..0, text::line_end(&text[..next], at).1)
                }
            };
            if is_record {
                schema.add_puzzle(&row, line, whole, shift, batch);
                schema.add_fields(&row, line, batch, &mut doubts);
                batch
                    .offsets
                    .extend(dialect.syntax.shares_lines().then_some(self.offset + at as u64));
            } else {
                progress.skipped_lines += u64::from(is_wanted && !dialect.syntax.shares_lines());
            }
            line +=
                if frame.is_none() && is_by_line { 1 } else { text::count_breaks(&text[at..next]) };
            at = next;
        }
        let first = self.lines.first_line((at == text.len()).then_some(line));
        batch.list.lines[before..].iter_mut().for_each(|line| *line += first);
        doubts.report(&schema.meter, first);
        Progress { records: (batch.len() - before) as u64, ..progress }
    }
}
