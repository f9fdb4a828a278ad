//! The column `se_diamond`.

use crate::measures::goal::Aspect;
use crate::measures::measure::{ColumnType, Measure, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Real,
    help: "the same for the first step (ED)",
    source: Source::Explained(Aspect::Diamond),
};
