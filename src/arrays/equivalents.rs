//! Random and canonical equivalents of each row.

use std::collections::HashSet;
use std::ops::Range;

use super::input::Input;
use super::target::{Slots, Target};
use super::walk::walk;
use crate::jobs::class_of;
use crate::model::{Cancel, Error, Puzzle, Random, Result, Symmetry, Value};

/// Rows per random stream. Changing this changes what a seed produces.
const ROWS_IN_A_RUN: usize = 1 << 10;

/// Writes `copies` random equivalents of each row. Each of `inputs` has a target, and all follow
/// the symmetries of the first.
///
/// # Errors
/// If a row is unreadable, or the run is cancelled.
pub fn shuffle(
    inputs: &[Input<'_>],
    targets: Vec<Target<'_>>,
    (copies, seed): (usize, u64),
    cancel: &Cancel,
) -> Result<()> {
    let work = |symmetry: &mut Symmetry, rows: Range<usize>, slots: &mut [Slots<'_>]| {
        let (mut random, mut text) = (Random::new(seed, rows.start as u64), Vec::new());
        let mut puzzles = Vec::with_capacity(inputs.len());
        for (at, row) in rows.enumerate() {
            cancel.check()?;
            puzzles.clear();
            for input in inputs {
                puzzles.push(input.allow(row, input.read(row))?);
            }
            let Some(layout) = puzzles[0].as_ref().map(Puzzle::layout) else { continue };
            for copy in at * copies..(at + 1) * copies {
                symmetry.redraw(layout, &mut random);
                for (slots, puzzle) in slots.iter_mut().zip(&puzzles) {
                    let Some(image) = puzzle.as_ref().map(|own| symmetry.puzzle(own)) else {
                        continue;
                    };
                    slots.put(copy, Value::Puzzle(&image), &inputs[0].symbols, &mut text);
                }
            }
        }
        Ok(Vec::<()>::new())
    };
    walk((inputs[0].rows(), ROWS_IN_A_RUN, copies), targets, || Ok(Symmetry::default()), work)
        .map(drop)
}

/// The canonical form of a row, if it has one.
fn form(input: &Input<'_>, row: usize, cancel: &Cancel) -> Result<Option<Puzzle>> {
    cancel.check()?;
    let puzzle = input.allow(row, input.read(row))?;
    puzzle.map_or(Ok(None), |puzzle| input.allow(row, crate::canon::canon(&puzzle)))
}

/// Writes the canonical form of each row.
///
/// # Errors
/// If a row has none and faults are not marked, or the run is cancelled.
pub fn canon(input: &Input<'_>, target: Target<'_>, cancel: &Cancel) -> Result<()> {
    let work = |text: &mut Vec<u8>, rows: Range<usize>, slots: &mut [Slots<'_>]| {
        for (at, row) in rows.enumerate() {
            let form = form(input, row, cancel)?;
            slots[0].put(
                at,
                form.as_ref().map_or(Value::Absent, Value::Puzzle),
                &input.symbols,
                text,
            );
        }
        Ok(Vec::<()>::new())
    };
    walk((input.rows(), ROWS_IN_A_RUN, 1), vec![target], || Ok(Vec::new()), work).map(drop)
}

/// For each row, whether it is the first of its class and equivalent to none of the `excluded`.
///
/// # Errors
/// As for [`canon`].
pub fn dedupe(
    input: &Input<'_>,
    excluded: Option<&Input<'_>>,
    cancel: &Cancel,
) -> Result<Vec<bool>> {
    let classes = |input: &Input<'_>| {
        let class = |row| Ok(form(input, row, cancel)?.as_ref().map(class_of));
        let work = |(): &mut (), rows: Range<usize>, _: &mut [Slots<'_>]| rows.map(class).collect();
        walk((input.rows(), ROWS_IN_A_RUN, 1), Vec::new(), || Ok(()), work)
    };
    let named = |error| match error {
        Error::Invalid(cause) => Error::invalid(format!("exclude: {cause}")),
        other => other,
    };
    let excluded = excluded.map(classes).transpose().map_err(named)?.unwrap_or_default();
    let mut seen: HashSet<_> = excluded.into_iter().flatten().collect();
    Ok(classes(input)?
        .into_iter()
        .map(|class| class.is_some_and(|class| seen.insert(class)))
        .collect())
}
