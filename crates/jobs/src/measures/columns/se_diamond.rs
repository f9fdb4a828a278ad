//! The column `se_diamond`.

use super::measure::{ColumnType, Measure};
use super::{Column, explained};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Real,
    help: "the same for the first step (ED)",
    source: explained::source(|batch| explained::column(Column::SeDiamond, batch)),
};
