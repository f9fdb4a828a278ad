//! Where bytes come from: a mapped file, or a stream that is decompressed and transcoded as needed.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::mapping::Mapping;
use super::text;

type Stream = Box<dyn Read + Send>;

/// Enough to tell an encoding or an archive by.
const SNIFFED_BYTES: usize = 264;

/// Containers that we can name but not read, by their first bytes.
const UNREADABLE: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", "a zip archive or an .xlsx workbook; unpack it, or save it as CSV"),
    (b"\xfd7zXZ\0", "compressed with xz; pipe it through `xz -dc`"),
    (b"BZh", "compressed with bzip2; pipe it through `bzip2 -dc`"),
    (b"\x04\x22\x4d\x18", "compressed with lz4; pipe it through `lz4 -dc`"),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive; unpack it first"),
    (b"Rar!\x1a\x07", "a RAR archive; unpack it first"),
    (b"PAR1\x15", "a Parquet file; save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an .xls workbook; save it as CSV"),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
];

pub(super) struct Source {
    store: Store,
    /// The offset of the first byte not yet taken, in the decoded text.
    offset: u64,
    /// A regular file, and its length when it was opened.
    file: Option<(File, u64)>,
    /// What was undone to get text, outermost first: `gzip`, `UTF-16`.
    pub encodings: Vec<&'static str>,
    raw_bytes_read: Arc<AtomicU64>,
}

enum Store {
    Mapped(Arc<Mapping>),
    Streamed { stream: Stream, buffer: Vec<u8>, is_drained: bool },
}

/// Bytes taken from a source.
pub(super) enum Bytes {
    Mapped(Arc<Mapping>, Range<usize>),
    Owned(Vec<u8>),
}

impl Source {
    pub fn open(path: &Path, map: bool) -> io::Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "is a directory"));
        }
        // Pipes cannot be mapped, and files under /proc claim to be empty.
        if !metadata.is_file() || metadata.len() == 0 {
            return Self::stream(Box::new(file));
        }
        let mut source = Self::stream(Box::new(file.try_clone()?))?;
        if map && source.encodings.is_empty() {
            // Where a file system refuses to map, the stream still works.
            if let Ok(mapping) = Mapping::new(&file) {
                source.store = Store::Mapped(Arc::new(mapping));
            }
        }
        source.file = Some((file, metadata.len()));
        Ok(source)
    }

    pub fn stream(raw: Stream) -> io::Result<Self> {
        let raw_bytes_read = Arc::new(AtomicU64::new(0));
        let mut encodings = Vec::new();
        let (mut head, mut stream) = sniff(Box::new(Counted(raw, Arc::clone(&raw_bytes_read))))?;
        let is_skippable_zstd_frame = matches!(head[..], [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]);
        if head.starts_with(b"\x1f\x8b") {
            encodings.push("gzip");
            (head, stream) =
                sniff(Box::new(Named(flate2::read::MultiGzDecoder::new(stream), "gzip")))?;
        } else if head.starts_with(b"\x28\xb5\x2f\xfd") || is_skippable_zstd_frame {
            encodings.push("zstd");
            (head, stream) = sniff(Box::new(Named(zstd::Decoder::new(stream)?, "zstd")))?;
        }
        let is_tar = matches!(head.get(257..263), Some(b"ustar\0" | b"ustar "));
        let known = UNREADABLE.iter().find(|(magic, _)| head.starts_with(magic));
        let tar = is_tar.then_some("a tar archive; unpack it first");
        if let Some(what) = known.map(|(_, what)| *what).or(tar) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, format!("this is {what}")));
        }
        if let Some(encoding) = utf16(&head) {
            encodings.push("UTF-16");
            let mut builder = DecodeReaderBytesBuilder::new();
            stream = Box::new(builder.encoding(Some(encoding)).build(stream));
        }
        let store = Store::Streamed { stream, buffer: Vec::new(), is_drained: false };
        Ok(Self { store, offset: 0, file: None, encodings, raw_bytes_read })
    }

    /// The next `size` bytes, or all that are left, and whether the input ends with them.
    pub fn window(&mut self, size: usize) -> io::Result<(&[u8], bool)> {
        let available = match &mut self.store {
            Store::Mapped(mapping) => &mapping.bytes()[self.offset as usize..],
            Store::Streamed { stream, buffer, is_drained } => {
                // One byte more shows whether this is the end.
                let lacking = (size + 1).saturating_sub(buffer.len());
                if lacking > 0 && !*is_drained {
                    buffer.reserve_exact(lacking);
                    *is_drained = stream.take(lacking as u64).read_to_end(buffer)? < lacking;
                }
                &buffer[..]
            }
        };
        Ok((&available[..size.min(available.len())], available.len() <= size))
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

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The length of a regular file as it is stored.
    pub fn length(&self) -> Option<u64> {
        self.file.as_ref().map(|(_, length)| *length)
    }

    /// How far into [`length`](Self::length) the bytes taken so far reach.
    pub fn progress(&self) -> u64 {
        if self.encodings.is_empty() {
            self.offset
        } else {
            self.raw_bytes_read.load(Ordering::Relaxed)
        }
    }

    /// A mapped file that was cut short reads as zeros up to the end of its last page.
    pub fn check_unchanged(&self) -> io::Result<()> {
        match &self.file {
            Some((file, length)) if file.metadata()?.len() < *length => {
                Err(io::Error::other("the file was cut short while it was being read"))
            }
            _ => Ok(()),
        }
    }
}

