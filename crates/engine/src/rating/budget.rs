//! The work that one rating may take, counted in rounds of singles so that it is repeatable.

use model::Cancel;

/// Why work on a position ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Dead,
    /// The budget ran out, or the run was cancelled.
    Spent,
}

#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    pub used: u64,
    pub limit: u64,
    pub cancel: &'a Cancel,
}

impl Budget<'_> {
    #[inline(always)]
    pub fn spend(&mut self, rounds: u64) {
        self.used += rounds;
    }

    #[inline(always)]
    pub fn check(&self) -> Result<(), End> {
        if self.used > self.limit || self.cancel.is_set() { Err(End::Spent) } else { Ok(()) }
    }
}
