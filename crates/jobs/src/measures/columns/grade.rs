//! The column `grade`.

use engine::grade;
use formats::records::Measured;
use model::Result;

use crate::measures::measure::{BatchMeasure, ColumnType, Measure, Puzzles, Scope, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Name,
    help: "the first rule that, with all before it, solves the puzzle with no guess",
    source: Source::Batch(BatchMeasure { cost: 4, scope: Scope::All, function: grades }),
};

fn grades(puzzles: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let grades = grade(&puzzles.batch.list, puzzles.rows, puzzles.solve)?;
    Ok(grades.into_iter().map(|grade| Measured::Name(grade.name())).collect())
}
