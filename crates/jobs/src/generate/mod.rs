//! Making puzzles.
//!
//! A puzzle starts as a full grid from `grids`, and loses clues in `reduce` for as long as it stays
//! unique. If that does not meet the goal, `walk` swaps clues. For given cells, `pattern` changes values instead. Every choice comes from the puzzle's
//! own random stream, from solution counts, or from the fixed strategy `locked`, and budgets count
//! work. So the output depends on nothing but the options and the seed.

mod attempts;
mod draft;
mod grids;
mod negation;
mod options;
mod pattern;
mod rectangles;
mod reduce;
mod solvers;
mod walk;

use std::ops::Range;

use formats::records::{Batch, OwnedValues};
use model::{Error, Grade, Grid, Puzzle, Random, Result};
pub use options::{ClueSymmetry, GenerateOptions};
pub use pattern::Pattern;

use self::draft::Draft;
use self::solvers::Solvers;
use crate::batch::{EarlyOutput, WEIGHT_PER_PUZZLE, ordered};
use crate::measures::{Measurer, Plan, Subject};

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
    /// Its value in each of [`GenerateOptions::columns`].
    pub values: OwnedValues,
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
    generate_into(count, options, &mut sink)
}

/// Not generic, so that it is compiled here, once and for speed, whoever calls it.
fn generate_into(
    count: u64,
    options: &GenerateOptions,
    sink: &mut (dyn FnMut(Generated) -> Result<()> + Send),
) -> Result<u64> {
    options.check()?;
    let solve = options.solve_options();
    let conditions = Plan::for_new_puzzles(
        &[],
        &options.conditions,
        &solve,
        &options.measures,
        &options.layout,
    )?;
    let columns =
        Plan::for_new_puzzles(&options.columns, &[], &solve, &options.measures, &options.layout)?;
    let threads = rayon::current_num_threads() as u64;
    let length = count.div_ceil(threads).clamp(1, options.batch_length());
    let weight = WEIGHT_PER_PUZZLE * length as usize;
    let mut firsts = (0..count).step_by(length as usize);
    let next = || Ok(firsts.next().map(|first| (first..count.min(first + length), weight)));

    let mut made = 0;
    let mut is_out_of_budget = false;
    let pass_on = |part: Part| {
        for puzzle in part.puzzles {
            sink(puzzle)?;
            made += 1;
        }
        is_out_of_budget = part.is_out_of_budget;
        // Only an error stops the other threads. The caller does not see this one.
        if is_out_of_budget { Err(Error::Cancelled) } else { Ok(()) }
    };
    let init = || Ok((Solvers::new(options, &conditions)?, Measurer::new(&columns)?));
    let work = |(solvers, measurer): &mut (Solvers<'_>, Measurer<'_>),
                numbers,
                early: &EarlyOutput<'_, Part>| {
        let mut part = make(solvers, numbers, early)?;
        measure(measurer, options, &mut part.puzzles)?;
        Ok(part)
    };
    match ordered::map(next, init, work, pass_on) {
        Err(error) if !is_out_of_budget => Err(error),
        _ => Ok(made),
    }
}

/// Consecutive puzzles that one thread made.
struct Part {
    puzzles: Vec<Generated>,
    /// Whether they end early, because the next one ran out of budget.
    is_out_of_budget: bool,
}

/// Makes the puzzles with these numbers.
fn make(
    solvers: &mut Solvers<'_>,
    numbers: Range<u64>,
    early: &EarlyOutput<'_, Part>,
) -> Result<Part> {
    let seed = solvers.options.seed;
    let streams: Vec<Random> = numbers.map(|number| Random::new(seed, number)).collect();
    let wanted = streams.len();
    let mut puzzles = Vec::with_capacity(wanted);
    // First attempts are made together, which keeps the planes full.
    for first in attempts::make(solvers, streams)? {
        let Some(draft) = walk::pursue(solvers, first, &|| early.is_abandoned())? else { break };
        let Draft { puzzle, solution, grade, may_not_be_minimal, .. } = draft;
        puzzles.push(Generated {
            puzzle,
            solution,
            grade,
            may_not_be_minimal,
            values: OwnedValues::default(),
        });
    }
    Ok(Part { is_out_of_budget: puzzles.len() < wanted, puzzles })
}

/// Gives each of `made` its values.
fn measure(
    measurer: &mut Measurer<'_>,
    options: &GenerateOptions,
    made: &mut [Generated],
) -> Result<()> {
    if options.columns.is_empty() {
        return Ok(());
    }
    let batch = Batch::of_puzzles(&options.layout, made.iter().map(|own| &own.puzzle));
    let set = measurer.measure(&batch)?;
    for (at, own) in made.iter_mut().enumerate() {
        for &column in &options.columns {
            own.values.push(set.value(Subject::Ours(column), at));
        }
    }
    Ok(())
}
