//! An opened input, and cutting it into chunks. This is the part of reading that is serial.

use std::fmt;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::dialect::Dialect;
use super::meter::{Meter, Passed};
use super::source::Source;
use super::syntax::{Cut, Framer, Window};
use super::{Chunk, MAX_RECORD_BYTES, ReadOptions, detect, text};
use crate::model::{Batch, Error, Layout, Origin, Result, Symbols};

/// An input whose format has been detected, ready to be read once from start to end.
///
/// It displays as what was detected.
pub struct Corpus {
    source: Source,
    dialect: Arc<Dialect>,
    origin: Arc<Origin>,
    framer: Framer,
    envelope: Envelope,
    /// The line at the source's offset.
    line: u64,
    /// The offsets at which the records of this shard start.
    wanted: Range<u64>,
    chunk_bytes: usize,
    progress: u64,
    meter: Meter,
}

/// What goes around [`Record::text`](crate::Record::text) to make a file like the input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Envelope {
    /// Titles and the header line, or the opening of an array or a document.
    pub head: Vec<u8>,
    /// Goes between records. If it is empty, each record must end with a line break.
    pub separator: Vec<u8>,
    /// Closes what the head opened.
    pub tail: Vec<u8>,
}

impl Corpus {
    /// Opens a file, or standard input if `path` is `-`.
    ///
    /// # Errors
    /// If it cannot be read, holds no puzzle, is ambiguous, or does not fit the options.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Self::from_reader("-", io::stdin(), options);
        }
        Self::new(&path.to_string_lossy(), Source::open(path, options.map), options)
    }

    /// Reads from a stream. `name` stands for it in rows and messages.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_reader(
        name: &str,
        reader: impl Read + Send + 'static,
        options: &ReadOptions,
    ) -> Result<Self> {
        Self::new(name, Source::stream(Box::new(reader)), options)
    }

    fn new(name: &str, source: io::Result<Source>, options: &ReadOptions) -> Result<Self> {
        let mut source = source.map_err(|cause| Error::read(name, cause))?;
        let unsplittable =
            |why: &str| Err(Error::in_file(name, format!("cannot be split into shards: {why}")));
        let wanted = match (options.shard, source.length(), source.encodings.first()) {
            (None, ..) => 0..u64::MAX,
            (Some(_), _, Some(encoding)) => {
                return unsplittable(&format!("it is {encoding}; convert it to plain text first"));
            }
            (Some(_), None, _) => return unsplittable("it is not a regular file"),
            (Some(shard), Some(length), None) => shard.range(length),
        };
        let (dialect, envelope) = detect::dialect(&mut source, name, options)?;
        let preamble = source.take(dialect.data_start);
        let line = 1 + text::count_breaks(&preamble);
        let meter = Meter::default();
        let skipped_lines = if wanted.start == 0 { line - 1 } else { 0 };
        meter.add(Passed { stored_bytes: 0, records: 0, skipped_lines });
        Ok(Self {
            origin: Arc::new(Origin {
                file: name.to_owned(),
                symbols: dialect.decoder.symbols.clone(),
            }),
            framer: Framer::new(dialect.syntax.clone()),
            dialect: Arc::new(dialect),
            source,
            envelope,
            line,
            chunk_bytes: MAX_RECORD_BYTES,
            progress: wanted.start,
            meter,
            wanted,
        })
    }

    /// Its path as given, or `-` for standard input.
    pub fn name(&self) -> &str {
        &self.origin.file
    }

    /// The layout of its puzzles, unless each has regions of its own.
    pub fn layout(&self) -> Option<&Layout> {
        self.dialect.layout.as_ref()
    }

    /// How it writes values.
    pub fn symbols(&self) -> &Symbols {
        &self.origin.symbols
    }

    /// The names of the columns that are kept. One without a name is `column` and its number.
    pub fn kept_columns(&self) -> Vec<String> {
        let columns = &self.dialect.columns;
        columns.keep.iter().map(|&column| columns.name(column)).collect()
    }

    /// Its format and columns in words. Inputs that agree in this can share one output file.
    pub fn structure(&self) -> String {
        let Dialect { syntax, columns, decoder, .. } = &*self.dialect;
        let names = if syntax.is_table() { columns.names.join(",") } else { String::new() };
        let symbols = String::from_utf8_lossy(decoder.symbols.alphabet()).to_uppercase();
        format!("{syntax} of {} cells from {symbols} {names}", decoder.cells).trim_end().to_owned()
    }

    /// What goes around its records.
    pub fn envelope(&self) -> &Envelope {
        &self.envelope
    }

    /// The bytes to be read, as they are stored, unless it is a stream.
    pub fn size(&self) -> Option<u64> {
        self.source.length().map(|length| length.min(self.wanted.end) - self.wanted.start)
    }

    /// Its progress.
    pub fn meter(&self) -> Meter {
        self.meter.clone()
    }

    pub(crate) fn origin(&self) -> Arc<Origin> {
        Arc::clone(&self.origin)
    }

    /// Reads the next records on the calling thread. [`process`](Self::process) uses every core.
    ///
    /// # Errors
    /// If the input cannot be read, is cut short, or passes a limit.
    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        let Some(chunk) = self.next_chunk()? else { return self.check_unchanged().map(|()| None) };
        let mut batch = Batch::new(Arc::clone(&self.origin));
        self.meter.add(chunk.parse(&mut batch));
        Ok(Some(batch))
    }

    pub(crate) fn check_unchanged(&self) -> Result<()> {
        self.source.check_unchanged().map_err(|cause| Error::read(self.name(), cause))
    }

    /// Sizes chunks so that there are `pieces` of them, or a multiple, of at most `largest` bytes.
    /// Returns about how many there will be, if that is known.
    pub(crate) fn divide(&mut self, pieces: usize, largest: usize) -> Result<Option<u64>> {
        /// How far a stream is read ahead to learn whether it is short.
        const LOOK_AHEAD: usize = 4 << 20;
        let largest = largest.min(MAX_RECORD_BYTES);
        let left = match self.source.length().filter(|_| self.source.encodings.is_empty()) {
            Some(length) => Some(
                length
                    .min(self.wanted.end)
                    .saturating_sub(self.source.offset().max(self.wanted.start)),
            ),
            None => {
                let window = self.source.window(LOOK_AHEAD.min(4 * pieces * largest));
                let (text, is_end) =
                    window.map_err(|cause| Error::read(&self.origin.file, cause))?;
                is_end.then_some(text.len() as u64)
            }
        };
        self.chunk_bytes = left.map_or(largest, |left| {
            let chunks = left.div_ceil(largest as u64).max(1).next_multiple_of(pieces as u64);
            // Cuts fall short of the mark by part of a line, which must not add up to a last sliver.
            (left.div_ceil(chunks) as usize + 256).min(largest)
        });
        Ok(left.map(|left| left.div_ceil(self.chunk_bytes as u64)))
    }

    pub(crate) fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        while self.source.offset() < self.wanted.end {
            let start = self.source.offset();
            let Some(Cut { length, lines, frames }) = self.next_cut()? else { break };
            let (bytes, first_line) = (self.source.take(length), self.line);
            self.line += lines;
            if self.source.offset() > self.wanted.start {
                let within = |offset: u64| offset.saturating_sub(start).min(length as u64) as usize;
                let before = std::mem::replace(
                    &mut self.progress,
                    self.source.progress().min(self.wanted.end),
                );
                return Ok(Some(Chunk {
                    bytes,
                    frames,
                    first_line,
                    offset: start,
                    lines,
                    wanted: within(self.wanted.start)..within(self.wanted.end),
                    dialect: Arc::clone(&self.dialect),
                    stored_bytes: self.progress.saturating_sub(before),
                }));
            }
        }
        Ok(None)
    }

    /// Widens the window until it holds a whole record.
    fn next_cut(&mut self) -> Result<Option<Cut>> {
        let name = &self.origin.file;
        let is_before_shard = self.source.offset() + (MAX_RECORD_BYTES as u64) < self.wanted.start;
        let mut size = if is_before_shard { MAX_RECORD_BYTES } else { self.chunk_bytes };
        loop {
            let (text, is_end) =
                self.source.window(size).map_err(|cause| Error::read(name, cause))?;
            let window = Window { text, is_end, is_full: size == MAX_RECORD_BYTES };
            let cut = self.framer.cut(window).map_err(|(at, cause)| {
                Error::at_line(name, self.line + text::count_breaks(&text[..at]), cause)
            })?;
            if cut.length > 0 || is_end {
                return Ok((cut.length > 0).then_some(cut));
            } else if window.is_full {
                self.check_unchanged()?;
                return Err(Error::at_line(name, self.line, detect::TOO_LONG));
            }
            size = (2 * size).min(MAX_RECORD_BYTES);
        }
    }
}

impl fmt::Display for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Dialect { syntax, columns, layout, decoder, .. } = &*self.dialect;
        for encoding in &self.source.encodings {
            write!(f, "{encoding}, ")?;
        }
        write!(f, "{syntax}, ")?;
        match columns.names.get(columns.puzzle).filter(|name| !name.is_empty()) {
            Some(name) => write!(f, "puzzles in {name:?}, ")?,
            None if syntax.is_table() => write!(f, "puzzles in column {}, ", columns.puzzle + 1)?,
            None => {}
        }
        match layout {
            Some(layout) => write!(f, "{layout}")?,
            None => write!(f, "{0}x{0} jigsaw", decoder.values)?,
        }
        if decoder.symbols != Symbols::standard(decoder.values) {
            write!(f, ", symbols {}", String::from_utf8_lossy(decoder.symbols.alphabet()))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Corpus({}: {self})", self.name())
    }
}
