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
    Streamed { stream: BufReader<Stream>, buffer: Vec<u8>, is_drained: bool, is_by_line: bool },
}

/// Bytes taken from a source.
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
    let regular = is_regular.then(|| file.try_clone()).transpose()?;
    Ok((Box::new(file), regular))
}

impl Feed {
    /// Maps `file` if one is given. Where a file system refuses that, the stream still works.
    pub fn new(stream: Stream, file: Option<(&File, MayMap)>, is_by_line: bool) -> Self {
        let store = match file.and_then(|(file, promise)| Mapping::new(file, promise).ok()) {
            Some(mapping) => Store::Mapped(Arc::new(mapping)),
            None => Store::Streamed {
                stream: BufReader::new(stream),
                buffer: Vec::new(),
                is_drained: false,
                is_by_line,
            },
        };
        Self { store, offset: 0 }
    }

    /// Whether each window waits for one more line, rather than for its size.
    pub fn is_by_line(&self) -> bool {
        matches!(self.store, Store::Streamed { is_by_line: true, .. })
    }

    /// The next `size` bytes, or all that are left, and whether the input ends with them.
    /// By line, it reads one more line if `waits`.
    pub fn window(&mut self, size: usize, waits: bool) -> io::Result<(&[u8], bool)> {
        let (available, is_all) = match &mut self.store {
            Store::Mapped(mapping) => (&mapping.bytes()[self.offset as usize..], true),
            Store::Streamed { stream, buffer, is_drained, is_by_line } => {
                // One byte more shows whether this is the end.
                let lacking = (size + 1).saturating_sub(buffer.len());
                let mut rest = stream.take(lacking as u64);
                if lacking > 0 && !*is_drained && !*is_by_line {
                    buffer.reserve_exact(lacking);
                    *is_drained = rest.read_to_end(buffer)? < lacking;
                } else if lacking > 0 && !*is_drained && waits {
                    *is_drained = rest.read_until(b'\n', buffer)? == 0;
                }
                (&buffer[..], *is_drained)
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
            Store::Streamed { buffer, .. } if size < buffer.len() / 2 => {
                Bytes::Owned(buffer.drain(..size).collect())
            }
            Store::Streamed { buffer, .. } => {
                let rest = buffer.split_off(size);
                Bytes::Owned(std::mem::replace(buffer, rest))
            }
        }
    }
}

/// The whole of a layout, a graph or a baseline, unpacked like any other input.
pub fn read_text(path: &Path) -> Result<String> {
    const LIMIT: u64 = 256 << 20;
    let read = || {
        let (stream, file) = open(path)?;
        let mut bytes = Vec::new();
        match container::unpack(stream, file.as_ref(), &ReadOptions::default())?.content {
            Content::Text(stream) => stream.take(LIMIT + 1).read_to_end(&mut bytes)?,
            Content::Table(_) => return Err(io::Error::other("this is a table, not text")),
        };
        if bytes.contains(&0) {
            return Err(io::Error::other("this is a binary file, not text"));
        } else if bytes.len() as u64 > LIMIT {
            return Err(io::Error::other("the file is larger than the limit of 256 MiB"));
        }
        Ok(text::decode(bytes.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(&bytes)).into_owned())
    };
    read().map_err(|cause| Error::read(&path.to_string_lossy(), cause))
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