/// The whole of a layout or a graph, decompressed and transcoded like any other input.
pub(super) fn read_text(path: &Path) -> crate::model::Result<String> {
    const LIMIT: usize = 256 << 20;
    let read = || {
        let mut source = if path == Path::new("-") {
            Source::stream(Box::new(io::stdin()))
        } else {
            Source::open(path, false)
        }?;
        let mut size = 1 << 16;
        loop {
            let (bytes, is_end) = source.window(size)?;
            if bytes.contains(&0) {
                return Err(io::Error::other("this is a binary file, not text"));
            } else if is_end {
                return Ok(text::to_string(
                    bytes.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(bytes),
                ));
            } else if size == LIMIT {
                return Err(io::Error::other("the file is larger than the limit of 256 MiB"));
            }
            size *= 2;
        }
    };
    read().map_err(|cause| crate::model::Error::read(&path.to_string_lossy(), cause))
}

/// A stream's first bytes, and the stream as if they had not been read.
fn sniff(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    stream.by_ref().take(SNIFFED_BYTES as u64).read_to_end(&mut head)?;
    // A terminal would wait for a second end of input if asked again.
    let rest = if head.len() < SNIFFED_BYTES { Box::new(io::empty()) } else { stream };
    Ok((head.clone(), Box::new(Cursor::new(head).chain(rest))))
}

/// UTF-16 by its byte-order mark, or by ASCII characters with a zero byte beside each.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let all_units = |is_ascii: fn(&[u8]) -> bool| {
        head.len() >= 4 && head.chunks_exact(2).take(32).all(is_ascii)
    };
    if head.starts_with(b"\xff\xfe") || all_units(|unit| unit[0] != 0 && unit[1] == 0) {
        Some(UTF_16LE)
    } else if head.starts_with(b"\xfe\xff") || all_units(|unit| unit[0] == 0 && unit[1] != 0) {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// Counts the bytes that pass through.
struct Counted(Stream, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.0.read(buffer)?;
        self.1.fetch_add(size as u64, Ordering::Relaxed);
        Ok(size)
    }
}

/// Says which decompressor an error came from.
struct Named<R>(R, &'static str);

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), format!("the {} data is cut or corrupt: {error}", self.1))
        })
    }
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
        // The system maps the pages around each one that is touched, so reach back over those.
        const MAPPED_AROUND: usize = 1 << 16;
        if let Self::Mapped(mapping, range) = self {
            mapping.release(range.start.saturating_sub(MAPPED_AROUND)..range.end);
        }
    }
}
