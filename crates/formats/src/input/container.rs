//! Unpacking an input, by its first bytes, down to text or to a table.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::{DeflateDecoder, GzDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::options::ReadOptions;
use crate::files::Slice;

pub(super) type Stream = Box<dyn Read + Send>;

/// Enough to tell an encoding or an archive by.
const SNIFFED_BYTES: usize = 264;
const MOST_LAYERS: usize = 4;
/// `zstd --long=31` needs this, and the decoder takes only the memory that a frame asks for.
const ZSTD_WINDOW_LOG: u32 = 31;

/// What we can name but not read, by its first bytes.
const UNREADABLE: [(&[u8], &str); 11] = [
    (b"\xfd7zXZ\0", "compressed with xz; pipe it through `xz -dc`"),
    (b"BZh", "compressed with bzip2; pipe it through `bzip2 -dc`"),
    (b"\x04\x22\x4d\x18", "compressed with lz4; pipe it through `lz4 -dc`"),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive; unpack it first"),
    (b"Rar!\x1a\x07", "a RAR archive; unpack it first"),
    (b"\xd0\xcf\x11\xe0", "an .xls workbook; save it as CSV"),
    (b"ARROW1\0", "an Arrow or Feather file; save it as Parquet"),
    (b"\x89HDF", "an HDF5 file; save it as Parquet or .npy"),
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
    pub stored_bytes_read: Arc<AtomicU64>,
}

fn refusal(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("this is {what}"))
}

/// `file` is the regular file that `raw` reads, if there is one.
pub(super) fn unpack(
    raw: Stream,
    file: Option<&File>,
    options: &ReadOptions,
) -> io::Result<Unpacked> {
    let (mut layers, stored_bytes_read) = (Vec::new(), Arc::new(AtomicU64::new(0)));
    let counted =
        |stream: Stream| -> Stream { Box::new(Counted(stream, Arc::clone(&stored_bytes_read))) };
    let mut stream = counted(raw);
    let content = loop {
        // Whoever converses with us has sent only one line.
        let waits = options.line_buffered && file.is_none();
        let (head, rest) = if waits { (Vec::new(), stream) } else { sniff(stream)? };
        let file = file.filter(|_| layers.is_empty());
        let whole =
            |rest| file.map_or_else(|| Slice::spool(rest), |file| Slice::of(file.try_clone()?));
        let layer;
        (layer, stream) = match head[..] {
            _ if layers.len() == MOST_LAYERS => return Err(refusal("packed too many times over")),
            [0x1f, 0x8b, ..] => {
                let first = GzDecoder::new(BufReader::with_capacity(1 << 16, rest));
                ("gzip", Box::new(Named(GzipMembers(Some(first)), "gzip")) as Stream)
            }
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                let mut decoder = zstd::Decoder::new(rest)?;
                decoder.window_log_max(ZSTD_WINDOW_LOG)?;
                ("zstd", Box::new(Named(decoder, "zstd")) as Stream)
            }
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
                let mut entries = zip_entries(&whole(rest)?)?;
                if !entries.is_empty() && entries.iter().all(|entry| entry.name.ends_with(".npy")) {
                    let arrays =
                        entries.into_iter().map(Entry::into_array).collect::<io::Result<_>>()?;
                    break Content::Table(Table::Npz(arrays));
                }
                match entries.len() {
                    1 => ("zip", entries.remove(0).into_stream(counted)),
                    _ if entries.iter().any(|entry| entry.name.starts_with("xl/")) => {
                        return Err(refusal("an .xlsx workbook; save it as CSV"));
                    }
                    count => {
                        return Err(refusal(&format!(
                            "a zip archive of {count} files, not one; unpack it first"
                        )));
                    }
                }
            }
            [b'P', b'A', b'R', b'1', 0x15, ..] => {
                break Content::Table(Table::Parquet(whole(rest)?));
            }
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
                break Content::Table(Table::Npy(whole(rest)?));
            }
            _ => break Content::Text(text(&head, rest, options, &mut layers)?),
        };
        layers.push(layer);
    };
    Ok(Unpacked { content, layers, stored_bytes_read })
}

