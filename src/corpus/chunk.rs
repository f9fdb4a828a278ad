//! A run of whole records, and parsing it. This is the part of reading that runs in parallel.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::meter::Progress;
use super::row::Row;
use super::schema::Schema;
use super::source::Bytes;
use super::syntax::{Dialect, Frame, Splitter, Syntax};
use super::text;
use crate::model::{Batch, Result};

/// A number that is counted by the first thread that needs it.
pub(super) type Count = Arc<LazyLock<u64, Box<dyn FnOnce() -> u64 + Send>>>;
type Parse = Box<dyn FnOnce(&mut Batch) -> Result<Progress> + Send>;

pub(crate) struct Chunk {
    /// About how many records it has, and the memory that it and their results take.
    pub records: usize,
    pub weight: usize,
    pub(super) breaks: Option<Count>,
    pub(super) parse: Parse,
}

impl Chunk {
    pub(super) fn of_text(chunk: TextChunk, stored_bytes: u64) -> Self {
        const RESULT_BYTES: usize = 128;
        let records = chunk.frames.len().max(chunk.bytes.len() / chunk.dialect.record_bytes);
        Self {
            records,
            weight: 2 * chunk.bytes.len() + RESULT_BYTES * records,
            breaks: Some(Arc::clone(&chunk.breaks)),
            parse: Box::new(move |batch| Ok(Progress { stored_bytes, ..chunk.parse(batch) })),
        }
    }

    /// Later chunks need this for their line numbers, so it comes before any parsing.
    pub fn count_lines(&self) {
        self.breaks.iter().for_each(|breaks| _ = LazyLock::force(breaks));
    }

    /// Adds its records to `batch`.
    pub fn parse(self, batch: &mut Batch) -> Result<Progress> {
        (self.parse)(batch)
    }
}

pub(super) struct TextChunk {
    pub bytes: Arc<Bytes>,
    /// The records. Where each line is one, only those that have several lines.
    pub frames: Vec<Frame>,
    pub first_line: Count,
    pub breaks: Count,
    pub next_line: Count,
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
        // That lets go of these bytes, which the count would otherwise hold.
        LazyLock::force(&self.next_line);
        let (before, shift) = (batch.len(), batch.text.len());
        if schema.whole_records {
            batch.text.extend_from_slice(text);
        }
        let (mut splitter, mut row) = (Splitter::new(dialect), Row::new(text));
        let (mut frames, mut progress) = (self.frames.iter().peekable(), Progress::default());
        let is_by_line = dialect.syntax.is_by_line();
        let plain = schema
            .layout
            .as_ref()
            .filter(|_| dialect.has_plain_lines && schema.needs_only_puzzles());
        let pairs = match dialect.syntax {
            Syntax::Table { delimiter } if schema.may_have_pairs() => Some(delimiter),
            _ => None,
        };

        let (mut at, mut line) = (0, **self.first_line);
        while at < text.len().min(self.wanted.end) {
            let is_wanted = at >= self.wanted.start;
            let frame = frames.next_if(|frame| frame.body.start == at);
            // The main job: a line of just the cells. The slow path would find no more in it.
            let end = at + schema.decoder.cells;
            if let (Some(layout), Some(b'\n' | b'\r'), true) = (plain, text.get(end), is_wanted)
                && batch.push_clues(line, layout, |clues| {
                    schema.decoder.read_bare(&text[at..end], clues)
                })
            {
                (at, line) = (text::after_break(text, end), line + 1);
                continue;
            }

            if let (Some(delimiter), true) = (pairs, is_wanted)
                && let Some(length) = schema.add_pair(&text[at..], delimiter, line, batch)
            {
                (at, line) = (text::after_break(text, at + length), line + 1);
                continue;
            }

            row.clear();
            let (is_record, whole, next) = match frame {
                Some(frame) => {
                    row.fault.clone_from(&frame.fault);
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
                if !schema.add_fields(&row, batch) {
                    progress.lossy_line.get_or_insert(line);
                }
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
        Progress { records: (batch.len() - before) as u64, ..progress }
    }
}
