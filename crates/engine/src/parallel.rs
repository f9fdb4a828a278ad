//! Solving one puzzle, or a slice.

use model::{Layout, Outcome, Puzzle, Result};
use rayon::prelude::*;

use crate::{Reach, SolveOptions, Solver};

/// Solves one puzzle with the default options. For thousands, [`solve_batch`] is faster.
///
/// ```
/// # mod ninefold { pub use model::*; pub use ninefold_engine::*; }
/// let puzzle = "1.....2..3.....4".parse()?;
/// let outcome = ninefold::solve(&puzzle);
/// assert_eq!(outcome.status, ninefold::Status::Unique);
/// assert_eq!(outcome.solution.unwrap().to_string(), "1243342143122134");
/// # Ok::<(), ninefold::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome {
    let mut outcome = [Outcome::INVALID];
    Solver::new(&SolveOptions::default())
        .and_then(|mut solver| {
            solver.solve_into(std::slice::from_ref(puzzle), &|_| 1, &mut outcome)
        })
        .expect("the default options are valid, and nobody holds their cancel flag");
    let [outcome] = outcome;
    outcome
}

/// An outcome for each puzzle, in order, from every thread of the current rayon pool. Work of a
/// few milliseconds stays on the calling thread.
///
/// # Errors
/// If the options are invalid, or the run is cancelled.
pub fn solve_batch(puzzles: &[Puzzle], options: &SolveOptions) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    if puzzles.len() <= Reach::MOST_IN_A_MOMENT {
        outcomes.resize(puzzles.len(), Outcome::INVALID);
        let mut solver = Solver::with_reach(options, Reach::BEFORE_WAKING)?;
        if solver.solve_into(puzzles, &|at| at as u64 + 1, &mut outcomes).is_ok() {
            return Ok(outcomes);
        }
    } else {
        outcomes.par_extend(rayon::iter::repeat_n(Outcome::INVALID, puzzles.len()));
    }
    let layout = puzzles.first().map_or(Layout::classic(), Puzzle::layout);
    let length = options.batch_length(layout, puzzles.len())?;
    puzzles.par_chunks(length).zip(outcomes.par_chunks_mut(length)).enumerate().try_for_each_init(
        || Solver::sharing(options).expect("the options were checked"),
        |solver, (part, (puzzles, outcomes))| {
            solver.solve_into(puzzles, &|at| (part * length + at + 1) as u64, outcomes)
        },
    )?;
    options.cancel.check()?;
    Ok(outcomes)
}
