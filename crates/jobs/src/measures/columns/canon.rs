//! The column `canon`.

use engine::canon;
use formats::records::Measured;
use model::Result;

use super::measure::{BatchMeasure, ColumnType, Measure, Puzzles, Scope, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Grid,
    help: "the smallest equivalent of a classic 9x9 puzzle (minlex)",
    source: Source::Batch(BatchMeasure { cost: 8, scope: Scope::Classic, function: forms }),
};

fn forms(batch: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let form = |puzzle| {
        batch.solve.cancel.check()?;
        Ok(canon(puzzle)
            .map_or(Measured::Absent, |form| Measured::Grid(form.clues().clone().into())))
    };
    batch.puzzles().iter().map(form).collect()
}
