//! One thread's solver: it takes each puzzle through its engines, and keeps their buffers.

use std::fmt;
use std::ops::ControlFlow;
use std::slice;
use std::time::Instant;

use rayon::prelude::*;

use super::general::{self, Observer, Searcher};
use super::kernel_cache::KernelCache;
use super::listing::Listing;
use super::plan::{Choice, Plan};
use super::planes::Run;
use super::route::{Engine, Route};
use super::tally::{FollowUp, Limits, OnSolution};
use super::{SolveOptions, Timing, sat};
use crate::model::{Backend, Counters, Grid, Method, Outcome, Puzzle, Result, Status};

/// Solves puzzles on the calling thread. It is fastest on slices of several thousand.
pub struct Solver {
    pub(super) options: SolveOptions,
    /// The back end of `options`, but never `Auto`.
    backend: Backend,
    kernels: KernelCache,
    searcher: Searcher,
    outcomes: Vec<Outcome>,
    backends_used: Vec<Backend>,
    names_clashes: bool,
    shares_work: bool,
}

impl Solver {
    /// A solver with these options.
    ///
    /// # Errors
    /// If this CPU lacks the chosen back end, or the limit is 0.
    pub fn new(options: &SolveOptions) -> Result<Self> {
        Route::new(options, None)?;
        Ok(Self {
            options: options.clone(),
            backend: options.backend.resolve()?,
            kernels: KernelCache::default(),
            searcher: Searcher::default(),
            outcomes: Vec::new(),
            backends_used: Vec::new(),
            names_clashes: true,
            shares_work: false,
        })
    }

    /// A solver whose long searches spread over the idle threads of the current rayon pool.
    pub(crate) fn sharing(options: &SolveOptions) -> Result<Self> {
        Ok(Self { shares_work: options.timing == Timing::Shared, ..Self::new(options)? })
    }

    /// For callers that expect unsolvable puzzles: looking for a clash costs more than solving.
    pub(crate) fn without_notes(self) -> Self {
        Self { names_clashes: false, ..self }
    }

    /// The back ends that have solved puzzles for it so far.
    ///
    /// Besides [`backend_for`](SolveOptions::backend_for), that may be the general engine. It takes
    /// the smallest batches, and on other layouts than classic 9x9 what stays hard for `default`.
    pub fn backends_used(&self) -> &[Backend] {
        &self.backends_used
    }

