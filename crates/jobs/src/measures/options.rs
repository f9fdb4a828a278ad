//! What a caller can choose about the optional columns.

/// Settings of the optional columns. Start from `default()` and set fields.
#[derive(Clone, Debug)]
pub struct MeasureOptions {
    /// The most work that one rating of one puzzle may take, in units that are the same on every machine.
    pub rating_budget: u64,
    /// How many symmetries `effort` averages over.
    pub shuffles: u32,
    /// The seed from which those symmetries are drawn.
    pub seed: u64,
}

impl Default for MeasureOptions {
    fn default() -> Self {
        Self { rating_budget: 1_000_000_000, shuffles: 32, seed: 0 }
    }
}
