//! One thread's solver: it takes each puzzle through its engines, and keeps their buffers.

use std::ops::ControlFlow;
use std::time::Instant;
use std::{fmt, slice};

use model::{
    Counters, Grid, Layout, Outcome, OutcomeList, Puzzle, PuzzleList, Result, Status, those,
};
use vector::Backend;

use super::general::Searcher;
use super::kernel_cache::KernelCache;
use super::listing::Listing;
use super::one_by_one::{self, one_by_one};
use super::options::{SolveOptions, Timing};
use super::plan::{Choice, Plan};
use super::planes::{Kernel, Run, Unsettled};
use super::route::{Engine, Route};
use super::sat;
use super::tally::{FollowUp, Limits, OnSolution};

/// A slice of puzzles is turned into columns this many at a time.
const SLICE_ROWS: usize = 1 << 15;

/// Solves puzzles on the calling thread. It is fastest on slices of several thousand.
pub struct Solver {
    pub(super) options: SolveOptions,
    /// The back end of `options`, but never `Auto`.
    backend: Backend,
    kernels: KernelCache,
    searcher: Searcher,
    /// For the methods that take a slice.
    columns: Option<Columns>,
    outcomes: Vec<Outcome>,
    backends_used: Vec<Backend>,
    names_clashes: bool,
    shares_work: bool,
}

/// The line of a puzzle, from its place in a slice.
type Lines<'a> = &'a dyn Fn(usize) -> u64;

