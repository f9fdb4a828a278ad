//! A row for each solution, rather than for each puzzle.

use std::ops::ControlFlow;

use engine::Solver;
use model::{Outcome, OutcomeList, Result, Status};

use crate::Summary;
use crate::measures::RowSet;

/// How many rows gather before they are written.
const GATHERED: usize = 256;

/// Writes each row of `set` once for each solution, and adds each search to `summary`.
pub(super) fn list_solutions(
    solver: &mut Solver,
    set: RowSet<'_>,
    write: &mut dyn FnMut(RowSet<'_>) -> Result<()>,
    summary: &mut Summary,
) -> Result<()> {
    let mut listing = Listing::new(set, write);
    for &record in set.rows {
        let mut last = set.outcomes.get(record as usize);
        if last.status == Status::Multiple || last.handed_over {
            last = listing.add_all_but_last(solver, record)?;
        }
        let row = listing.add(record, &last)?;
        if last.status != Status::Invalid {
            summary.add(&listing.outcomes, &[row]);
        }
    }
    listing.flush()
}

/// The rows that have gathered, and where they go.
struct Listing<'a> {
    set: RowSet<'a>,
    write: &'a mut dyn FnMut(RowSet<'_>) -> Result<()>,
    /// The record of each row.
    records: Vec<u32>,
    /// The outcome of each row.
    outcomes: OutcomeList,
    /// 0, 1, 2 and so on: where each row is in `outcomes`.
    indices: Vec<u32>,
}

impl<'a> Listing<'a> {
    fn new(set: RowSet<'a>, write: &'a mut dyn FnMut(RowSet<'_>) -> Result<()>) -> Self {
        let mut outcomes = OutcomeList::new();
        outcomes.reset(GATHERED, set.batch.list.clues.cells(), true);
        Self { set, write, records: Vec::new(), outcomes, indices: (0..GATHERED as u32).collect() }
    }

    /// Adds a row for each solution of `record` but the last, with the counters as they stood when it
    /// was found. Returns the outcome for the last, which has the search's totals, status and time.
    fn add_all_but_last(&mut self, solver: &mut Solver, record: u32) -> Result<Outcome> {
        let list = &self.set.batch.list;
        let puzzle = list.get(record as usize);
        let line = list.lines[record as usize];
        // Each solution is held back until the next shows that it is not the last.
        let mut held = Outcome { status: Status::Multiple, ..Outcome::INVALID };
        let mut failure = None;
        let total = solver.list_solutions(line, &puzzle, |solution, counters| {
            if held.solution.is_some()
                && let Err(error) = self.add(record, &held)
            {
                failure = Some(error);
                return ControlFlow::Break(());
            }
            held.solution = Some(solution);
            held.counters = counters;
            held.solutions += 1;
            ControlFlow::Continue(())
        })?;
        match failure {
            Some(error) => Err(error),
            None => Ok(Outcome { solution: held.solution, ..total }),
        }
    }

    /// Adds a row, and returns where it is in `outcomes`.
    fn add(&mut self, record: u32, outcome: &Outcome) -> Result<u32> {
        if self.records.len() == GATHERED {
            self.flush()?;
        }
        let row = self.records.len();
        self.outcomes.set(row, outcome);
        self.records.push(record);
        Ok(row as u32)
    }

    fn flush(&mut self) -> Result<()> {
        let indices = &self.indices[..self.records.len()];
        (self.write)(self.set.with(&self.records, &self.outcomes, indices))?;
        self.records.clear();
        Ok(())
    }
}
