//! The column `bxb`.

use engine::Rating;

use super::rated::ratings;
use crate::measures::measure::{BatchMeasure, ColumnType, Measure, Scope, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the longest braid that it needs inside a trial (BxB), where te_depth is at most 2",
    source: Source::Batch(BatchMeasure {
        cost: 1024,
        scope: Scope::Unique,
        function: |puzzles| ratings(Rating::BraidsInTrials, "bxb", puzzles),
    }),
};
