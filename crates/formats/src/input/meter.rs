//! How far reading has got, and what it has to warn of.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use model::Message;

/// What one chunk adds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub stored_bytes: u64,
    pub records: u64,
    pub skipped_lines: u64,
}

/// Warnings are ordered by line. Line 0 stands for the whole input.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Warning {
    line: u64,
    text: Message,
}

/// The first warning of each kind in one chunk. Its lines count from the chunk's start, since the
/// number of that line may not be known yet.
#[derive(Default)]
pub(super) struct Doubts(Vec<(&'static str, Warning)>);

impl Doubts {
    #[cold]
    pub fn add(&mut self, kind: &'static str, line: u64, text: impl FnOnce() -> Message) {
        if self.0.iter().all(|(known, _)| *known != kind) {
            self.0.push((kind, Warning { line, text: text() }));
        }
    }

    /// Hands them to `meter`, now that the chunk's `first_line` is known.
    pub fn report(self, meter: &Meter, first_line: u64) {
        for (kind, warning) in self.0 {
            meter.warn(kind, first_line + warning.line, || warning.text);
        }
    }
}

/// The progress of an [`Input`](crate::input::Input), which another thread may watch.
#[derive(Clone, Debug, Default)]
pub struct Meter(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    stored_bytes: AtomicU64,
    records: AtomicU64,
    skipped_lines: AtomicU64,
    /// The first of each kind.
    warnings: Mutex<HashMap<String, Warning>>,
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

    fn warnings_by_kind(&self) -> MutexGuard<'_, HashMap<String, Warning>> {
        self.0.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a warning. Of those with equal `kind`, only the one on the earliest line is kept.
    /// Line 0 stands for the whole input.
    pub fn warn(&self, kind: &str, line: u64, text: impl FnOnce() -> Message) {
        let mut warnings = self.warnings_by_kind();
        if warnings.get(kind).is_none_or(|first| line < first.line) {
            warnings.insert(kind.to_owned(), Warning { line, text: text() });
        }
    }

    /// The warnings in the order of their lines, each as `file:line: text`.
    pub fn warnings(&self, file: &str) -> Vec<Message> {
        let mut warnings = Vec::from_iter(self.warnings_by_kind().values().cloned());
        warnings.sort();
        let placed = |Warning { line, text }| match line {
            0 => Message::new(format!("{file}: ")).and(text),
            _ => Message::new(format!("{file}:{line}: ")).and(text),
        };
        warnings.into_iter().map(placed).collect()
    }

    /// Counts a chunk as done.
    pub fn add(&self, progress: Progress) {
        self.0.stored_bytes.fetch_add(progress.stored_bytes, Relaxed);
        self.0.records.fetch_add(progress.records, Relaxed);
        self.0.skipped_lines.fetch_add(progress.skipped_lines, Relaxed);
    }
}