    /// An outcome for each puzzle, in order. Layouts may be mixed.
    ///
    /// # Errors
    /// Only [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn solve(&mut self, puzzles: &[Puzzle]) -> Result<&[Outcome]> {
        let mut outcomes = std::mem::take(&mut self.outcomes);
        outcomes.resize_with(puzzles.len(), || Outcome::INVALID);
        self.solve_into(puzzles, &mut outcomes)?;
        self.outcomes = outcomes;
        Ok(&self.outcomes)
    }

    /// Writes over `outcomes`, one for each puzzle.
    pub(crate) fn solve_into(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        let is_alike = |a: &Puzzle, b: &Puzzle| {
            a.has_layout_of(b) && a.lists_candidates() == b.lists_candidates()
        };
        if self.options.timing == Timing::Exact {
            for (puzzle, outcome) in puzzles.chunks(1).zip(outcomes.chunks_mut(1)) {
                self.solve_alike(puzzle, outcome, None)?;
            }
        } else if puzzles.iter().all(|puzzle| is_alike(puzzle, &puzzles[0])) {
            self.solve_alike(puzzles, outcomes, None)?;
        } else {
            let mut order: Vec<usize> = (0..puzzles.len()).collect();
            order.sort_by_key(|&at| {
                let layout = puzzles[at].layout();
                (layout.cells(), layout.is_classic(), puzzles[at].lists_candidates())
            });
            for alike in order.chunk_by(|&a, &b| is_alike(&puzzles[a], &puzzles[b])) {
                on_some(alike, puzzles, outcomes, |puzzles, outcomes| {
                    self.solve_alike(puzzles, outcomes, None)
                })?;
            }
        }
        self.options.cancel.check()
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
        let mut outcome = [Outcome::INVALID];
        let mut listing = Listing::new(&mut each);
        self.solve_alike(slice::from_ref(puzzle), &mut outcome, Some(&mut listing))?;
        let [outcome] = outcome;
        self.options.cancel.check().map(|()| outcome)
    }

    /// Solves puzzles of one layout, and all that follow from each. On the planes, a follow-up
    /// starts at once, so no slot waits for the slowest puzzle of a round.
    pub(crate) fn converse(&mut self, puzzles: &[Puzzle], asker: &mut dyn FollowUp) -> Result<()> {
        let Some(layout) = puzzles.first().map(Puzzle::layout) else { return Ok(()) };
        let engine = Route::on(self.backend, &self.options, Some(layout)).engine(puzzles.len());
        let limits = Limits::of(&self.options);
        if let Some(plan) =
            Plan::new(&self.options.strategy, &puzzles[0]).filter(|_| engine != Engine::General)
        {
            self.outcomes.resize(puzzles.len(), Outcome::INVALID);
            self.kernels.get(self.backend, &plan, layout).0.solve(Run {
                puzzles,
                outcomes: &mut self.outcomes,
                budget: limits.budget(u64::MAX),
                cancel: limits.cancel,
                on_solution: None,
                follow_up: Some(asker),
                may_lend: false,
            });
            return limits.cancel.check();
        }
        for (index, first) in puzzles.iter().enumerate() {
            let mut outcomes = self.solve(slice::from_ref(first))?;
            while asker.follows(index, &outcomes[0]) {
                outcomes = self.solve(slice::from_ref(asker.puzzle(index)))?;
            }
        }
        Ok(())
    }

    /// Solves puzzles that share a plan, or lists the solutions of one puzzle.
    fn solve_alike(
        &mut self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        mut listing: Option<&mut Listing<'_>>,
    ) -> Result<()> {
        let Some(layout) = puzzles.first().map(Puzzle::layout) else { return Ok(()) };
        let route = Route::on(self.backend, &self.options, Some(layout));
        let (engine, guesses) = (route.engine(puzzles.len()), Limits::of(&self.options).guesses);
        let allowed = route.trial(engine, layout).min(guesses);
        let unsettled = self.search(engine, allowed, puzzles, outcomes, listing.as_deref_mut())?;

        if allowed < guesses && listing.as_ref().is_none_or(|listing| !listing.is_refused) {
            let is_cut =
                |&at: &usize| outcomes[at].status == Status::GaveUp && !outcomes[at].handed_over;
            let long: Vec<usize> = unsettled.iter().copied().filter(is_cut).collect();
            let trial_nanos: Vec<u64> = long.iter().map(|&at| outcomes[at].nanos).collect();
            on_some(&long, puzzles, outcomes, |puzzles, outcomes| {
                self.search(Engine::Planes, guesses, puzzles, outcomes, listing).map(drop)
            })?;
            long.iter().zip(trial_nanos).for_each(|(&at, nanos)| outcomes[at].nanos += nanos);
        }

        // A listing has been through the SAT solver already, which left a note.
        let is_for_sat = |&at: &usize| outcomes[at].handed_over && outcomes[at].note.is_none();
        let for_sat: Vec<usize> = unsettled.iter().copied().filter(is_for_sat).collect();
        let limits = Limits::of(&self.options);
        on_some(&for_sat, puzzles, outcomes, |puzzles, outcomes| {
            one_by_one(
                puzzles,
                outcomes,
                self.shares_work,
                &mut self.searcher,
                &limits,
                |_, puzzle, outcome| {
                    sat::finish(puzzle, &limits, outcome);
                },
            )
        })?;
        if self.names_clashes {
            unsettled.into_iter().for_each(|at| name_clash(&puzzles[at], &mut outcomes[at]));
        }
        Ok(())
    }

    /// Searches with at most so many `guesses`. What it hands over is for the SAT solver.
    /// Returns indices that include those of all puzzles that were cut off or have no solution.
    fn search(
        &mut self,
        engine: Engine,
        guesses: u64,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        mut listing: Option<&mut Listing<'_>>,
    ) -> Result<Vec<usize>> {
        let Self { options, backend, kernels, searcher, backends_used, shares_work, .. } = self;
        let (layout, limits) = (puzzles[0].layout(), Limits { guesses, ..Limits::of(options) });
        let mut plan = Plan::new(&options.strategy, &puzzles[0]);
        if let (Some(plan), Some(_)) = (&mut plan, &listing) {
            plan.patience = u64::MAX;
        }
        let mut note_use = |backend| {
            if let Err(at) = backends_used.binary_search(&backend) {
                backends_used.insert(at, backend);
            }
        };

        let unsettled = if let Some(plan) = plan.filter(|_| engine != Engine::General) {
            note_use(*backend);
            let (kernel, patience) = kernels.get(*backend, &plan, layout);
            let (may_lend, budget) = (*shares_work && listing.is_none(), limits.budget(patience));
            let mut each = listing.as_deref_mut().map(Listing::start);
            let on_solution = each.as_mut().map(|each| each as OnSolution<'_>);
            let unsettled = kernel.solve(Run {
                puzzles,
                outcomes,
                budget,
                cancel: limits.cancel,
                on_solution,
                follow_up: None,
                may_lend,
            });
            limits.cancel.check()?;
            if matches!(plan.choice, Choice::Named(_)) {
                return Ok(unsettled);
            }
            unsettled
        } else {
            outcomes.fill(Outcome { handed_over: true, ..Outcome::INVALID });
            (0..puzzles.len()).collect()
        };

        let left: Vec<usize> =
            unsettled.iter().copied().filter(|&at| outcomes[at].handed_over).collect();
        // What the planes hand over is hard, and came in a batch that was sized for them.
        let in_parallel = *shares_work && !Route::on(*backend, options, Some(layout)).is_general();
        on_some(&left, puzzles, outcomes, |puzzles, outcomes| {
            note_use(Backend::General);
            if let (Some(listing), [puzzle], [outcome]) = (listing, puzzles, &mut *outcomes) {
                let (mut each, start) = (listing.start(), Instant::now());
                let found = list(searcher, puzzle, options, plan.as_ref(), &limits, &mut each);
                *outcome =
                    Outcome { nanos: outcome.nanos + start.elapsed().as_nanos() as u64, ..found };
                return limits.cancel.check();
            }
            one_by_one(
                puzzles,
                outcomes,
                in_parallel,
                searcher,
                &limits,
                |searcher, puzzle, outcome| {
                    let found = search(searcher, puzzle, options, &limits, &mut ());
                    *outcome = Outcome { nanos: outcome.nanos, ..found };
                },
            )
        })?;
        Ok(unsettled)
    }
}

