//! The column `bxb`.

use engine::Rating;

use super::measure::{BatchMeasure, ColumnType, Measure, Scope, Source};
use super::rated::ratings;

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the longest braid that it needs inside a trial (BxB), where te_depth is at most 2",
    source: Source::Batch(BatchMeasure {
        cost: 1024,
        scope: Scope::Unique,
        function: |batch| ratings(Rating::BraidsInTrials, "bxb", batch),
    }),
};
