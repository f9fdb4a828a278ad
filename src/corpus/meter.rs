//! How far reading has got.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// What one chunk adds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub stored_bytes: u64,
    pub records: u64,
    pub skipped_lines: u64,
    /// The first line with a carried field that is not UTF-8.
    pub lossy_line: Option<u64>,
}

/// The progress of a [`Corpus`](crate::Corpus), which another thread may watch.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Meter(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    stored_bytes: AtomicU64,
    records: AtomicU64,
    skipped_lines: AtomicU64,
    /// With its bits inverted, so that the largest is the first, and 0 is none.
    lossy_line: AtomicU64,
}

impl Meter {
    /// How many of the [`Corpus::size`](crate::Corpus::size) bytes are done.
    pub fn bytes(&self) -> u64 {
        self.0.stored_bytes.load(Relaxed)
    }

    /// How many records are done.
    pub fn records(&self) -> u64 {
        self.0.records.load(Relaxed)
    }

    /// How many lines were no records: titles, headers, comments and empty lines.
    pub fn skipped_lines(&self) -> u64 {
        self.0.skipped_lines.load(Relaxed)
    }

    /// The first line on which a carried field had bytes that are not UTF-8, which became U+FFFD.
    pub fn lossy_line(&self) -> Option<u64> {
        Some(!self.0.lossy_line.load(Relaxed)).filter(|&line| line != u64::MAX)
    }

    pub(crate) fn add(&self, progress: Progress) {
        self.0.stored_bytes.fetch_add(progress.stored_bytes, Relaxed);
        self.0.records.fetch_add(progress.records, Relaxed);
        self.0.skipped_lines.fetch_add(progress.skipped_lines, Relaxed);
        self.0.lossy_line.fetch_max(progress.lossy_line.map_or(0, |line| !line), Relaxed);
    }
}