/// Calls `solve` on the puzzles at `indices`. None is repeated.
fn on_some(
    indices: &[usize],
    puzzles: &[Puzzle],
    outcomes: &mut [Outcome],
    solve: impl FnOnce(&[Puzzle], &mut [Outcome]) -> Result<()>,
) -> Result<()> {
    if indices.is_empty() {
        return Ok(());
    }
    if indices.len() == puzzles.len() {
        return solve(puzzles, outcomes);
    }
    let pair = |&at: &usize| (puzzles[at].clone(), outcomes[at].clone());
    let (some, mut solved): (Vec<Puzzle>, Vec<Outcome>) = indices.iter().map(pair).unzip();
    solve(&some, &mut solved)?;
    indices.iter().zip(solved).for_each(|(&at, outcome)| outcomes[at] = outcome);
    Ok(())
}

/// Calls `solve` on each puzzle, and adds the time that it took to the outcome.
fn one_by_one(
    puzzles: &[Puzzle],
    outcomes: &mut [Outcome],
    in_parallel: bool,
    searcher: &mut Searcher,
    limits: &Limits<'_>,
    solve: impl Fn(&mut Searcher, &Puzzle, &mut Outcome) + Sync,
) -> Result<()> {
    let timed = |searcher: &mut Searcher, (puzzle, outcome): (&Puzzle, &mut Outcome)| {
        limits.cancel.check()?;
        let start = Instant::now();
        solve(searcher, puzzle, outcome);
        outcome.nanos += start.elapsed().as_nanos() as u64;
        Ok(())
    };
    if in_parallel && puzzles.len() > 1 {
        puzzles.par_iter().zip(outcomes).try_for_each_init(Searcher::default, timed)
    } else {
        puzzles.iter().zip(outcomes).try_for_each(|puzzle| timed(searcher, puzzle))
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
    limits: &Limits<'_>,
    observer: &mut impl Observer,
) -> Outcome {
    match Plan::new(&options.strategy, puzzle) {
        Some(plan) => searcher.search(puzzle, &plan, limits, observer),
        None if options.strategy.method == Method::Sat => {
            Outcome { handed_over: true, ..Outcome::INVALID }
        }
        None => general::backtrack(puzzle, limits, observer),
    }
}

/// A whole strategy on the general engine, passing on each solution.
fn list(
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

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}
