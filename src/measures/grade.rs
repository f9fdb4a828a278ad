//! The column `grade`.

use super::measure::{BatchMeasure, ColumnType, Measure, Measured, Puzzles, Scope, Source};
use crate::engine::Solver;
use crate::model::Result;

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Name,
    help: "the first rule that, with all before it, solves the puzzle with no guess",
    source: Source::Batch(BatchMeasure { cost: 4, scope: Scope::All, function: grades }),
};

fn grades(batch: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let grades = Solver::new(batch.solve)?.grade(batch.puzzles)?;
    Ok(grades.into_iter().map(|grade| Measured::Name(grade.name())).collect())
}
