//! How far reading has got.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// What one chunk adds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub stored_bytes: u64,
    pub records: u64,
    pub skipped_lines: u64,
    /// Where the next chunk begins, as [`Input::skip_to`](crate::input::Input::skip_to) takes it.
    pub end: u64,
}

/// The progress of an [`Input`](crate::input::Input), which another thread may watch.
#[derive(Clone, Debug, Default)]
pub struct Meter(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    stored_bytes: AtomicU64,
    records: AtomicU64,
    skipped_lines: AtomicU64,
}

impl Meter {
    /// How many of the [`Input::size`](crate::input::Input::size) bytes are done.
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

    /// Counts a chunk as done.
    pub fn add(&self, progress: Progress) {
        self.0.stored_bytes.fetch_add(progress.stored_bytes, Relaxed);
        self.0.records.fetch_add(progress.records, Relaxed);
        self.0.skipped_lines.fetch_add(progress.skipped_lines, Relaxed);
    }
}
