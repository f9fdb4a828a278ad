//! Compressed outputs. Each block is a gzip member or a zstd frame, so threads can share the work.

use std::io::{self, Write};
use std::path::Path;

use super::backlog::{Backlog, Chores};

const BLOCK_BYTES: usize = 1 << 20;
/// Digits hardly repeat, so higher levels cost several times as much for a few percent.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

#[derive(Clone, Copy)]
enum Method {
    Gzip,
    Zstd,
}

pub(super) struct Compressor {
    method: Method,
    block: Vec<u8>,
    backlog: Backlog<Vec<u8>>,
    has_blocks: bool,
}

impl Method {
    fn for_name(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Self::Gzip),
            "zst" | "zstd" => Some(Self::Zstd),
            _ => None,
        }
    }

    /// `block` as a gzip member or a zstd frame.
    fn compress(self, block: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Self::Gzip => {
                let level = flate2::Compression::new(GZIP_LEVEL);
                let mut encoder = flate2::write::GzEncoder::new(Vec::new(), level);
                encoder.write_all(block)?;
                encoder.finish()
            }
            Self::Zstd => {
                let mut encoder = zstd::bulk::Compressor::new(ZSTD_LEVEL)?;
                encoder.include_checksum(true)?;
                encoder.compress(block)
            }
        }
    }
}

/// Whether a file of this name is compressed.
pub(super) fn is_compressed(path: &Path) -> bool {
    Method::for_name(path).is_some()
}

impl Compressor {
    /// `None` unless the name asks for compression.
    pub fn for_name(path: &Path, chores: &Chores) -> Option<Self> {
        let method = Method::for_name(path)?;
        Some(Self { method, block: Vec::new(), backlog: Backlog::new(chores), has_blocks: false })
    }

    pub fn write(&mut self, bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
        for part in bytes.chunks(BLOCK_BYTES) {
            self.block.extend_from_slice(part);
            if self.block.len() >= BLOCK_BYTES {
                self.end_block();
            }
        }
        self.pass_on(4 * rayon::current_num_threads(), out)
    }

    pub fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        // Even an empty file needs one block to be valid.
        if !self.block.is_empty() || !self.has_blocks {
            self.end_block();
        }
        self.backlog.hurry();
        self.pass_on(0, out)
    }

    fn end_block(&mut self) {
        let method = self.method;
        let block = std::mem::take(&mut self.block);
        self.has_blocks = true;
        self.backlog.add(move || method.compress(&block));
    }

    /// Writes the blocks that are ready, and waits until at most `most_left` are outstanding.
    fn pass_on(&mut self, most_left: usize, out: &mut impl Write) -> io::Result<()> {
        while let Some(compressed) = self.backlog.next(most_left)? {
            out.write_all(&compressed)?;
        }
        Ok(())
    }
}
