//! A run of whole records, and parsing it. This is the part of reading that runs in parallel.

use std::ops::Range;
use std::sync::Arc;

use model::Result;

use super::clean::CleanRecords;
use super::feed::Bytes;
use super::frame::Frame;
use super::line_count::LineCount;
use super::meter::Progress;
use super::row::Row;
use super::schema::Schema;
use super::syntax::{Dialect, Framing};
use super::text::{self, Span};
use crate::records::Batch;

type Parse<'a> = Box<dyn FnOnce(&mut Batch) -> Result<Progress> + Send + 'a>;

pub struct Chunk<'a> {
    /// About how many records it has.
    pub records: usize,
    /// About how many bytes it and their results take.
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

/// The stretch of a chunk that the slow path has just gone over.
struct Step {
    /// The record's text with its titles, if the stretch is a record.
    record: Option<Span>,
    /// Where the next stretch starts.
    next: usize,
    /// How many lines further on that is.
    lines: u64,
}

impl TextChunk {
    fn parse(&self, batch: &mut Batch) -> Progress {
        let text = &self.bytes[..];
        let schema = &*self.schema;
        let records_before = batch.len();
        let shift = batch.text.len();
        if schema.wanted.whole_records {
            batch.text.extend_from_slice(text);
        }
        let framing = self.dialect.syntax.framing();
        let clean = CleanRecords::new(text, self.dialect.syntax.fast_path(), schema);
        let mut row = Row::new(text);
        let mut frames = self.frames.iter().peekable();
        let mut skipped_lines = 0;
        let mut at = 0;
        // Lines count from 0 until the chunks before this one have been counted.
        let mut line = 0;
        while at < text.len().min(self.wanted.end) {
            let is_wanted = at >= self.wanted.start;
            let next_frame = frames.peek().map_or(text.len(), |frame| frame.body.start);
            if is_wanted && let Some(clean) = &clean {
                let (count, next) =
                    clean.add(at..next_frame.min(self.wanted.end), line, shift, batch);
                if count > 0 {
                    at = next;
                    line += count as u64;
                    continue;
                }
            }
            row.clear();
            let step = match frames.next_if(|frame| frame.body.start == at) {
                Some(frame) => self.read_frame(frame, is_wanted, &mut row),
                None if framing == Framing::Line && is_wanted => self.read_line(at, &mut row),
                None => skip_line(&text[..next_frame], at, framing),
            };
            if let Some(whole) = step.record {
                schema.add_puzzle(&row, line, whole, shift, batch);
                schema.check_roles(&row, shift, batch);
                schema.add_fields(&row, batch);
                if framing == Framing::Markup {
                    batch.offsets.push(self.offset + at as u64);
                }
            } else if is_wanted && framing != Framing::Markup {
                skipped_lines += 1;
            }
            line += step.lines;
            at = step.next;
        }
        let first = self.lines.first_line((at == text.len()).then_some(line));
        for line in &mut batch.list.lines[records_before..] {
            *line += first;
        }
        let records = (batch.len() - records_before) as u64;
        Progress { records, skipped_lines, stored_bytes: 0, end: self.offset + text.len() as u64 }
    }

    #[inline]
    fn read_frame(&self, frame: &Frame, is_wanted: bool, row: &mut Row<'_>) -> Step {
        let Dialect { syntax, skipped, .. } = &*self.dialect;
        frame.start(row);
        let is_record = is_wanted && syntax.read(frame.body.clone(), &self.schema, skipped, row);
        Step {
            record: is_record.then(|| frame.whole.clone()),
            next: frame.next,
            lines: text::count_breaks(&row.text[frame.body.start..frame.next]),
        }
    }

    #[inline]
    fn read_line(&self, start: usize, row: &mut Row<'_>) -> Step {
        let Dialect { syntax, skipped, .. } = &*self.dialect;
        let line = syntax.read_line(start, &self.schema, skipped, row);
        Step { record: line.is_record.then_some(start..line.next), next: line.next, lines: 1 }
    }
}

/// Passes over the line at `start`, or over as much of it as `text` has.
#[inline]
fn skip_line(text: &[u8], start: usize, framing: Framing) -> Step {
    let (end, next) = text::line_end(text, start);
    let is_whole_line = framing == Framing::Line || end < next;
    Step { record: None, next, lines: u64::from(is_whole_line) }
}
