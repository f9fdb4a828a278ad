//! The column `braid`.

use engine::Rating;

use super::rated::ratings;
use crate::measures::measure::{BatchMeasure, ColumnType, Measure, Scope, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the longest braid that it needs (B), where te_depth is at most 1",
    source: Source::Batch(BatchMeasure {
        cost: 128,
        scope: Scope::Unique,
        function: |puzzles| ratings(Rating::Braid, "braid", puzzles),
    }),
};
