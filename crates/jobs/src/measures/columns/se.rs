//! The column `se`.

use crate::measures::goal::Aspect;
use crate::measures::measure::{ColumnType, Measure, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Real,
    help: "Sudoku Explainer's rating (ER): that of the hardest step",
    source: Source::Explained(Aspect::Hardest),
};
