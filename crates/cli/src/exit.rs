//! Exit codes.

/// How a run that could be done went. One that could not is an error, and exit 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// It found what the user must see: invalid records, offending rows, a regression.
    Findings = 1,
    /// It could not tell within its budget, or through the noise.
    Inconclusive = 3,
}

impl Exit {
    pub fn findings_if(any: bool) -> Self {
        if any { Self::Findings } else { Self::Success }
    }
}
