//! The column `se_technique`.

use crate::measures::goal::Aspect;
use crate::measures::measure::{ColumnType, Measure, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Name,
    help: "the technique of the first step that is rated as high as se",
    source: Source::Explained(Aspect::Technique),
};
