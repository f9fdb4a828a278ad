//! Making puzzles.
//!
//! A puzzle starts as a full grid from `grids`, and loses clues in `reduce` for as long as it stays
//! unique. If that does not meet the goal, `walk` swaps clues. Every choice comes from the puzzle's
//! own random stream, from solution counts, or from the fixed strategy `locked`, and budgets count
//! work. So the output depends on nothing but the options and the seed.

mod attempts;
mod grids;
mod negation;
mod options;
mod rectangles;
mod reduce;
mod solvers;
mod walk;

use std::ops::Range;

use engine::SolveOptions;
use model::{Error, Grade, Grid, Puzzle, Random, Result};
pub use options::{ClueSymmetry, GenerateOptions};

use self::solvers::{Draft, Solvers};
use crate::batch::{EarlyOutput, ordered};
use crate::measures::{Column, Plan};

/// A puzzle that was made.
#[derive(Clone, Debug)]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its solution, or one of them if several were allowed.
    pub solution: Grid,
    /// Its grade, if the options ask for grades or for one grade.
    pub grade: Option<Grade>,
    /// Set if a clue was kept without proof that it is needed. The puzzle is unique all the same.
    pub may_not_be_minimal: bool,
}

/// Makes `count` puzzles on the current rayon pool, and passes them to `sink` in order.
///
/// Returns how many were made: fewer than `count` if one ran out of budget, which ends the run.
///
/// ```
/// # mod ninefold { pub use engine::*; pub use model::*; pub use ninefold_jobs::*; }
/// let mut options = ninefold::GenerateOptions::default();
/// options.seed = 7;
/// let mut puzzles = Vec::new();
/// ninefold::generate(3, &options, |made| Ok(puzzles.push(made.puzzle)))?;
/// assert_eq!(ninefold::solve(&puzzles[2]).status, ninefold::Status::Unique);
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// If the options ask for what cannot exist, `sink` fails, or the run is cancelled.
pub fn generate(
    count: u64,
    options: &GenerateOptions,
    mut sink: impl FnMut(Generated) -> Result<()> + Send,
) -> Result<u64> {
    options.check()?;
    let solve = SolveOptions {
        backend: options.backend,
        cancel: options.cancel.clone(),
        ..SolveOptions::default()
    };
    let conditions = Plan::new(&[], &options.conditions, &solve, &options.measures, None)?;
    conditions.check_fits(Some(&options.layout))?;
    if let Some(column) = conditions
        .all_columns()
        .find(|column| column.is_explained() && !options.layout.is_classic())
    {
        return Err(Error::invalid(format!("the {column} column is only for classic 9x9 puzzles")));
    }
    if let Some(column) = conditions
        .all_columns()
        .find(|column| [Column::File, Column::Line, Column::Nanos].contains(column))
    {
        return Err(Error::invalid(format!(
            "the column {column} says nothing about a puzzle that is being made"
        )));
    }
    let length =
        count.div_ceil(rayon::current_num_threads() as u64).clamp(1, options.batch_length());
    let mut firsts = (0..count).step_by(length as usize);
    let next =
        || Ok(firsts.next().map(|first| (first..count.min(first + length), 512 * length as usize)));
    let (mut made, mut is_out_of_budget) = (0, false);
    let pass_on = |batch: Vec<Option<Generated>>| {
        batch.into_iter().try_for_each(|puzzle| {
            is_out_of_budget = puzzle.is_none();
            sink(puzzle.ok_or(Error::Cancelled)?)?;
            made += 1;
            Ok(())
        })
    };
    match ordered::map(next, || Solvers::new(options, &conditions), make, pass_on) {
        Err(error) if !is_out_of_budget => Err(error),
        _ => Ok(made),
    }
}

/// The puzzles with these numbers. The list ends with `None` at one that ran out of budget.
fn make(
    solvers: &mut Solvers<'_>,
    numbers: Range<u64>,
    early: &EarlyOutput<'_, Vec<Option<Generated>>>,
) -> Result<Vec<Option<Generated>>> {
    let options = solvers.options;
    // First tries are made together, which keeps the planes full.
    let streams = numbers.clone().map(|number| Random::new(options.seed, number)).collect();
    let mut made = Vec::new();
    let mut drafts = attempts::make(solvers, streams)?.into_iter();
    for _ in numbers {
        let met = match drafts.next() {
            Some(draft) => walk::pursue(solvers, draft, &|| early.is_abandoned())?,
            None => None,
        };
        made.push(met.map(|Draft { puzzle, solution, grade, may_not_be_minimal, .. }| Generated {
            puzzle,
            solution,
            grade,
            may_not_be_minimal,
        }));
        if made.last().is_some_and(Option::is_none) {
            break;
        }
    }
    Ok(made)
}
