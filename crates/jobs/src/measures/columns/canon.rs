//! The column `canon`.

use engine::canon;
use formats::records::Measured;
use model::Result;

use crate::measures::measure::{BatchMeasure, ColumnType, Measure, Puzzles, Scope, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Grid,
    help: "the smallest equivalent of a classic 9x9 puzzle (minlex)",
    source: Source::Batch(BatchMeasure { cost: 8, scope: Scope::Classic, function: forms }),
};

fn forms(puzzles: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let mut forms = Vec::with_capacity(puzzles.rows.len());
    for puzzle in &puzzles.to_vec() {
        puzzles.solve.cancel.check()?;
        forms.push(match canon(puzzle) {
            Ok(form) => Measured::Grid(Box::new(form.clues().clone())),
            Err(_) => Measured::Absent,
        });
    }
    Ok(forms)
}
