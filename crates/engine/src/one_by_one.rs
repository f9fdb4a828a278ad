//! Solving on the engines that take one puzzle at a time.

use std::time::Instant;

use model::{Method, Outcome, OutcomeList, Puzzle, PuzzleList, Result, Status};
use rayon::prelude::*;

use super::general::{self, Observer, Searcher};
use super::options::SolveOptions;
use super::plan::Plan;
use super::sat;
use super::tally::{Limits, OnSolution};

/// Calls `solve` on each row, on the rayon pool if there is no `searcher`, and adds the time that
/// it took to the outcome.
pub(super) fn one_by_one(
    (puzzles, rows, outcomes): (&PuzzleList, &[u32], &mut OutcomeList),
    searcher: Option<&mut Searcher>,
    limits: &Limits<'_>,
    solve: &(dyn Fn(&mut Searcher, &Puzzle, &mut Outcome) + Sync),
) -> Result<()> {
    let timed = |searcher: &mut Searcher, row: u32, mut outcome: Outcome| {
        limits.cancel.check()?;
        let (start, before) = (Instant::now(), outcome.nanos);
        searcher.set_line(puzzles.lines[row as usize]);
        solve(searcher, &puzzles.get(row as usize), &mut outcome);
        Ok(Outcome { nanos: before + start.elapsed().as_nanos() as u64, ..outcome })
    };
    let Some(searcher) = searcher else {
        let solve = |searcher: &mut _, &row: &u32| timed(searcher, row, outcomes.get(row as usize));
        let solved: Vec<Result<Outcome>> =
            rows.par_iter().map_init(Searcher::default, solve).collect();
        for (&row, outcome) in rows.iter().zip(solved) {
            outcomes.set(row as usize, &outcome?);
        }
        return Ok(());
    };
    for &row in rows {
        let outcome = timed(searcher, row, outcomes.get(row as usize))?;
        outcomes.set(row as usize, &outcome);
    }
    Ok(())
}

/// Clues that clash make the starting position dead, so a search that guessed has none.
pub(super) fn clash(puzzle: &Puzzle, status: Status, guesses: u64) -> Option<Box<str>> {
    (status == Status::Unsolvable && guesses == 0).then(|| puzzle.contradiction())?.map(Into::into)
}

/// The general engine's part of a strategy. What it hands over is for the caller to finish.
pub(super) fn search(
    searcher: &mut Searcher,
    puzzle: &Puzzle,
    options: &SolveOptions,
    limits: &Limits<'_>,
    observer: &mut impl Observer,
) -> Outcome {
    match Plan::new(&options.strategy, puzzle.layout(), puzzle.rests_on_pencilmarks()) {
        Some(plan) => searcher.search(puzzle, &plan, limits, observer),
        None if options.strategy.method == Method::Sat => {
            Outcome { handed_over: true, ..Outcome::INVALID }
        }
        None => general::backtrack(puzzle, limits, observer),
    }
}

/// A whole strategy on the general engine, passing on each solution.
pub(super) fn list(
    searcher: &mut Searcher,
    puzzle: &Puzzle,
    options: &SolveOptions,
    plan: Option<&Plan<'_>>,
    limits: &Limits<'_>,
    mut each: OnSolution<'_>,
) -> Outcome {
    match plan {
        Some(plan) => searcher.search(puzzle, plan, limits, &mut each),
        None if options.strategy.method == Method::Sat => {
            let mut outcome = Outcome::INVALID;
            sat::enumerate(puzzle, limits, &mut outcome, each);
            outcome
        }
        None => general::backtrack(puzzle, limits, &mut each),
    }
}
