//! One thread's solver: it takes each puzzle through its engines, and keeps their buffers.

mod brief;
mod relay;

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::{fmt, slice};

use model::{Counters, Grid, Layout, Outcome, OutcomeList, Puzzle, PuzzleList, Result};
use vector::Backend;

use super::general::Searcher;
use super::kernel_cache::KernelCache;
use super::listing::Listing;
use super::options::{SolveOptions, Timing};
use super::plan::Plan;
use super::planes::Run;
use super::route::{Engine, Reach, Route};
use super::tally::{FollowUp, Limits};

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
    reach: Reach,
}

/// The line of a puzzle, from its place in a slice.
type Lines<'a> = &'a dyn Fn(usize) -> u64;

/// Takes an outcome, with the place of its puzzle.
type Put<'a> = &'a mut dyn FnMut(usize, Outcome);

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
        Self::with_reach(options, Reach::Thread)
    }

    /// A solver whose long searches spread over the idle threads of the current rayon pool.
    pub fn sharing(options: &SolveOptions) -> Result<Self> {
        Self::with_reach(options, Reach::Pool)
    }

    pub fn with_reach(options: &SolveOptions, reach: Reach) -> Result<Self> {
        Route::new(options, None)?;
        let is_clocked = reach == Reach::Pool && options.timing == Timing::Exact;
        Ok(Self {
            options: options.clone(),
            backend: options.backend.resolve()?,
            kernels: KernelCache::default(),
            searcher: Searcher::default(),
            columns: None,
            outcomes: Vec::new(),
            backends_used: Vec::new(),
            names_clashes: true,
            reach: if is_clocked { Reach::Thread } else { reach },
        })
    }

    /// For callers that expect unsolvable puzzles: looking for a clash costs more than solving.
    pub fn without_notes(self) -> Self {
        Self { names_clashes: false, ..self }
    }

    /// The back ends that have solved puzzles for it so far.
    ///
    /// Besides [`backend_for`](SolveOptions::backend_for), that may be the general engine. It takes
    /// small batches, but for those of `default` on classic 9x9. On other layouts it also takes
    /// what stays hard for `default`.
    pub fn backends_used(&self) -> &[Backend] {
        &self.backends_used
    }

    fn note_use(&mut self, backend: Backend) {
        if let Err(at) = self.backends_used.binary_search(&backend) {
            self.backends_used.insert(at, backend);
        }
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
        let given = |at| Cow::Borrowed(&puzzles[at]);
        let mut put = |at, outcome| outcomes[at] = outcome;
        let done = self.solve_first(puzzles.len(), &given, &mut put)?;
        self.solve_as_columns(&puzzles[done..], &|at| line(done + at), &mut outcomes[done..])
    }

    fn solve_as_columns(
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
            order.sort_unstable_by_key(|&at| (cells(at), at));
            for alike in order.chunk_by(|&a, &b| cells(a) == cells(b)) {
                let mut columns =
                    self.columns_of(alike.iter().map(|&at| (line(first + at), &puzzles[at])), true);
                self.solve_by_kind(&columns.puzzles, &columns.rows, &mut columns.outcomes)?;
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
        let given = |at: usize| puzzles.get(rows[at] as usize);
        let mut put = |at: usize, outcome| outcomes.set(rows[at] as usize, &outcome);
        let done = self.solve_first(rows.len(), &given, &mut put)?;
        self.solve_by_kind(puzzles, &rows[done..], outcomes)
    }

    /// Sorts the rows into those that share a plan, and solves each kind.
    fn solve_by_kind(
        &mut self,
        puzzles: &PuzzleList,
        rows: &[u32],
        outcomes: &mut OutcomeList,
    ) -> Result<()> {
        if !puzzles.is_mixed() {
            self.solve_alike(puzzles, rows, outcomes, None)?;
            return self.options.cancel.check();
        }
        let kind =
            |row: u32| (puzzles.layout(row as usize), puzzles.rests_on_pencilmarks(row as usize));
        let is_alike = |&a: &u32, &b: &u32| {
            let ((a, a_lists), (b, b_lists)) = (kind(a), kind(b));
            a_lists == b_lists && a.is_same(b)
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
        let outcome = columns.outcomes.get(0);
        self.columns = Some(columns);
        self.options.cancel.check().map(|()| outcome)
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
        if let Some(plan) = plan.filter(|_| engine == Engine::Planes) {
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
                may_leave: 0,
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
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}
