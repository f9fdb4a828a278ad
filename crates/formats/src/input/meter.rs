//! How far reading has got, and what it has to warn of.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What one chunk adds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub stored_bytes: u64,
    pub records: u64,
    pub skipped_lines: u64,
}

/// The first warning of each kind in one chunk, whose lines may have no numbers yet.
#[derive(Default)]
pub(super) struct Doubts(Vec<(&'static str, u64, String)>);

impl Doubts {
    #[cold]
    pub fn add(&mut self, kind: &'static str, line: u64, text: impl FnOnce() -> String) {
        if self.0.iter().all(|(known, ..)| *known != kind) {
            self.0.push((kind, line, text()));
        }
    }

    pub fn report(self, meter: &Meter, first_line: u64) {
        self.0
            .into_iter()
            .for_each(|(kind, line, text)| meter.warn(kind, first_line + line, || text));
    }
}

/// The progress of a [`Input`](crate::input::Input), which another thread may watch.
#[derive(Clone, Debug, Default)]
pub struct Meter(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    stored_bytes: AtomicU64,
    records: AtomicU64,
    skipped_lines: AtomicU64,
    /// The first of each kind, with its line.
    warnings: Mutex<HashMap<String, (u64, String)>>,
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

    fn kinds(&self) -> MutexGuard<'_, HashMap<String, (u64, String)>> {
        self.0.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Of each `kind`, the one on the first line is kept. Line 0 is the whole input.
    pub fn warn(&self, kind: &str, line: u64, text: impl FnOnce() -> String) {
        let mut kinds = self.kinds();
        if kinds.get(kind).is_none_or(|(first, _)| line < *first) {
            kinds.insert(kind.to_owned(), (line, text()));
        }
    }

    pub fn warnings(&self, file: &str) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.kinds().values().cloned());
        warnings.sort();
        let placed = |(line, text)| match line {
            0 => format!("{file}: {text}"),
            _ => format!("{file}:{line}: {text}"),
        };
        warnings.into_iter().map(placed).collect()
    }

    pub fn add(&self, progress: Progress) {
        self.0.stored_bytes.fetch_add(progress.stored_bytes, Relaxed);
        self.0.records.fetch_add(progress.records, Relaxed);
        self.0.skipped_lines.fetch_add(progress.skipped_lines, Relaxed);
    }
}
