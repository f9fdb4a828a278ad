//! What a job did, in numbers.

use formats::files::Output;
use formats::records::Batch;
use model::{Result, Status};
use serde::{Deserialize, Serialize};

use super::rows::Totals;
use crate::{Ratings, Summary};

/// How many records a job read and wrote.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    /// The records that it read, unreadable ones included.
    pub read: u64,
    /// The records or lines that it wrote.
    pub written: u64,
    /// The records that it left out because a budget ran out before a condition was decided.
    pub undecided: u64,
    /// The records that it could not read.
    pub unreadable: Summary,
    /// The ratings of the records that met the conditions.
    pub ratings: Ratings,
}

impl Tally {
    pub(super) fn of(batch: &Batch) -> Self {
        let mut tally = Self { read: batch.len() as u64, ..Self::default() };
        tally.unreadable.add_unreadable(batch);
        tally
    }

    /// Puts `out` in place, unless faults have left it with nothing and it would replace an older file.
    pub(super) fn finish(&self, out: Output<'_>) -> Result<()> {
        let has_faults = self.undecided > 0 || self.unreadable.count(Status::Invalid) > 0;
        if self.written == 0 && has_faults && out.would_replace() {
            out.discard();
            return Ok(());
        }
        out.finish()
    }

    pub(super) fn merge(&mut self, later: &Self) {
        self.read += later.read;
        self.written += later.written;
        self.undecided += later.undecided;
        self.unreadable.merge(&later.unreadable);
        self.ratings.merge(&later.ratings);
    }
}

impl Totals<Self> for Tally {
    fn add_batch(&mut self, found: Self) {
        self.merge(&found);
    }

    fn saved(&self) -> String {
        serde_json::to_string(self).expect("a tally is plain data")
    }
}
