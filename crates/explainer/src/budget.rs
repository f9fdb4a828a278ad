//! The work that one puzzle may take, counted so that it is the same on every machine.
//!
//! A step costs one unit, and a search for chains one for each candidate of its grid. Threads add
//! to the count in any order, but whether a search passes the limit depends only on its total.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use model::Cancel;

pub(super) struct Budget<'a> {
    used: AtomicU64,
    limit: u64,
    cancel: &'a Cancel,
}

impl<'a> Budget<'a> {
    pub fn new(limit: u64, cancel: &'a Cancel) -> Self {
        Self { used: AtomicU64::new(0), limit, cancel }
    }

    pub fn spend(&self, units: u64) {
        self.used.fetch_add(units, Relaxed);
    }

    /// Spends without an atomic operation, since no other thread has the budget.
    #[inline(always)]
    pub fn spend_alone(&mut self, units: u64) {
        *self.used.get_mut() += units;
    }

    /// Also if the run was cancelled.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.used.load(Relaxed) > self.limit || self.cancel.is_set()
    }
}
