//! A file mapped into memory.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Range;

use memmap2::Mmap;

/// A promise that lets [`ReadOptions::map`](super::ReadOptions::map) map files into memory.
#[derive(Clone, Copy, Debug)]
pub struct MayMap(());

impl MayMap {
    /// Makes the promise.
    ///
    /// # Safety
    /// No file that is opened with it may be written to or cut short until its reader is dropped.
    /// Its bytes would change behind a shared reference, and past its new end they raise `SIGBUS`.
    pub unsafe fn new() -> Self {
        Self(())
    }
}

pub(super) struct Mapping(Mmap);

impl Mapping {
    pub fn new(file: &File, _: MayMap) -> io::Result<Self> {
        // SAFETY: the map is only read, and whoever made the `MayMap` vouches for the file.
        let map = unsafe { Mmap::map(file) }?;
        Ok(Self(map))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Gives finished pages back, since touched ones count as resident until then.
    pub fn release(&self, range: Range<usize>) {
        #[cfg(unix)]
        {
            let advice = memmap2::UncheckedAdvice::DontNeed;
            // SAFETY: the map is shared and read-only, so a page that is dropped while still in
            // use is read again from the file with the same content. Failure only costs memory.
            let _ = unsafe { self.0.unchecked_advise_range(advice, range.start, range.len()) };
        }
        #[cfg(not(unix))]
        let _ = range;
    }
}
