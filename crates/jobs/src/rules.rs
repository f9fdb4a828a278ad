//! Refusing to work on a puzzle whose record states a rule that would not be applied.

use engine::{SolveOptions, Solver};
use formats::records::{Batch, UnappliedRule};
use model::{Cancel, OutcomeList, Result, Status};

/// Fails at the first of `rows`, which must be rising, that has such a rule.
///
/// Words that only may state a rule count if the puzzle is not unique without one.
pub(crate) fn check_rules(batch: &Batch, rows: &[u32], cancel: &Cancel) -> Result<()> {
    let is_chosen = |rule: &&UnappliedRule| rows.binary_search(&(rule.row as u32)).is_ok();
    let rules = Vec::from_iter(batch.unapplied.iter().filter(is_chosen));
    if rules.is_empty() {
        return Ok(());
    }
    let before_certain = rules.iter().take_while(|rule| !rule.is_certain());
    let doubtful = Vec::from_iter(before_certain.map(|rule| rule.row as u32));
    let options = SolveOptions { cancel: cancel.clone(), ..SolveOptions::default() };
    let mut outcomes = OutcomeList::new();
    outcomes.reset(batch.len(), batch.list.clues.cells(), false);
    Solver::new(&options)?.without_notes().solve_rows(&batch.list, &doubtful, &mut outcomes)?;

    for rule in rules {
        if rule.is_certain() || outcomes.statuses[rule.row] != Status::Unique {
            let cause = rule.conflict.message(&rule.field, batch.list.layout(rule.row));
            return Err(batch.record(rule.row).error(cause));
        }
    }
    Ok(())
}

/// Fails unless a job that works on every puzzle of `batch` can honour all their fields.
pub fn check_fields(batch: &Batch) -> Result<()> {
    let rows = Vec::from_iter(batch.unapplied.iter().map(|rule| rule.row as u32));
    check_rules(batch, &rows, &Cancel::default())?;
    batch.check_whole()
}
