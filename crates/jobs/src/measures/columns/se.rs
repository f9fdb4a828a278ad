//! The column `se`.

use super::measure::{ColumnType, Measure};
use super::{Column, explained};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Real,
    help: "Sudoku Explainer's rating (ER): that of the hardest step",
    source: explained::source(|batch| explained::column(Column::Se, batch)),
};
