//! Passing the puzzles of a batch from engine to engine, until each has its outcome.

use std::time::Instant;

use model::{Error, Outcome, OutcomeList, Puzzle, PuzzleList, Result, Status, Strategy, those};
use vector::Backend;

use super::Solver;
use crate::alone::Search;
use crate::general::Searcher;
use crate::listing::Listing;
use crate::memory::keep_freed_memory;
use crate::one_by_one::{self, one_by_one};
use crate::options::Timing;
use crate::plan::{Choice, Plan};
use crate::planes::{Run, SharedTime, Unsettled, rounded};
use crate::route::{Engine, Reach, Route};
use crate::sat;
use crate::tally::{Limits, OnSolution};

impl Solver {
    /// Solves rows that share a plan, or lists the solutions of one row.
    pub(super) fn solve_alike(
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
        route.check_reach(self.reach, rows.len(), 1.0)?;
        let guesses = self.most_guesses();
        let mut batch = Batch { puzzles, outcomes: &mut *outcomes, listing, guesses };
        let unsettled = match route.engine(rows.len()) {
            Engine::Planes => self.search_together(&route, rows, &mut batch)?,
            engine => self.search_singly(&route, engine, rows, &mut batch)?,
        };
        let is_cut_short = |&row: &u32| {
            self.is_cut_short(
                batch.outcomes.statuses[row as usize],
                batch.outcomes.guesses[row as usize],
            )
        };
        if self.reach.is_moment() && unsettled.iter().any(is_cut_short) {
            return Err(Error::Cancelled);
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

    /// Starts on the planes. Returns rows that include all that were cut off or have no solution.
    fn search_together(
        &mut self,
        route: &Route,
        rows: &[u32],
        batch: &mut Batch<'_, '_>,
    ) -> Result<Vec<u32>> {
        let Unsettled { rows: mut unsettled, left, time, .. } =
            self.search_on_planes(rows, route.last_few(), batch)?;
        if !left.is_empty() {
            unsettled.extend(self.search_singly(route, Engine::Alone, &left, batch)?);
            unsettled.sort_unstable();
            unsettled.dedup();
            share_time(time, rows, &left, batch.outcomes);
        }
        Ok(unsettled)
    }

    /// Gives each row a trial on `engine`, and starts again on the planes with those that are too
    /// long for that. Returns rows as [`search_together`](Self::search_together) does.
    fn search_singly(
        &mut self,
        route: &Route,
        engine: Engine,
        rows: &[u32],
        batch: &mut Batch<'_, '_>,
    ) -> Result<Vec<u32>> {
        let guesses = batch.guesses;
        let trial = route.trial(engine, batch.puzzles.layout(rows[0] as usize)).min(guesses);
        rows.iter().for_each(|&row| batch.outcomes.set(row as usize, &Outcome::INVALID));
        self.search_in_turn(engine, trial, rows, batch)?;

        let is_refused = batch.listing.as_ref().is_some_and(|listing| listing.is_refused);
        if trial < guesses && !is_refused {
            let OutcomeList { statuses, handed_over, nanos, .. } = &*batch.outcomes;
            let long = those(rows, |row| statuses[row] == Status::GaveUp && !handed_over[row]);
            let trial_times = Vec::from_iter(long.iter().map(|&row| nanos[row as usize]));
            let at_once = if self.options.timing == Timing::Exact { 1 } else { usize::MAX };
            for together in long.chunks(at_once) {
                self.search_on_planes(together, 0, batch)?;
            }
            for (&row, nanos) in long.iter().zip(trial_times) {
                batch.outcomes.nanos[row as usize] += nanos;
            }
        }
        Ok(rows.to_vec())
    }

    /// The planes, and then the general engine for what they cannot finish. They `may_leave` so many
    /// of their last searches undone. A row that ends as handed over is for the SAT solver.
    fn search_on_planes(
        &mut self,
        rows: &[u32],
        may_leave: u32,
        batch: &mut Batch<'_, '_>,
    ) -> Result<Unsettled> {
        keep_freed_memory();
        self.note_use(self.backend);
        let layout = batch.puzzles.layout(rows[0] as usize);
        let limits = Limits::of(&self.options).within(batch.guesses);
        let plan = batch.plan(&self.options.strategy, rows).expect("the route checked the method");
        let (kernel, patience) = self.kernels.get(self.backend, &plan, layout);
        let may_share = self.reach == Reach::Pool && batch.listing.is_none();
        let mut each = batch.listing.as_deref_mut().map(Listing::start);
        let unsettled = kernel.solve(Run {
            puzzles: batch.puzzles,
            rows,
            outcomes: batch.outcomes,
            budget: limits.budget(patience),
            cancel: limits.cancel,
            on_solution: each.as_mut().map(|each| each as OnSolution<'_>),
            follow_up: None,
            may_share,
            may_leave,
        });
        drop(each);
        limits.cancel.check()?;

        let for_general = match plan.choice {
            // The planes do not have the branching that takes over.
            Choice::Conflicts { .. } => {
                those(&unsettled.rows, |row| batch.outcomes.handed_over[row])
            }
            Choice::Named(_) => unsettled.refused.clone(),
        };
        if !for_general.is_empty() {
            self.search_in_turn(Engine::General, limits.guesses, &for_general, batch)?;
        }
        Ok(unsettled)
    }

    /// Searches one row after another, each with at most so many `guesses`.
    fn search_in_turn(
        &mut self,
        engine: Engine,
        guesses: u64,
        rows: &[u32],
        batch: &mut Batch<'_, '_>,
    ) -> Result<()> {
        let backend = if engine == Engine::Alone { self.backend } else { Backend::General };
        self.note_use(backend);
        let options = &self.options;
        let limits = Limits::of(options).within(guesses);
        let plan = batch.plan(&options.strategy, rows);
        let first = rows[0] as usize;

        if let Some(listing) = &mut batch.listing {
            let start = Instant::now();
            self.searcher.set_line(batch.puzzles.lines[first]);
            let puzzle = batch.puzzles.get(first);
            let each = &mut listing.start();
            let found = match (engine, &plan) {
                (Engine::Alone, Some(plan)) => {
                    let (mut found, stack) = (Outcome::INVALID, &mut self.searcher.stack_of_alone);
                    let (puzzle, limits, outcome) = (&*puzzle, &limits, &mut found);
                    Search { puzzle, plan, limits, on_solution: Some(each), outcome, stack }
                        .run_on(backend);
                    found
                }
                (_, plan) => one_by_one::list(
                    &mut self.searcher,
                    &puzzle,
                    options,
                    plan.as_ref(),
                    &limits,
                    each,
                ),
            };
            let nanos = batch.outcomes.nanos[first] + start.elapsed().as_nanos() as u64;
            batch.outcomes.set(first, &Outcome { nanos, ..found });
            return limits.cancel.check();
        }

        // What the planes pass on is hard, and came in a batch that was sized for them.
        let route = Route::on(self.backend, options, Some(batch.puzzles.layout(first)));
        let is_hard = engine == Engine::General && !route.is_general();
        let in_parallel = self.reach == Reach::Pool && is_hard && rows.len() > 1;
        let searcher = if in_parallel { None } else { Some(&mut self.searcher) };
        let search = |searcher: &mut Searcher, puzzle: &Puzzle, outcome: &mut Outcome| {
            let limits = &limits;
            match (engine, &plan) {
                (Engine::Alone, Some(plan)) => {
                    let stack = &mut searcher.stack_of_alone;
                    Search { puzzle, plan, limits, on_solution: None, outcome, stack }
                        .run_on(backend);
                }
                _ => *outcome = one_by_one::search(searcher, puzzle, options, limits, &mut ()),
            }
        };
        one_by_one((batch.puzzles, rows, batch.outcomes), searcher, &limits, &search)
    }

    /// Has the SAT solver finish those of `rows` that were handed over.
    fn finish_with_sat(&mut self, rows: &[u32], batch: &mut Batch<'_, '_>) -> Result<()> {
        let rows = those(rows, |row| batch.outcomes.handed_over[row]);
        let limits = Limits::of(&self.options);
        let in_parallel = self.reach == Reach::Pool && rows.len() > 1;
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

/// Adds the `left` rows to the others that share `time`, each with a step for each of its positions.
/// By its own clock, the first of them would pay for a cold start, and look hard.
fn share_time(time: SharedTime, rows: &[u32], left: &[u32], outcomes: &mut OutcomeList) {
    let OutcomeList { nanos, guesses, .. } = outcomes;
    let steps = |row: u32| 2 * guesses[row as usize] + 1;
    let whole = SharedTime {
        nanos: time.nanos + left.iter().map(|&row| nanos[row as usize]).sum::<u64>(),
        steps: time.steps + left.iter().map(|&row| steps(row)).sum::<u64>(),
    };
    let scale = whole.per_step() / time.per_step();
    for &row in rows {
        nanos[row as usize] = rounded(nanos[row as usize] as f64 * scale);
    }
    for &row in left {
        nanos[row as usize] = rounded(steps(row) as f64 * whole.per_step());
    }
}

/// The puzzles of one call, and where their results go.
struct Batch<'a, 'l> {
    puzzles: &'a PuzzleList,
    outcomes: &'a mut OutcomeList,
    /// Takes each solution, if those of one puzzle are listed.
    listing: Option<&'a mut Listing<'l>>,
    /// The most that any search may take.
    guesses: u64,
}

impl Batch<'_, '_> {
    /// The plan that `rows` share.
    fn plan<'s>(&self, strategy: &'s Strategy, rows: &[u32]) -> Option<Plan<'s>> {
        let first = rows[0] as usize;
        let plan = Plan::new(
            strategy,
            self.puzzles.layout(first),
            self.puzzles.rests_on_pencilmarks(first),
        )?;
        Some(if self.listing.is_some() { Plan { patience: u64::MAX, ..plan } } else { plan })
    }
}
