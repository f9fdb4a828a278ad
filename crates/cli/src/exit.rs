//! Exit codes.

use jobs::Summary;
use model::Status;

/// How a run ended. The value is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// It found what the user must see: invalid records, offending rows, a regression.
    Findings = 1,
    /// It could not be done. A command does not return this, but the error that says why.
    Error = 2,
    /// It could not tell within its budget, or through the noise.
    Inconclusive = 3,
}

impl Exit {
    pub fn findings_if(any: bool) -> Self {
        if any { Self::Findings } else { Self::Success }
    }

    /// Findings if any record was invalid, and otherwise success.
    pub fn findings_if_invalid(summary: &Summary) -> Self {
        Self::findings_if(summary.count(Status::Invalid) > 0)
    }

    /// Inconclusive in place of success, if `count` records could not be decided.
    pub fn unless_undecided(self, count: u64) -> Self {
        if self == Self::Success && count > 0 { Self::Inconclusive } else { self }
    }
}
