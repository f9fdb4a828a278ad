//! A part of a file that many threads can read at once.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

/// The bytes of a file from `start` to `end`. Clones share the file but not the position.
#[derive(Clone)]
pub struct Slice {
    file: Arc<File>,
    start: u64,
    position: u64,
    end: u64,
}

impl Slice {
    /// The whole of `file`.
    pub fn of(file: File) -> io::Result<Self> {
        Ok(Self { end: file.metadata()?.len(), file: Arc::new(file), start: 0, position: 0 })
    }

    /// Copies a stream to a temporary file, for formats that keep their index at the end.
    pub fn spool(mut stream: impl Read) -> io::Result<Self> {
        let mut file = super::Temporary::new()?;
        io::copy(&mut stream, &mut file)?;
        Self::of(file.rewound()?)
    }

    pub fn len(&self) -> u64 {
        self.end - self.start
    }

    /// A part of this slice. It fails if that would reach past the end.
    pub fn part(&self, offset: u64, length: u64) -> io::Result<Self> {
        if offset.checked_add(length).is_none_or(|end| end > self.len()) {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the file is cut short"));
        }
        let start = self.start + offset;
        Ok(Self { file: Arc::clone(&self.file), start, position: start, end: start + length })
    }

    /// Reads a [`part`](Self::part).
    #[cfg(feature = "parquet")]
    pub fn bytes(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut part = self.part(offset, length as u64)?;
        let mut bytes = vec![0; length];
        part.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for Slice {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.end.saturating_sub(self.position).min(buffer.len() as u64) as usize;
        let buffer = &mut buffer[..wanted];
        #[cfg(unix)]
        let length = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.position)?;
        #[cfg(windows)]
        let length = std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.position)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Slice {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => self.start.checked_add(offset),
            SeekFrom::End(offset) => self.end.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        match position {
            Some(position) if position >= self.start => self.position = position,
            _ => return Err(io::ErrorKind::InvalidInput.into()),
        }
        Ok(self.position - self.start)
    }
}
