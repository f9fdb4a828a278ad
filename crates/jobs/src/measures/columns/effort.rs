//! The column `effort`. It is the number that `compare` gives for the same seed and shuffles.

use engine::Solver;
use formats::records::Measured;
use model::{Puzzle, Result};

use crate::measures::measure::{BatchMeasure, ColumnType, Measure, Puzzles, Scope, Source};

pub(super) const MEASURE: Measure = Measure {
    value_type: ColumnType::Real,
    help: "mean guesses of the chosen strategy over random symmetries of the puzzle",
    source: Source::Batch(BatchMeasure { cost: 64, scope: Scope::All, function: efforts }),
};

/// How many copies are solved in one call: enough to keep the planes full.
const AT_ONCE: usize = 1 << 13;

fn efforts(given: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let puzzles = given.to_vec();
    let shuffles = given.options.shuffles;
    let record = |puzzle: usize| given.batch.record(given.rows[puzzle] as usize);
    let shuffled = |copy: &Shuffled| {
        let stream = record(copy.puzzle).stream(copy.number.into());
        puzzles[copy.puzzle].shuffled(None, given.options.seed, stream).0
    };
    let mut solver = Solver::sharing(given.solve)?.without_notes();
    // A puzzle's sum is `None` once a search of one of its copies has not run to its end.
    let mut sums = vec![Some(0); puzzles.len()];
    let mut all_copies = (0..puzzles.len())
        .flat_map(|puzzle| (0..shuffles).map(move |number| Shuffled { puzzle, number }));
    loop {
        let copies: Vec<Shuffled> = all_copies.by_ref().take(AT_ONCE).collect();
        if copies.is_empty() {
            break;
        }
        let to_solve: Vec<Puzzle> = copies.iter().map(shuffled).collect();
        let outcomes = solver.solve_from(&to_solve, &|at| record(copies[at].puzzle).line())?;
        for (copy, outcome) in copies.iter().zip(outcomes) {
            if !outcome.ran_to_end() {
                sums[copy.puzzle] = None;
            } else if let Some(sum) = &mut sums[copy.puzzle] {
                *sum += outcome.counters.guesses;
            }
        }
    }
    Ok(sums.into_iter().map(|sum| field(sum, shuffles)).collect())
}

/// One random symmetry of one puzzle.
struct Shuffled {
    puzzle: usize,
    number: u32,
}

/// The mean, to four decimals.
fn field(sum: Option<u64>, shuffles: u32) -> Measured {
    match sum {
        Some(sum) => Measured::Real((sum as f64 * 1e4 / f64::from(shuffles)).round() / 1e4),
        None => {
            Measured::Unknown("effort: a symmetry was given up, or handed to the SAT solver".into())
        }
    }
}
