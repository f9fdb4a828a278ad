//! A row for each solution, rather than for each puzzle.

use std::ops::ControlFlow;

use engine::Solver;
use model::{Outcome, OutcomeList, Result, Status};

use crate::Summary;
use crate::measures::RowSet;

/// How many rows gather before they are written.
const GATHERED: usize = 256;

/// Writes each row of `set` once for each solution, with the counters as they stood when that was
/// found. Each is held back until the next, so that the last can have the search's totals, status
/// and time.
pub(super) fn list_solutions(
    solver: &mut Solver,
    set: RowSet<'_>,
    write: &mut dyn FnMut(RowSet<'_>) -> Result<()>,
    summary: &mut Summary,
) -> Result<()> {
    let (mut rows, mut outcomes) = (Vec::new(), OutcomeList::new());
    let results = Vec::from_iter(0..GATHERED as u32);
    outcomes.reset(GATHERED, set.batch.list.clues.cells(), true);
    let mut add = |row: u32, outcome: &Outcome, is_total: bool| {
        if rows.len() == GATHERED {
            write(set.with(&rows, &outcomes, &results))?;
            rows.clear();
        }
        outcomes.set(rows.len(), outcome);
        if is_total && outcome.status != Status::Invalid {
            summary.add(&outcomes, &[rows.len() as u32]);
        }
        rows.push(row);
        Ok(())
    };
    for &row in set.rows {
        let mut last = set.outcomes.get(row as usize);
        if last.status == Status::Multiple || last.handed_over {
            let mut held = Outcome { status: Status::Multiple, ..Outcome::INVALID };
            let (puzzle, mut written) = (set.batch.list.get(row as usize), Ok(()));
            last = solver.list_solutions(
                set.batch.list.lines[row as usize],
                &puzzle,
                |solution, counters| {
                    if held.solution.is_some() {
                        written = add(row, &held, false);
                    }
                    (held.solution, held.counters) = (Some(solution), counters);
                    held.solutions += 1;
                    if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                },
            )?;
            last.solution = written.map(|()| held.solution)?;
        }
        add(row, &last, true)?;
    }
    write(set.with(&rows, &outcomes, &results[..rows.len()]))
}
