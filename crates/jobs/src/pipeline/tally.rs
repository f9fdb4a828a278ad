//! What a job did, in numbers.

use formats::records::Batch;

use crate::Summary;

/// How many records a job read and wrote.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The records that it read, unreadable ones included.
    pub read: u64,
    /// The records or lines that it wrote.
    pub written: u64,
    /// The records that failed a condition on a value that a budget left unknown.
    pub undecided: u64,
    /// The records that it could not read.
    pub unreadable: Summary,
}

impl Tally {
    pub(super) fn of(batch: &Batch) -> Self {
        let mut tally = Self { read: batch.len() as u64, ..Self::default() };
        tally.unreadable.add_unreadable(batch);
        tally
    }

    pub(super) fn merge(&mut self, later: &Self) {
        self.read += later.read;
        self.written += later.written;
        self.undecided += later.undecided;
        self.unreadable.merge(&later.unreadable);
    }
}
