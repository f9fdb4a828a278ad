//! A file mapped into memory.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Range;

use memmap2::Mmap;

pub(super) struct Mapping(Mmap);

impl Mapping {
    pub fn new(file: &File) -> io::Result<Self> {
        // SAFETY: the map is only read. That another program might change the file is a risk that
        // the caller took by setting `ReadOptions::map`; the source checks the length at the end.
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
