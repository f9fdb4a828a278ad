//! The text of an input, mapped or streamed, seen through a window that moves on.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use model::{Error, Result};

use super::container::{self, Content, Stream};
use super::mapping::{Mapping, MayMap};
use super::options::ReadOptions;
use super::text;

pub(super) struct Feed {
    store: Store,
    /// The offset of the first byte not yet taken.
    pub offset: u64,
}

enum Store {
    Mapped(Arc<Mapping>),
    Streamed(Streamed),
}

struct Streamed {
    stream: BufReader<Stream>,
    /// What has been read and not yet taken.
    buffer: Vec<u8>,
    is_drained: bool,
    is_by_line: bool,
}

/// Bytes taken from a [`Feed`].
pub(super) enum Bytes {
    Mapped(Arc<Mapping>, Range<usize>),
    Owned(Vec<u8>),
}

/// A stream of what `path` names, `-` being standard input, and the file if it is a regular one.
pub(super) fn open(path: &Path) -> io::Result<(Stream, Option<File>)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), None));
    }
    // Windows would only say that access is denied.
    if path.is_dir() {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "is a directory"));
    }
    let file = File::open(path)?;
    // Files under /proc claim to be empty, and devices on Windows have no metadata.
    let is_regular = file.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let regular = if is_regular { Some(file.try_clone()?) } else { None };
    Ok((Box::new(file), regular))
}

impl Feed {
    /// Maps `file` if one is given. Where a file system refuses that, the stream still works.
    pub fn new(stream: Stream, file: Option<(&File, MayMap)>, is_by_line: bool) -> Self {
        let store = match file.and_then(|(file, promise)| Mapping::new(file, promise).ok()) {
            Some(mapping) => Store::Mapped(Arc::new(mapping)),
            None => Store::Streamed(Streamed {
                stream: BufReader::new(stream),
                buffer: Vec::new(),
                is_drained: false,
                is_by_line,
            }),
        };
        Self { store, offset: 0 }
    }

    /// Whether each window waits for one more line, rather than for its size.
    pub fn is_by_line(&self) -> bool {
        matches!(self.store, Store::Streamed(Streamed { is_by_line: true, .. }))
    }

    /// The next `size` bytes, or all that are left, and whether the input ends with them.
    /// A feed that goes by line has only the lines read so far, and one more if it `waits`.
    pub fn window(&mut self, size: usize, waits: bool) -> io::Result<(&[u8], bool)> {
        let (available, is_all) = match &mut self.store {
            Store::Mapped(mapping) => (&mapping.bytes()[self.offset as usize..], true),
            Store::Streamed(streamed) => {
                // One byte more shows whether this is the end.
                streamed.fill(size + 1, waits)?;
                (&streamed.buffer[..], streamed.is_drained)
            }
        };
        Ok((&available[..size.min(available.len())], is_all && available.len() <= size))
    }

    /// Takes the first `size` bytes of the last window.
    pub fn take(&mut self, size: usize) -> Bytes {
        let start = self.offset as usize;
        self.offset += size as u64;
        match &mut self.store {
            Store::Mapped(mapping) => Bytes::Mapped(Arc::clone(mapping), start..start + size),
            Store::Streamed(streamed) => Bytes::Owned(streamed.take(size)),
        }
    }
}

impl Streamed {
    /// Reads until the buffer has `size` bytes. By line, it reads one line at most, and that only
    /// if it `waits`.
    fn fill(&mut self, size: usize, waits: bool) -> io::Result<()> {
        let lacking = size.saturating_sub(self.buffer.len());
        if lacking == 0 || self.is_drained {
            return Ok(());
        }
        let mut rest = self.stream.by_ref().take(lacking as u64);
        if !self.is_by_line {
            self.buffer.try_reserve_exact(lacking)?;
            self.is_drained = rest.read_to_end(&mut self.buffer)? < lacking;
        } else if waits {
            self.is_drained = rest.read_until(b'\n', &mut self.buffer)? == 0;
        }
        Ok(())
    }

    /// Splits off the first `size` bytes of the buffer, by copying whichever part is shorter.
    fn take(&mut self, size: usize) -> Vec<u8> {
        if size < self.buffer.len() / 2 {
            return self.buffer.drain(..size).collect();
        }
        let rest = self.buffer.split_off(size);
        std::mem::replace(&mut self.buffer, rest)
    }
}

/// The whole of a layout, a region map, a graph or a baseline, unpacked like any other input.
pub fn read_text(path: &Path, most_mebibytes: u64) -> Result<String> {
    read_whole(path, most_mebibytes).map_err(|cause| Error::read(&path.to_string_lossy(), cause))
}

fn read_whole(path: &Path, most_mebibytes: u64) -> io::Result<String> {
    let limit = most_mebibytes << 20;
    let (stream, file) = open(path)?;
    let unpacked = container::unpack(stream, file.as_ref(), &ReadOptions::default())?;
    let Content::Text(stream) = unpacked.content else {
        return Err(io::Error::other("this is a table, not text"));
    };
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.contains(&0) {
        return Err(io::Error::other("this is a binary file, not text"));
    }
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!(
            "the file is larger than the limit of {most_mebibytes} MiB"
        )));
    }
    let bytes = bytes.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(&bytes);
    Ok(text::decode(bytes).into_owned())
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(mapping, range) => &mapping.bytes()[range.clone()],
            Self::Owned(bytes) => bytes,
        }
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        // The system maps up to a huge page around each touch, so reach back over that much.
        const MAPPED_AROUND: usize = 2 << 20;
        if let Self::Mapped(mapping, range) = self {
            mapping.release(range.start.saturating_sub(MAPPED_AROUND)..range.end);
        }
    }
}
