//! Running every strategy on one batch.

use std::borrow::Cow;
use std::mem;
use std::ops::Range;

use engine::Solver;
use formats::records::{Batch, Record};
use model::{Error, Outcome, Puzzle, Result, Strategy};

use super::measurement::Measurement;
use super::options::CompareOptions;
use super::rows::{RowMaker, Rows};
use super::totals::Totals;
use crate::batch::EarlyOutput;

/// How many puzzles, copies included, are solved in one call: enough to keep the planes full.
const AT_ONCE: usize = 1 << 13;
/// Rows are passed on early once there are this many, which bounds memory.
const MOST_ROWS: usize = 1 << 13;

/// What some records add to a comparison.
pub(super) struct Part {
    pub totals: Totals,
    pub rows: Rows,
}

/// One thread's solvers, one for each strategy.
pub(super) struct Measurer<'a> {
    options: &'a CompareOptions,
    solvers: Vec<Solver>,
    /// Set if a row is wanted for each puzzle and strategy.
    row_maker: Option<&'a RowMaker<'a>>,
}

impl<'a> Measurer<'a> {
    pub fn new(options: &'a CompareOptions, row_maker: Option<&'a RowMaker<'a>>) -> Result<Self> {
        let solvers = options.for_each_strategy().map(|solve| Solver::sharing(&solve));
        Ok(Self { options, solvers: solvers.collect::<Result<_>>()?, row_maker })
    }

    /// The totals and the rows of `batch`. Many rows go to `early` instead, in parts.
    pub fn measure(&mut self, batch: &Batch, early: &EarlyOutput<'_, Part>) -> Result<Part> {
        let readable: Vec<Record<'_>> =
            batch.records().filter(|record| record.puzzle().is_ok()).collect();
        let mut by_strategy = self.solve(&readable)?;
        for counts in &batch.counts {
            let counted = |record: &Record<'_>| {
                Measurement::of_other_solver(counts[record.index], self.options.runs())
            };
            by_strategy.push(readable.iter().map(counted).collect());
        }

        let mut totals = Totals::new(self.options);
        totals.note_backends(&self.solvers);
        let mut rows = Rows::default();
        let unread = Measurement::of(&Outcome::INVALID);
        let mut readable_so_far = 0;
        for record in batch.records() {
            let results: Vec<&Measurement>;
            match record.puzzle() {
                Ok(puzzle) => {
                    results = by_strategy.iter().map(|all| &all[readable_so_far]).collect();
                    readable_so_far += 1;
                    totals.add(record.line(), &results, || batch.symbols().puzzle_text(puzzle));
                }
                Err(cause) => {
                    results = vec![&unread; by_strategy.len()];
                    totals.unreadable.add_invalid(batch.file(), record.line(), cause);
                }
            }
            if let Some(row_maker) = self.row_maker {
                row_maker.add(record, &results, &mut rows);
            }
            if rows.len() >= MOST_ROWS {
                early
                    .send(Part { totals: Totals::new(self.options), rows: mem::take(&mut rows) })?;
            }
        }
        Ok(Part { totals, rows })
    }

    /// For each strategy, a measurement for each of the `readable` records.
    fn solve(&mut self, readable: &[Record<'_>]) -> Result<Vec<Vec<Measurement>>> {
        let originals: Vec<Puzzle> =
            readable.iter().filter_map(|record| record.puzzle().ok().cloned()).collect();
        let mut by_strategy = vec![Vec::new(); self.solvers.len()];
        let runs = self.options.runs();
        let copies_at_once = (AT_ONCE / readable.len().max(1)).max(1);
        for first in (0..runs).step_by(copies_at_once) {
            let copies = first..runs.min(first.saturating_add(copies_at_once as u32));
            let puzzles = match self.options.shuffles {
                Some(_) => Cow::Owned(shuffled(readable, &originals, copies, self.options.seed)),
                None => Cow::Borrowed(&originals[..]),
            };
            self.solve_copies(readable, &puzzles, &mut by_strategy)?;
        }
        Ok(by_strategy)
    }

    /// Solves `puzzles` with each strategy, and adds the outcomes to its measurements. The puzzles
    /// are one copy of every record, then a second copy of every record, and so on.
    fn solve_copies(
        &mut self,
        records: &[Record<'_>],
        puzzles: &[Puzzle],
        by_strategy: &mut [Vec<Measurement>],
    ) -> Result<()> {
        let strategies = &self.options.strategies;
        let mut earlier: Vec<&[Outcome]> = Vec::new();
        for (own, (solver, sums)) in self.solvers.iter_mut().zip(by_strategy).enumerate() {
            let outcomes = solver.solve_from(puzzles, &|at| records[at % records.len()].line())?;
            for (at, outcome) in outcomes.iter().enumerate() {
                let record = at % records.len();
                match sums.get_mut(record) {
                    Some(sum) => sum.add(outcome),
                    None => sums.push(Measurement::of(outcome)),
                }
                if let Some(other) = earlier.iter().position(|all| !all[at].agrees_with(outcome)) {
                    let cause = format!(
                        "strategies disagree: {}, but {}",
                        finding(&strategies[other], &earlier[other][at]),
                        finding(&strategies[own], outcome)
                    );
                    let record = records[record];
                    return Err(Error::at_line(record.batch.file(), record.line(), cause));
                }
            }
            earlier.push(outcomes);
        }
        Ok(())
    }
}

/// For each of `copies`, that random symmetry of every record's puzzle.
fn shuffled(
    records: &[Record<'_>],
    puzzles: &[Puzzle],
    copies: Range<u32>,
    seed: u64,
) -> Vec<Puzzle> {
    let mut all = Vec::with_capacity(copies.len() * puzzles.len());
    for copy in copies {
        for (record, puzzle) in records.iter().zip(puzzles) {
            all.push(puzzle.shuffled(None, seed, record.stream(copy.into())).0);
        }
    }
    all
}

/// What `strategy` found, in words.
fn finding(strategy: &Strategy, outcome: &Outcome) -> String {
    let first = match &outcome.solution {
        Some(grid) => format!(", first {grid}"),
        None => String::new(),
    };
    let Outcome { status, solutions, .. } = outcome;
    format!("{} finds it {status} ({solutions} solutions{first})", strategy.name())
}
