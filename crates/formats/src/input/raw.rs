//! An input that is read without detecting a format, and perhaps more than once.

use std::io;
use std::path::Path;

use super::container::{self, Content};
use super::feed::{self, Feed};
use super::options::{InputFormat, ReadOptions};
use super::text::{self, MAX_RECORD_BYTES};
use crate::files::Slice;

/// The bytes that `path` names. Those of a pipe are first copied to a temporary file.
pub(crate) fn stored(path: &Path) -> io::Result<Slice> {
    match feed::open(path)? {
        (_, Some(file)) => Slice::of(file),
        (stream, None) => Slice::spool(stream),
    }
}

/// The lines of an unpacked text, in bounded memory.
pub(crate) struct RawLines {
    feed: Feed,
    next_line: u64,
}

impl RawLines {
    /// `None` if `bytes` are a Parquet or NumPy file.
    pub fn new(bytes: Slice, options: &ReadOptions) -> io::Result<Option<Self>> {
        // With a format given, control characters do not make it a binary file.
        let options = ReadOptions { format: Some(InputFormat::Lines), ..options.clone() };
        Ok(match container::unpack(Box::new(bytes), None, &options)?.content {
            Content::Text(stream) => {
                Some(Self { feed: Feed::new(stream, None, false), next_line: 1 })
            }
            Content::Table(_) => None,
        })
    }

    /// Calls `each` on the next lines with their numbers, and returns whether there were any.
    /// A line past the limit on records, such as a JSON document, comes in parts.
    pub fn read_some(&mut self, mut each: impl FnMut(u64, &[u8])) -> io::Result<bool> {
        let (window, is_end) = self.feed.window(MAX_RECORD_BYTES, true)?;
        let length = match text::whole_lines(window, is_end) {
            0 => end_of_last_value(window),
            length => length,
        };
        let bytes = self.feed.take(length);
        for (line, next) in text::lines(&bytes) {
            each(self.next_line, &bytes[line.clone()]);
            self.next_line += u64::from(line.end < next);
        }
        Ok(length > 0)
    }
}

/// Where a long line can be cut without cutting a grid: after a list of lists, a string or a list.
fn end_of_last_value(text: &[u8]) -> usize {
    let after = |end: &&str| memchr::memmem::rfind(text, end.as_bytes()).map(|at| at + end.len());
    ["]]", "\"", "]", " "].iter().find_map(after).unwrap_or(text.len())
}