struct Columns {
    puzzles: PuzzleList,
    rows: Vec<u32>,
    outcomes: OutcomeList,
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
            columns: None,
            outcomes: Vec::new(),
            backends_used: Vec::new(),
            names_clashes: true,
            shares_work: false,
        })
    }

    /// A solver whose long searches spread over the idle threads of the current rayon pool.
    pub fn sharing(options: &SolveOptions) -> Result<Self> {
        Ok(Self { shares_work: options.timing == Timing::Shared, ..Self::new(options)? })
    }

    /// For callers that expect unsolvable puzzles: looking for a clash costs more than solving.
    pub fn without_notes(self) -> Self {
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
    /// Only [`Error::Cancelled`](model::Error::Cancelled).
    pub fn solve(&mut self, puzzles: &[Puzzle]) -> Result<&[Outcome]> {
        self.solve_from(puzzles, &|at| at as u64 + 1)
    }

    /// As [`solve`](Self::solve), given the line of each puzzle in its input.
    pub fn solve_from(&mut self, puzzles: &[Puzzle], line: Lines<'_>) -> Result<&[Outcome]> {
        let mut outcomes = std::mem::take(&mut self.outcomes);
        outcomes.resize_with(puzzles.len(), || Outcome::INVALID);
        self.solve_into(puzzles, line, &mut outcomes)?;
        self.outcomes = outcomes;
        Ok(&self.outcomes)
    }

    /// Writes over `outcomes`, one for each puzzle.
    pub(crate) fn solve_into(
        &mut self,
        puzzles: &[Puzzle],
        line: Lines<'_>,
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        let length = puzzles.len().div_ceil(puzzles.len().div_ceil(SLICE_ROWS).max(1)).max(1);
        let parts = puzzles.chunks(length).zip(outcomes.chunks_mut(length));
        for (first, (puzzles, outcomes)) in (0..).step_by(length).zip(parts) {
            let cells = |at: usize| puzzles[at].clues().values().len();
            let mut order = Vec::from_iter(0..puzzles.len());
            order.sort_by_key(|&at| cells(at));
            for alike in order.chunk_by(|&a, &b| cells(a) == cells(b)) {
                let mut columns =
                    self.columns_of(alike.iter().map(|&at| (line(first + at), &puzzles[at])), true);
                self.solve_rows(&columns.puzzles, &columns.rows, &mut columns.outcomes)?;
                for (row, &at) in alike.iter().enumerate() {
                    outcomes[at] = columns.outcomes.get(row);
                }
                self.columns = Some(columns);
            }
        }
        self.options.cancel.check()
    }

    /// One or more puzzles of one size as columns, in the buffers of the last call.
    fn columns_of<'a>(
        &mut self,
        puzzles: impl Iterator<Item = (u64, &'a Puzzle)>,
        keeps_grids: bool,
    ) -> Columns {
        let mut puzzles = puzzles.peekable();
        let layout = puzzles.peek().map_or(Layout::classic(), |(_, first)| first.layout());
        let mut columns = self.columns.take().unwrap_or_else(|| Columns {
            puzzles: PuzzleList::new(layout),
            rows: Vec::new(),
            outcomes: OutcomeList::new(),
        });
        columns.puzzles.reset(layout);
        puzzles.for_each(|(line, puzzle)| columns.puzzles.push(line, puzzle));
        columns.rows.clear();
        columns.rows.extend(0..columns.puzzles.len() as u32);
        columns.outcomes.reset(columns.rows.len(), layout.cells(), keeps_grids);
        columns
    }

    /// Writes the outcomes of these rows, which have no notes yet. Layouts may be mixed.
    pub fn solve_rows(
        &mut self,
        puzzles: &PuzzleList,
        rows: &[u32],
        outcomes: &mut OutcomeList,
    ) -> Result<()> {
        let is_exact = self.options.timing == Timing::Exact;
        if !puzzles.is_mixed() && !is_exact {
            self.solve_alike(puzzles, rows, outcomes, None)?;
            return self.options.cancel.check();
        }
        let kind =
            |row: u32| (puzzles.layout(row as usize), puzzles.rests_on_pencilmarks(row as usize));
        let is_alike = |&a: &u32, &b: &u32| {
            let ((a, a_lists), (b, b_lists)) = (kind(a), kind(b));
            !is_exact && a_lists == b_lists && a.is_same(b)
        };
        let mut order = rows.to_vec();
        order.sort_by_key(|&row| (kind(row).0.is_classic(), kind(row).1));
        for alike in order.chunk_by(is_alike) {
            self.solve_alike(puzzles, alike, outcomes, None)?;
        }
        self.options.cancel.check()
    }

    /// Passes each solution of `puzzle` to `each`, with the counters so far, until the limit is
    /// reached or `each` breaks. `default` never hands over to the SAT solver here.
    ///
    /// # Errors
    /// Only [`Error::Cancelled`](model::Error::Cancelled).
    pub fn for_each_solution(
        &mut self,
        puzzle: &Puzzle,
        each: impl FnMut(Grid, Counters) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        self.list_solutions(1, puzzle, each)
    }

    /// As [`for_each_solution`](Self::for_each_solution), for the puzzle on `line` of its input.
    pub fn list_solutions(
        &mut self,
        line: u64,
        puzzle: &Puzzle,
        mut each: impl FnMut(Grid, Counters) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        let mut columns = self.columns_of([(line, puzzle)].into_iter(), true);
        let mut listing = Listing::new(&mut each);
        self.solve_alike(&columns.puzzles, &[0], &mut columns.outcomes, Some(&mut listing))?;
        self.options.cancel.check().map(|()| columns.outcomes.get(0))
    }

    /// Solves puzzles of one layout, and all that follow from each. On the planes, a follow-up
    /// starts at once, so no slot waits for the slowest puzzle of a round.
    pub fn solve_with_follow_ups(
        &mut self,
        puzzles: &[Puzzle],
        asker: &mut dyn FollowUp,
    ) -> Result<()> {
        let Some(layout) = puzzles.first().map(Puzzle::layout) else { return Ok(()) };
        let engine = Route::on(self.backend, &self.options, Some(layout)).engine(puzzles.len());
        let mut columns = self.columns_of((1..).zip(puzzles), false);
        let plan = Plan::new(&self.options.strategy, layout, puzzles[0].rests_on_pencilmarks());
        if let Some(plan) = plan.filter(|_| engine != Engine::General) {
            let limits = Limits::of(&self.options);
            self.kernels.get(self.backend, &plan, layout).0.solve(Run {
                puzzles: &columns.puzzles,
                rows: &columns.rows,
                outcomes: &mut columns.outcomes,
                budget: limits.budget(u64::MAX),
                cancel: limits.cancel,
                on_solution: None,
                follow_up: Some(asker),
                may_share: false,
            });
            self.columns = Some(columns);
            return limits.cancel.check();
        }
        for (index, first) in puzzles.iter().enumerate() {
            let mut outcomes = self.solve(slice::from_ref(first))?;
            while asker.follows(index, outcomes[0].status, outcomes[0].counters.guesses) {
                outcomes = self.solve(slice::from_ref(asker.puzzle(index)))?;
            }
        }
        Ok(())
    }

    /// Solves rows that share a plan, or lists the solutions of one row.
    fn solve_alike(
        &mut self,
        puzzles: &PuzzleList,
        rows: &[u32],
        outcomes: &mut OutcomeList,
        listing: Option<&mut Listing<'_>>,
    ) -> Result<()> {
        let Some(layout) = rows.first().map(|&row| puzzles.layout(row as usize)) else {
            return Ok(());
        };
        // Solutions that were listed could not be taken back if a split were then refused.
        let is_plain = listing.is_some() && self.options.strategy.own_branching.is_some();
        let backend = if is_plain { Backend::General } else { self.backend };
        let route = Route::on(backend, &self.options, Some(layout));
        let engine = route.engine(rows.len());
        let guesses = Limits::of(&self.options).guesses;
        let trial = route.trial(engine, layout).min(guesses);

        let mut batch = Batch { puzzles, outcomes: &mut *outcomes, listing };
        let unsettled = self.search(engine, trial, rows, &mut batch)?;
        if trial < guesses {
            self.search_again_on_planes(guesses, &unsettled, &mut batch)?;
        }
        // Only the strategy `sat` hands over a listing, and it has listed the solutions itself.
        if batch.listing.is_none() {
            self.finish_with_sat(&unsettled, &mut batch)?;
        }
        if self.names_clashes {
            for row in unsettled.into_iter().map(|row| row as usize) {
                let (status, guesses) = (outcomes.statuses[row], outcomes.guesses[row]);
                let clash = one_by_one::clash(&puzzles.get(row), status, guesses);
                outcomes.notes.extend(clash.map(|clash| (row, clash)));
            }
        }
        Ok(())
    }

    /// Searches with at most so many `guesses`. A row that ends as handed over is for the SAT solver.
    /// Returns rows that include all that were cut off or have no solution.
    fn search(
        &mut self,
        engine: Engine,
        guesses: u64,
        rows: &[u32],
        batch: &mut Batch<'_, '_>,
    ) -> Result<Vec<u32>> {
        let first = rows[0] as usize;
        let layout = batch.puzzles.layout(first);
        let limits = Limits { guesses, ..Limits::of(&self.options) };
        let mut plan =
            Plan::new(&self.options.strategy, layout, batch.puzzles.rests_on_pencilmarks(first));
        if let (Some(plan), Some(_)) = (&mut plan, &batch.listing) {
            plan.patience = u64::MAX;
        }

        let (unsettled, for_general) = match &plan {
            Some(plan) if engine == Engine::Planes => {
                note_use(&mut self.backends_used, self.backend);
                let (kernel, patience) = self.kernels.get(self.backend, plan, layout);
                let may_share = self.shares_work && batch.listing.is_none();
                let Unsettled { rows, refused } =
                    batch.run_on(kernel, rows, &limits, patience, may_share)?;
                let for_general = match plan.choice {
                    // The planes do not have the branching that takes over.
                    Choice::Conflicts { .. } => those(&rows, |row| batch.outcomes.handed_over[row]),
                    Choice::Named(_) => refused,
                };
                (rows, for_general)
            }
            _ => {
                rows.iter().for_each(|&row| batch.outcomes.set(row as usize, &Outcome::INVALID));
                (rows.to_vec(), rows.to_vec())
            }
        };
        if for_general.is_empty() {
            return Ok(unsettled);
        }

        note_use(&mut self.backends_used, Backend::General);
        let options = &self.options;
        if let Some(listing) = &mut batch.listing {
            let start = Instant::now();
            self.searcher.set_line(batch.puzzles.lines[first]);
            let puzzle = batch.puzzles.get(first);
            let each = &mut listing.start();
            let found = one_by_one::list(
                &mut self.searcher,
                &puzzle,
                options,
                plan.as_ref(),
                &limits,
                each,
            );
            let nanos = batch.outcomes.nanos[first] + start.elapsed().as_nanos() as u64;
            batch.outcomes.set(first, &Outcome { nanos, ..found });
            limits.cancel.check()?;
        } else {
            // What the planes pass on is hard, and came in a batch that was sized for them.
            let is_sized_for_planes = !Route::on(self.backend, options, Some(layout)).is_general();
            let in_parallel = self.shares_work && is_sized_for_planes && for_general.len() > 1;
            let searcher = if in_parallel { None } else { Some(&mut self.searcher) };
            one_by_one(
                (batch.puzzles, &for_general, batch.outcomes),
                searcher,
                &limits,
                &|searcher, puzzle, outcome| {
                    *outcome = one_by_one::search(searcher, puzzle, options, &limits, &mut ());
                },
            )?;
        }
        Ok(unsettled)
    }

    /// Starts again on those of `rows` that were too long for their trial on the general engine.
    fn search_again_on_planes(
        &mut self,
        guesses: u64,
        rows: &[u32],
        batch: &mut Batch<'_, '_>,
    ) -> Result<()> {
        let outcomes = &*batch.outcomes;
        let long = those(rows, |row| {
            outcomes.statuses[row] == Status::GaveUp && !outcomes.handed_over[row]
        });
        if long.is_empty() || batch.listing.as_ref().is_some_and(|listing| listing.is_refused) {
            return Ok(());
        }
        let trial_times = Vec::from_iter(long.iter().map(|&row| outcomes.nanos[row as usize]));
        self.search(Engine::Planes, guesses, &long, batch)?;
        for (&row, nanos) in long.iter().zip(trial_times) {
            batch.outcomes.nanos[row as usize] += nanos;
        }
        Ok(())
    }

    /// Has the SAT solver finish those of `rows` that were handed over.
    fn finish_with_sat(&mut self, rows: &[u32], batch: &mut Batch<'_, '_>) -> Result<()> {
        let rows = those(rows, |row| batch.outcomes.handed_over[row]);
        let limits = Limits::of(&self.options);
        let in_parallel = self.shares_work && rows.len() > 1;
        let searcher = if in_parallel { None } else { Some(&mut self.searcher) };
        one_by_one(
            (batch.puzzles, &rows, batch.outcomes),
            searcher,
            &limits,
            &|_, puzzle, outcome| {
                sat::finish(puzzle, &limits, outcome);
            },
        )
    }
}

/// The puzzles of one call, and where their results go.
struct Batch<'a, 'l> {
    puzzles: &'a PuzzleList,
    outcomes: &'a mut OutcomeList,
    /// Takes each solution, if those of one puzzle are listed.
    listing: Option<&'a mut Listing<'l>>,
}

impl Batch<'_, '_> {
    fn run_on(
        &mut self,
        kernel: &mut dyn Kernel,
        rows: &[u32],
        limits: &Limits<'_>,
        patience: u64,
        may_share: bool,
    ) -> Result<Unsettled> {
        let mut each = self.listing.as_deref_mut().map(Listing::start);
        let unsettled = kernel.solve(Run {
            puzzles: self.puzzles,
            rows,
            outcomes: self.outcomes,
            budget: limits.budget(patience),
            cancel: limits.cancel,
            on_solution: each.as_mut().map(|each| each as OnSolution<'_>),
            follow_up: None,
            may_share,
        });
        limits.cancel.check()?;
        Ok(unsettled)
    }
}

/// Adds `backend` to a sorted list, unless it is there.
fn note_use(used: &mut Vec<Backend>, backend: Backend) {
    if let Err(at) = used.binary_search(&backend) {
        used.insert(at, backend);
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}
