//! Totals over a run.

use std::collections::BTreeSet;
use std::ops::Range;

use formats::records::Batch;
use model::{OutcomeList, Status, as_range};
use reports::Distribution;
use serde::{Deserialize, Serialize};
use vector::Backend;

use crate::Ratings;

/// How many unreadable records a summary describes. The rest are only counted.
const DESCRIBED: usize = 5;

/// Totals over the records of a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    by_status: [u64; Status::ALL.len()],
    /// The guesses of the searches that ran to their end: not given up, and not handed over.
    pub guesses: Distribution,
    /// How many puzzles the SAT solver took over.
    pub handed_over: u64,
    /// The time spent solving, summed over threads.
    pub nanos: u64,
    /// The back ends that solved puzzles.
    #[serde(skip)]
    pub backends: BTreeSet<Backend>,
    /// The first few unreadable records, each as `file:line: cause`.
    pub first_invalid: Vec<String>,
    /// How many readable records failed a condition. No other total includes them.
    pub left_out: u64,
    /// How many records were left out because a budget ran out before a condition or their rank was decided.
    pub undecided: u64,
    /// The ratings that were worked out.
    pub ratings: Ratings,
}

impl Summary {
    /// How many records have this status.
    pub fn count(&self, status: Status) -> u64 {
        self.by_status[status as usize]
    }

    /// How many records there were.
    pub fn records(&self) -> u64 {
        self.by_status.iter().sum()
    }

    /// Adds the totals of a later run.
    pub fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.by_status.iter_mut().zip(other.by_status) {
            *ours += theirs;
        }
        self.guesses.merge(&other.guesses);
        self.handed_over += other.handed_over;
        self.nanos += other.nanos;
        self.left_out += other.left_out;
        self.undecided += other.undecided;
        self.ratings.merge(&other.ratings);
        self.backends.extend(&other.backends);
        let room = DESCRIBED.saturating_sub(self.first_invalid.len());
        self.first_invalid.extend(other.first_invalid.iter().take(room).cloned());
    }

    /// Adds the outcomes of `rows`, which must be readable records.
    pub(crate) fn add(&mut self, outcomes: &OutcomeList, rows: &[u32]) {
        if let Some(run) = as_range(rows) {
            self.add_run(outcomes, run);
        } else {
            for &row in rows {
                self.add_run(outcomes, row as usize..row as usize + 1);
            }
        }
    }

    /// Adds consecutive rows, of which there must be at least one.
    #[inline(always)]
    fn add_run(&mut self, outcomes: &OutcomeList, run: Range<usize>) {
        self.nanos += outcomes.nanos[run.clone()].iter().sum::<u64>();
        // Usually all have one status. These folds never stop early, so that they are vectorised.
        let statuses = &outcomes.statuses[run.clone()];
        let have_one_status =
            statuses.iter().fold(true, |all, status| all & (*status == statuses[0]));
        let any_handed_over =
            outcomes.handed_over[run.clone()].iter().fold(false, |any, is| any | is);
        if have_one_status && !any_handed_over && statuses[0] != Status::GaveUp {
            self.by_status[statuses[0] as usize] += run.len() as u64;
            for &guesses in &outcomes.guesses[run] {
                self.guesses.add(guesses);
            }
            return;
        }
        for row in run {
            self.by_status[outcomes.statuses[row] as usize] += 1;
            self.handed_over += u64::from(outcomes.handed_over[row]);
            if outcomes.ran_to_end(row) {
                self.guesses.add(outcomes.guesses[row]);
            }
        }
    }

    /// Counts the records of `batch` that could not be read.
    pub(crate) fn add_unreadable(&mut self, batch: &Batch) {
        for (row, cause) in &batch.faults {
            self.add_invalid(batch.file(), batch.list.lines[*row], cause);
        }
    }

    /// Counts one record as invalid, and describes it if it is among the first.
    pub(crate) fn add_invalid(&mut self, file: &str, line: u64, cause: &str) {
        self.by_status[Status::Invalid as usize] += 1;
        if self.first_invalid.len() < DESCRIBED {
            self.first_invalid.push(format!("{file}:{line}: {cause}"));
        }
    }
}
