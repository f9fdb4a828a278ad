//! Readers that wrap another, to decompress, check or count its bytes.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use flate2::CrcReader;
use flate2::bufread::{DeflateDecoder, GzDecoder};

pub(in crate::input) type Stream = Box<dyn Read + Send>;

const BUFFER_BYTES: usize = 1 << 16;
/// `zstd --long=31` needs this, and the decoder takes only the memory that a frame asks for.
const ZSTD_WINDOW_LOG: u32 = 31;

/// The error for a stream that is not read, because it is `what`.
pub(super) fn refusal(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("this is {what}"))
}

pub(super) fn gzip(stream: Stream) -> Stream {
    let first = GzDecoder::new(BufReader::with_capacity(BUFFER_BYTES, stream));
    Box::new(Named { reader: GzipMembers { current: Some(first) }, format: "gzip" })
}

pub(super) fn zstd(stream: Stream) -> io::Result<Stream> {
    let mut decoder = zstd::Decoder::new(stream)?;
    decoder.window_log_max(ZSTD_WINDOW_LOG)?;
    Ok(Box::new(Named { reader: decoder, format: "zstd" }))
}

pub(super) fn inflate(stream: Stream) -> Stream {
    Box::new(DeflateDecoder::new(BufReader::with_capacity(BUFFER_BYTES, stream)))
}

/// The content of a zip entry, which fails at its end unless it has this `checksum`.
pub(super) fn zip_checked(stream: Stream, checksum: u32) -> Stream {
    let reader = Checked { reader: CrcReader::new(stream), checksum };
    Box::new(Named { reader, format: "zip" })
}

/// A stream that adds the bytes that are read from it to `count`.
pub(super) fn counted(stream: Stream, count: &Arc<AtomicU64>) -> Stream {
    Box::new(Counted { stream, count: Arc::clone(count) })
}

struct Checked {
    reader: CrcReader<Stream>,
    checksum: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        let is_end = length == 0 && !buffer.is_empty();
        if is_end && self.reader.crc().sum() != self.checksum {
            return Err(io::Error::other("wrong checksum"));
        }
        Ok(length)
    }
}

/// One gzip member after another. Unlike `MultiGzDecoder`, it allows zeros after them, as gzip does.
struct GzipMembers {
    /// `None` after the last.
    current: Option<GzDecoder<BufReader<Stream>>>,
}

impl Read for GzipMembers {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.current {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let mut rest = self.current.take().expect("it was just read").into_inner();
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            if !rest.buffer().is_empty() {
                self.current = Some(GzDecoder::new(rest));
            }
        }
        Ok(0)
    }
}

struct Counted {
    stream: Stream,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.count.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

/// Says which decompressor an error came from.
struct Named<R> {
    reader: R,
    format: &'static str,
}

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer).map_err(|error| {
            let text = format!("the {} data is cut or corrupt: {error}", self.format);
            io::Error::new(error.kind(), text)
        })
    }
}
