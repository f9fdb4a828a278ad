//! The column `te_depth`.

use engine::Rating;

use super::measure::{BatchMeasure, ColumnType, Measure, Scope, Source};
use super::rated::ratings;

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the depth of trial and error that the puzzle needs",
    source: Source::Batch(BatchMeasure {
        cost: 8,
        scope: Scope::Unique,
        function: |batch| ratings(Rating::Depth, "te_depth", batch),
    }),
};
