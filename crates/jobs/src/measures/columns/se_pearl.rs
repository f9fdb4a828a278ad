//! The column `se_pearl`.

use super::measure::{ColumnType, Measure};
use super::{Column, explained};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Real,
    help: "the same for the steps up to the first placement (EP)",
    source: explained::source(|batch| explained::column(Column::SePearl, batch)),
};
