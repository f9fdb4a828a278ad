//! Trials: fixing one candidate in a copy of a position, and seeing whether singles refute it.

use crate::model::{Candidates, Cell};

/// A cell, and the index of the value to fix it to.
pub(super) type Trial = (Cell, u8);

/// The most trials in one probe. With the position itself they fill 128 slots.
pub(super) const MOST_TRIALS: usize = 127;

/// Some trials on one position, and their answers.
pub(super) struct Probe<'a> {
    /// They are brought to the fixpoint of singles, unless that is dead.
    pub cells: &'a mut [Candidates],
    pub trials: &'a [Trial],
    /// Bit 0 says that the position is dead, and bit `n` that the `n`-th trial died.
    pub dead: u128,
}

/// Answers probes on one layout.
pub(super) trait Prober: Send {
    fn probe(&mut self, probes: &mut [Probe<'_>]);
}
