//! How far reading has got.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// What one chunk adds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passed {
    pub stored_bytes: u64,
    pub records: u64,
    pub skipped_lines: u64,
}

/// The progress of a [`Corpus`](crate::Corpus), which another thread may watch.
#[derive(Clone, Debug, Default)]
pub struct Meter(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    stored_bytes: AtomicU64,
    records: AtomicU64,
    skipped_lines: AtomicU64,
}

impl Meter {
    /// How many of the [`Corpus::size`](crate::Corpus::size) bytes are done.
    pub fn bytes(&self) -> u64 {
        self.0.stored_bytes.load(Ordering::Relaxed)
    }

    /// How many records are done.
    pub fn records(&self) -> u64 {
        self.0.records.load(Ordering::Relaxed)
    }

    /// How many lines were no records: titles, headers, comments and empty lines.
    pub fn skipped_lines(&self) -> u64 {
        self.0.skipped_lines.load(Ordering::Relaxed)
    }

    pub(crate) fn add(&self, passed: Passed) {
        self.0.stored_bytes.fetch_add(passed.stored_bytes, Ordering::Relaxed);
        self.0.records.fetch_add(passed.records, Ordering::Relaxed);
        self.0.skipped_lines.fetch_add(passed.skipped_lines, Ordering::Relaxed);
    }
}
