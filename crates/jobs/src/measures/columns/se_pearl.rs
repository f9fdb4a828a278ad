//! The column `se_pearl`.

use crate::measures::goal::Aspect;
use crate::measures::measure::{ColumnType, Measure, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Real,
    help: "the same for the steps up to the first placement (EP)",
    source: Source::Explained(Aspect::Pearl),
};
