//! The column `se_technique`.

use super::measure::{ColumnType, Measure};
use super::{Column, explained};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Name,
    help: "the technique of the first step that is rated as high as se",
    source: explained::source(|batch| explained::column(Column::SeTechnique, batch)),
};
