//! Columns of results, and scores of predictions.

use std::ops::Range;

use super::input::Input;
use super::target::{Slots, Target};
use super::walk::walk;
use crate::engine::{Route, SolveOptions};
use crate::jobs::Score;
use crate::measures::{Column, MeasureOptions, Measurer, Plan, Row, Subject};
use crate::model::{Batch, Result, Value};

/// Calls `write` with each row's place in its run, its number, and what was measured of it.
fn for_each_row<'a, T: Send>(
    input: &Input<'_>,
    plan: &Plan,
    targets: Vec<Target<'a>>,
    write: impl Fn(Row<'_>, usize, &mut [Slots<'a>], &mut Vec<u8>, &mut Vec<T>) + Sync,
) -> Result<Vec<T>> {
    plan.check_fits(input.shared_layout())?;
    let length = Route::new(&plan.solve, input.shared_layout())?.share_of(input.rows());
    let init = || Ok((Measurer::new(plan)?, Batch::in_memory(input.symbols.clone())));
    let work = |(measurer, batch): &mut (Measurer<'_>, Batch),
                rows: Range<usize>,
                slots: &mut [Slots<'a>]| {
        input.fill(rows, batch)?;
        let (mut text, mut items) = (Vec::new(), Vec::new());
        for (at, row) in measurer.measure(batch)?.enumerate() {
            write(row, at, slots, &mut text, &mut items);
        }
        Ok(items)
    };
    walk((input.rows(), length, 1), targets, init, work)
}

/// Fills a target for each column. Returns the texts that are not empty, by column and row.
///
/// # Errors
/// If a row is unreadable and faults are not marked, the options are invalid, or the run is cancelled.
pub fn measure(
    input: &Input<'_>,
    columns: &[Column],
    targets: Vec<Target<'_>>,
    solve: &SolveOptions,
    options: &MeasureOptions,
) -> Result<Vec<(usize, usize, String)>> {
    let plan = Plan::new(columns, &[], solve, options, None)?;
    for_each_row(input, &plan, targets, |row, at, slots, text, texts| {
        for (index, (&column, slots)) in columns.iter().zip(slots).enumerate() {
            match Subject::Ours(column).value(row) {
                Value::Text([]) => {}
                Value::Text(own) => {
                    let number = row.record.line() as usize - 1;
                    texts.push((index, number, String::from_utf8_lossy(own).into_owned()));
                }
                value => slots.put(at, value, &input.symbols, text),
            }
        }
    })
}

/// Scores a prediction for each puzzle. The targets take the puzzle's status, 1 if the prediction
/// solves it, and the share of a unique puzzle's blank cells that are right.
///
/// # Errors
/// As for [`measure`].
pub fn check(
    puzzles: &Input<'_>,
    predictions: &Input<'_>,
    targets: [Target<'_>; 3],
    solve: &SolveOptions,
) -> Result<()> {
    let plan = Plan::new(&[Column::Status], &[], solve, &MeasureOptions::default(), None)?;
    let scored = for_each_row::<()>(puzzles, &plan, targets.into(), |row, at, slots, text, _| {
        let predicted = predictions.grid(row.record.line() as usize - 1);
        let score = row.record.puzzle().map(|own| Score::of(own, row.outcome, predicted.as_ref()));
        let Score { right, blanks, right_blanks, .. } = score.unwrap_or_default();
        let share = Value::Real(right_blanks as f64 / blanks as f64);
        let values = [Value::Name(row.outcome.status.name()), Value::Count(right), share];
        for (slots, value) in slots.iter_mut().zip(values) {
            slots.put(at, value, &puzzles.symbols, text);
        }
    });
    scored.map(drop)
}