fn text(
    head: &[u8],
    stream: Stream,
    options: &ReadOptions,
    layers: &mut Vec<&'static str>,
) -> io::Result<Stream> {
    if let Some((_, what)) = UNREADABLE.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(refusal(what));
    } else if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) {
        return Err(refusal("a tar archive; unpack it first"));
    }
    // UTF-16 has a byte-order mark, or else a zero byte beside each ASCII character.
    let encoding = match (&options.encoding, head) {
        (Some(label), _) => Encoding::for_label(label.as_bytes()).ok_or_else(|| {
            io::Error::other(format!(
                "unknown encoding {label:?}; try latin1, windows-1251 or shift_jis"
            ))
        })?,
        (_, [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..]) => UTF_16LE,
        (_, [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..]) => UTF_16BE,
        _ => return Ok(stream),
    };
    layers.push(if [UTF_16LE, UTF_16BE].contains(&encoding) { "UTF-16" } else { encoding.name() });
    Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(stream)))
}

/// A stream's first bytes, and the stream as if they had not been read.
fn sniff(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    stream.by_ref().take(SNIFFED_BYTES as u64).read_to_end(&mut head)?;
    // A terminal would wait for a second end of input if asked again.
    let rest = if head.len() < SNIFFED_BYTES { Box::new(io::empty()) } else { stream };
    Ok((head.clone(), Box::new(Cursor::new(head).chain(rest))))
}

/// A file in a zip archive. The `zip` crate's own readers borrow the archive, so cannot be kept.
struct Entry {
    name: String,
    data: Slice,
    is_deflated: bool,
    checksum: u32,
}

fn zip_entries(file: &Slice) -> io::Result<Vec<Entry>> {
    let corrupt = |error| io::Error::other(format!("the zip data is cut or corrupt: {error}"));
    let (mut archive, mut entries) = (ZipArchive::new(file.clone()).map_err(corrupt)?, Vec::new());
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(corrupt)?;
        let name = entry.name().map_err(corrupt)?.into_owned();
        let is_deflated = entry.compression() == CompressionMethod::DEFLATE;
        if entry.is_dir() || name.starts_with("__MACOSX/") || name.ends_with(".DS_Store") {
            continue;
        } else if entry.encrypted()
            || !(is_deflated || entry.compression() == CompressionMethod::STORE)
        {
            return Err(refusal(
                "a zip archive that is encrypted, or not deflated; unpack it first",
            ));
        }
        let data = file.part(entry.data_start().unwrap_or(0), entry.compressed_size())?;
        entries.push(Entry { name, data, is_deflated, checksum: entry.crc32() });
    }
    Ok(entries)
}

impl Entry {
    fn into_stream(self, wrap: impl Fn(Stream) -> Stream) -> Stream {
        let mut data = wrap(Box::new(self.data));
        if self.is_deflated {
            data = Box::new(DeflateDecoder::new(BufReader::with_capacity(1 << 16, data)));
        }
        Box::new(Named(Checked(flate2::CrcReader::new(data), self.checksum), "zip"))
    }

    fn into_array(self) -> io::Result<(String, Slice)> {
        let name = self.name.trim_end_matches(".npy").to_owned();
        let stored = (!self.is_deflated).then(|| self.data.clone());
        let mut stream = self.into_stream(|data| data);
        let data = match stored {
            Some(data) => io::copy(&mut stream, &mut io::sink()).map(|_| data),
            None => Slice::spool(stream),
        };
        Ok((name, data?))
    }
}

/// Fails at the end of a stream if its checksum is not this one.
struct Checked(flate2::CrcReader<Stream>, u32);

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if !buffer.is_empty() && self.0.crc().sum() != self.1 => {
                Err(io::Error::other("wrong checksum"))
            }
            length => Ok(length),
        }
    }
}

/// One gzip member after another. Unlike `MultiGzDecoder`, it allows zeros after them, as gzip does.
struct GzipMembers(Option<GzDecoder<BufReader<Stream>>>);

impl Read for GzipMembers {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let mut rest = self.0.take().expect("it was just read").into_inner();
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            self.0 = (!rest.buffer().is_empty()).then(|| GzDecoder::new(rest));
        }
        Ok(0)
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
