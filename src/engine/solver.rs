//! One thread's solver: it picks the engine for each puzzle and keeps its buffers between calls.

use std::fmt;
use std::ops::ControlFlow;
use std::slice;
use std::time::Instant;

use super::classic::{self, Kernel, Run};
use super::general::{self, Observer, Searcher};
use super::plan::Plan;
use super::tally::{Limits, OnSolution};
use super::{Backend, SolveOptions, Timing, grade, sat};
use crate::model::{Counters, Grade, Grid, Layout, Method, Outcome, Puzzle, Result, Status};

/// Solves puzzles on the calling thread. It is fastest on slices of several thousand.
pub struct Solver {
    options: SolveOptions,
    /// `None` if the back end or the strategy calls for the general engine.
    kernel: Option<Box<dyn Kernel>>,
    searcher: Searcher,
    outcomes: Vec<Outcome>,
    names_clashes: bool,
}

impl Solver {
    /// A solver with these options.
    ///
    /// # Errors
    /// If this CPU lacks the chosen back end, or the limit is 0.
    pub fn new(options: &SolveOptions) -> Result<Self> {
        let backend: Backend = options.backend_for(Layout::classic())?;
        Ok(Self {
            options: options.clone(),
            kernel: classic::kernel(backend),
            searcher: Searcher::default(),
            outcomes: Vec::new(),
            names_clashes: true,
        })
    }

    /// For callers that expect unsolvable puzzles: looking for a clash costs more than solving.
    pub(crate) fn without_notes(self) -> Self {
        Self { names_clashes: false, ..self }
    }

    /// An outcome for each puzzle, in order. Layouts may be mixed.
    ///
    /// # Errors
    /// Only [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn solve(&mut self, puzzles: &[Puzzle]) -> Result<&[Outcome]> {
        let mut outcomes = std::mem::take(&mut self.outcomes);
        outcomes.clear();
        outcomes.resize_with(puzzles.len(), || Outcome::INVALID);
        self.solve_into(puzzles, &mut outcomes)?;
        self.outcomes = outcomes;
        Ok(&self.outcomes)
    }

    /// Fills in outcomes that are all [`Outcome::INVALID`].
    pub(crate) fn solve_into(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        let together = if self.options.timing == Timing::Exact { 1 } else { puzzles.len().max(1) };
        let mut groups = puzzles.chunks(together).zip(outcomes.chunks_mut(together));
        groups.try_for_each(|(puzzles, outcomes)| self.solve_together(puzzles, outcomes))?;
        self.options.cancel.check()
    }

    fn solve_together(&mut self, puzzles: &[Puzzle], outcomes: &mut [Outcome]) -> Result<()> {
        let Self { options, kernel, searcher, names_clashes, .. } = self;
        let limits = Limits::of(options);
        let mut nanos_per_step = 0.0;
        if let Some(kernel) = kernel
            && let Some(plan) = Plan::new(&options.strategy, Layout::classic())
        {
            let start = Instant::now();
            let steps = kernel.solve(Run { puzzles, outcomes, plan, limits, on_solution: None });
            nanos_per_step = start.elapsed().as_nanos() as f64 / steps.max(1) as f64;
        }
        for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
            // By way of `i64`, each conversion is one instruction.
            outcome.nanos = (outcome.nanos as i64 as f64 * nanos_per_step + 0.5) as i64 as u64;
            let is_left = outcome.status == Status::Invalid;
            if is_left || outcome.handed_over {
                options.cancel.check()?;
                let start = Instant::now();
                if is_left {
                    *outcome = search(searcher, puzzle, options, &mut ());
                }
                if outcome.handed_over {
                    sat::finish(puzzle, &limits, outcome);
                }
                outcome.nanos += start.elapsed().as_nanos() as u64;
            }
            if *names_clashes {
                name_clash(puzzle, outcome);
            }
        }
        Ok(())
    }

    /// Passes each solution of `puzzle` to `each`, with the counters so far, until the limit is
    /// reached or `each` breaks. `default` never hands over to the SAT solver here.
    ///
    /// # Errors
    /// Only [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn for_each_solution(
        &mut self,
        puzzle: &Puzzle,
        mut each: impl FnMut(Grid, Counters) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        let Self { options, kernel, searcher, .. } = self;
        let (limits, start) = (Limits::of(options), Instant::now());
        let plan = Plan::new(&options.strategy, puzzle.layout());
        let plan = plan.map(|plan| Plan { patience: u64::MAX, ..plan });
        let mut outcome = Outcome::INVALID;
        let mut each: OnSolution<'_> = &mut each;
        match (plan, kernel.as_mut().filter(|_| puzzle.layout().is_classic())) {
            (Some(plan), Some(kernel)) => {
                let (puzzles, outcomes) = (slice::from_ref(puzzle), slice::from_mut(&mut outcome));
                kernel.solve(Run { puzzles, outcomes, plan, limits, on_solution: Some(each) });
            }
            (Some(plan), None) => outcome = searcher.search(puzzle, &plan, &limits, &mut each),
            (None, _) if options.strategy.method == Method::Sat => {
                sat::enumerate(puzzle, &limits, &mut outcome, each);
            }
            (None, _) => outcome = general::backtrack(puzzle, &limits, &mut each),
        }
        name_clash(puzzle, &mut outcome);
        outcome.nanos = start.elapsed().as_nanos() as u64;
        options.cancel.check().map(|()| outcome)
    }

    /// The grade of each puzzle, which no option affects.
    ///
    /// # Errors
    /// Only [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn grade(&self, puzzles: &[Puzzle]) -> Result<Vec<Grade>> {
        grade::grade(puzzles, &self.options)
    }
}

/// Clues that clash make the starting position dead, so a search that guessed has none.
#[inline]
pub(super) fn name_clash(puzzle: &Puzzle, outcome: &mut Outcome) {
    if outcome.status == Status::Unsolvable
        && outcome.counters.guesses == 0
        && let Some(clash) = puzzle.contradiction()
    {
        outcome.note = Some(clash.into());
    }
}

/// The general engine's part of a strategy. What it hands over is for the caller to finish.
pub(super) fn search(
    searcher: &mut Searcher,
    puzzle: &Puzzle,
    options: &SolveOptions,
    observer: &mut impl Observer,
) -> Outcome {
    let limits = Limits::of(options);
    match Plan::new(&options.strategy, puzzle.layout()) {
        Some(plan) => searcher.search(puzzle, &plan, &limits, observer),
        None if options.strategy.method == Method::Sat => {
            Outcome { handed_over: true, ..Outcome::INVALID }
        }
        None => general::backtrack(puzzle, &limits, observer),
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}
