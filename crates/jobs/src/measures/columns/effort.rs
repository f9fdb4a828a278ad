//! The column `effort`. It is the number that `compare` gives for the same seed and shuffles.

use engine::Solver;
use formats::records::Measured;
use model::Result;

use super::measure::{BatchMeasure, ColumnType, Measure, Puzzles, Scope, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Real,
    help: "mean guesses of the chosen strategy over random symmetries of the puzzle",
    source: Source::Batch(BatchMeasure { cost: 64, scope: Scope::All, function: efforts }),
};

/// How many copies are solved in one call: enough to keep the planes full.
const AT_ONCE: usize = 1 << 13;

fn efforts(batch: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let puzzles = batch.puzzles();
    let (shuffles, seed) = (batch.options.shuffles, batch.options.seed);
    let mut solver = Solver::sharing(batch.solve)?.without_notes();
    let mut sums = vec![Some(0); puzzles.len()];
    let mut copies = (0..sums.len()).flat_map(|at| (0..shuffles).map(move |copy| (at, copy)));
    loop {
        let some = Vec::from_iter(copies.by_ref().take(AT_ONCE));
        if some.is_empty() {
            break;
        }
        let shuffled = |&(at, copy): &(usize, u32)| {
            puzzles[at]
                .shuffled(
                    None,
                    seed,
                    batch.batch.record(batch.rows[at] as usize).stream(copy.into()),
                )
                .0
        };
        let line = |at: usize| batch.batch.list.lines[batch.rows[some[at].0] as usize];
        let outcomes = solver.solve_from(&Vec::from_iter(some.iter().map(shuffled)), &line)?;
        for ((at, _), outcome) in some.into_iter().zip(outcomes) {
            sums[at] =
                sums[at].filter(|_| outcome.ran_to_end()).map(|sum| sum + outcome.counters.guesses);
        }
    }
    let mean = |sum: u64| Measured::Real((sum as f64 * 1e4 / f64::from(shuffles)).round() / 1e4);
    let unknown =
        || Measured::Unknown("effort: a symmetry was given up, or handed to the SAT solver".into());
    Ok(sums.into_iter().map(|sum| sum.map_or_else(unknown, mean)).collect())
}
