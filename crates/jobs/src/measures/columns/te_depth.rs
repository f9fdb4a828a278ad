//! The column `te_depth`.

use engine::Rating;

use super::rated::ratings;
use crate::measures::measure::{BatchMeasure, ColumnType, Measure, Scope, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Count,
    help: "the depth of trial and error that the puzzle needs",
    source: Source::Batch(BatchMeasure {
        cost: 8,
        scope: Scope::Unique,
        function: |puzzles| ratings(Rating::Depth, "te_depth", puzzles),
    }),
};
