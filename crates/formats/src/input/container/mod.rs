//! Unpacking an input, by its first bytes, down to text or to a table.
//!
//! Layers are taken off one at a time, so a zip archive inside gzip is read like any other.

mod archive;
mod encoding;
mod streams;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use self::archive::Archive;
pub(super) use self::streams::Stream;
use self::streams::{counted, refusal};
use super::options::ReadOptions;
use crate::files::Slice;

/// Enough to tell an encoding or an archive by.
const SNIFFED_BYTES: usize = 264;
const MOST_LAYERS: usize = 4;

/// What we can name but not read, by its first bytes.
const UNREADABLE: [(&[u8], &str); 18] = [
    (b"\xfd7zXZ\0", "compressed with xz; pipe it through `xz -dc`"),
    (b"BZh", "compressed with bzip2; pipe it through `bzip2 -dc`"),
    (b"\x04\x22\x4d\x18", "compressed with lz4; pipe it through `lz4 -dc`"),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive; unpack it first"),
    (b"Rar!\x1a\x07", "a RAR archive; unpack it first"),
    (b"\xd0\xcf\x11\xe0", "an .xls workbook; save it as CSV"),
    (b"ARROW1\0", "an Arrow or Feather file; save it as Parquet"),
    (b"\x89HDF", "an HDF5 file; save it as Parquet or .npy"),
    (b"SQLite format 3\0", "an SQLite database; export the table as CSV"),
    (b"Obj\x01", "an Avro file; save it as Parquet"),
    (b"\x80\x04\x95", "a Python pickle; save it as Parquet or .npy"),
    (b"\x80\x05\x95", "a Python pickle; save it as Parquet or .npy"),
    (b"MATLAB 5.0 MAT-file", "a MATLAB file; save it as CSV or .npy"),
    (b"%PDF-", "a PDF document; save its puzzles as text"),
    (b"{\\rtf", "an RTF document; save it as plain text"),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
    (b"version https://git-lfs", "a Git LFS pointer, not the data; run `git lfs pull`"),
];

pub(super) enum Content {
    Text(Stream),
    Table(Table),
}

/// A file that is read out of order.
#[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "only the feature reads them"))]
pub(super) enum Table {
    Parquet(Slice),
    Npy(Slice),
    /// Each array with its name.
    Npz(Vec<(String, Slice)>),
}

pub(super) struct Unpacked {
    pub content: Content,
    /// What was undone, outermost first: `gzip`, `UTF-16`.
    pub layers: Vec<&'static str>,
    /// How much of the input has been read, as it is stored.
    pub stored_bytes_read: Arc<AtomicU64>,
}

/// What the first bytes of a stream say that it is.
enum Signature {
    Gzip,
    Zstd,
    Zip,
    Parquet,
    Npy,
}

impl Signature {
    fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // A frame, or a skippable one.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            // A first entry, or the end of an empty archive.
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [b'P', b'A', b'R', b'1', 0x15, ..] => Some(Self::Parquet),
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Self::Npy),
            _ => None,
        }
    }
}

/// Takes every layer off `raw`. `file` is the regular file that `raw` reads, if there is one.
pub(super) fn unpack(
    raw: Stream,
    file: Option<&File>,
    options: &ReadOptions,
) -> io::Result<Unpacked> {
    // A program that sends a line and waits for the answer would never send enough to peek at.
    let is_dialogue = options.line_buffered && file.is_none();
    let stored_bytes_read = Arc::new(AtomicU64::new(0));
    let mut layers = Vec::new();
    let mut stream = counted(raw, &stored_bytes_read);
    let content = loop {
        let (head, whole) = if is_dialogue { (Vec::new(), stream) } else { peek(stream)? };
        if layers.len() == MOST_LAYERS {
            return Err(refusal("packed too many times over"));
        }
        // Inside a layer, the stream no longer has the file's bytes.
        let file = if layers.is_empty() { file } else { None };
        let (layer, inner) = match Signature::of(&head) {
            Some(Signature::Gzip) => ("gzip", streams::gzip(whole)),
            Some(Signature::Zstd) => ("zstd", streams::zstd(whole)?),
            Some(Signature::Zip) => match archive::open(&seekable(whole, file)?)? {
                Archive::OneFile(entry) => ("zip", entry.into_counted_stream(&stored_bytes_read)),
                Archive::Arrays(arrays) => break Content::Table(Table::Npz(arrays)),
            },
            Some(Signature::Parquet) => {
                break Content::Table(Table::Parquet(seekable(whole, file)?));
            }
            Some(Signature::Npy) => break Content::Table(Table::Npy(seekable(whole, file)?)),
            None => {
                check_is_readable(&head)?;
                let Some(encoding) = encoding::detect(&head, options.encoding.as_deref())? else {
                    // Some puzzles may show through a binary format, but others would be missed.
                    if options.format.is_none() && is_binary(&head) {
                        return Err(refusal("a binary file, not text"));
                    }
                    break Content::Text(whole);
                };
                layers.push(encoding::name(encoding));
                break Content::Text(encoding::to_utf8(whole, encoding));
            }
        };
        layers.push(layer);
        stream = inner;
    };
    Ok(Unpacked { content, layers, stored_bytes_read })
}

/// A stream's first bytes, and the stream as if they had not been read.
fn peek(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    stream.by_ref().take(SNIFFED_BYTES as u64).read_to_end(&mut head)?;
    // A terminal would wait for a second end of input if asked again.
    let rest = if head.len() < SNIFFED_BYTES { Box::new(io::empty()) } else { stream };
    Ok((head.clone(), Box::new(Cursor::new(head).chain(rest))))
}

/// The bytes of `stream`, to be read out of order: `file` if it holds them, or else a copy.
fn seekable(stream: Stream, file: Option<&File>) -> io::Result<Slice> {
    match file {
        Some(file) => Slice::of(file.try_clone()?),
        None => Slice::spool(stream),
    }
}

/// Whether `head` has several different control characters. Damaged text may have a run of one.
fn is_binary(head: &[u8]) -> bool {
    const FEWEST_KINDS: usize = 3;
    let controls = (0..b' ').filter(|byte| !b"\t\n\x0c\r\x1a\x1b".contains(byte));
    controls.filter(|byte| head.contains(byte)).count() >= FEWEST_KINDS
}

/// Refuses, with advice, the formats that are known but not read.
fn check_is_readable(head: &[u8]) -> io::Result<()> {
    if let Some((_, what)) = UNREADABLE.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(refusal(what));
    }
    if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) {
        return Err(refusal("a tar archive; unpack it first"));
    }
    Ok(())
}
