//! The jobs from arrays to arrays. Each is the usual one, with its results put in targets.

use std::collections::HashSet;

use engine::SolveOptions;
use formats::corpus::Records;
use formats::records::{Batch, Value, Values};
use model::{Cancel, Error, Puzzle, Random, Result, Symmetry};

use super::input::{Input, NAME};
use super::source::Source;
use super::target::{Slots, Target, Targets};
use crate::batch::process;
use crate::compare::{CompareOptions, Comparison, compare_records};
use crate::measures::{Column, MeasureOptions, Measurer, Plan, Subject};
use crate::pipeline::{Score, class_of, forms};

/// Rows per random stream. Changing this changes what a seed produces.
const ROWS_IN_A_STREAM: usize = 1 << 10;

/// Calls `work` on each batch, with the number of its first row and its part of every target, and
/// joins what that returns. A target has `copies` rows for each row. The error is the first row's.
fn run<'a, S, T: Send>(
    (input, plan, alignment): (&Input<'_>, &Plan, usize),
    (targets, copies): (Vec<Target<'a>>, usize),
    init: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, &Batch, usize, &mut [Slots<'a>]) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    let (mut source, mut all) = (Source::new(input), Vec::new());
    source.alignment = alignment;
    let (route, targets) =
        (plan.route(source.layout())?, Targets::new(targets, input.rows() * copies));
    let work = |state: &mut S, batch: &Batch| {
        plan.solve.cancel.check()?;
        let first = batch.list.lines[0] as usize - 1;
        for (row, cause) in &batch.faults {
            input.allow::<()>(first + row, Err(cause))?;
        }
        work(state, batch, first, &mut targets.take(first * copies..(first + batch.len()) * copies))
    };
    let sink = |items: Result<Vec<T>>| items.map(|items| all.extend(items));
    process(&mut source, route, init, |state, batch, _| Ok(work(state, batch)), sink)?;
    Ok(all)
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
    plan.check_fits(input.shared_layout())?;
    run(
        (input, &plan, 1),
        (targets, 1),
        || Measurer::new(&plan),
        |measurer, batch, first, slots| {
            let (set, mut texts) = (measurer.measure(batch)?, Vec::new());
            for (index, (&column, slots)) in columns.iter().zip(slots).enumerate() {
                let (values, rows) = set.column(Subject::Ours(column));
                slots.fill(values, rows, &input.symbols);
                if let Values::Notes(outcomes) = values {
                    let notes = outcomes.notes.iter();
                    texts.extend(notes.map(|(row, note)| (index, first + row, note.to_string())));
                }
            }
            Ok(texts)
        },
    )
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
    let plan = Plan::new(&[Column::Solution], &[], solve, &MeasureOptions::default(), None)?;
    let work = |measurer: &mut Measurer<'_>, batch: &Batch, first, slots: &mut [Slots<'_>]| {
        let (set, mut text) = (measurer.measure(batch)?, Vec::new());
        for (row, record) in batch.records().enumerate() {
            let (outcome, predicted) = (set.outcomes.get(row), predictions.grid(first + row));
            let score = record.puzzle().map(|own| Score::of(own, &outcome, predicted.as_ref()));
            let Score { right, blanks, right_blanks, .. } = score.unwrap_or_default();
            let share = Value::Real(right_blanks as f64 / blanks as f64);
            let values = [Value::Name(outcome.status.name()), Value::Count(right), share];
            for (slots, value) in slots.iter_mut().zip(values) {
                slots.put(row, value, &puzzles.symbols, &mut text);
            }
        }
        Ok(Vec::<()>::new())
    };
    run((puzzles, &plan, 1), (targets.into(), 1), || Measurer::new(&plan), work).map(drop)
}

/// [`compare`](crate::compare) on these rows.
///
/// # Errors
/// As for that, and if a row is unreadable.
pub fn compare(input: &Input<'_>, options: &CompareOptions) -> Result<Comparison> {
    run(
        (input, &Plan::bare(&options.solve)?, 1),
        (Vec::new(), 1),
        || Ok(()),
        |(), _, _, _| Ok(Vec::<()>::new()),
    )?;
    let mut source = Source::new(input);
    source.name = NAME;
    source.first_line = input.first_line_in_comparison();
    compare_records(&mut source, options, None)
}

fn cancelled_by(cancel: &Cancel) -> SolveOptions {
    SolveOptions { cancel: cancel.clone(), ..SolveOptions::default() }
}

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
    let work = |symmetry: &mut Symmetry, batch: &Batch, first: usize, slots: &mut [Slots<'_>]| {
        let (mut random, mut text, mut puzzles) = (Random::new(seed, 0), Vec::new(), Vec::new());
        for (at, row) in (first..first + batch.len()).enumerate() {
            cancel.check()?;
            if row.is_multiple_of(ROWS_IN_A_STREAM) {
                random = Random::new(seed, row as u64);
            }
            puzzles.clear();
            puzzles.push(batch.fault(at).is_none().then(|| batch.list.get(at).into_owned()));
            for input in &inputs[1..] {
                puzzles.push(input.allow(row, input.read(row))?);
            }
            let Some(layout) = puzzles[0].as_ref().map(Puzzle::layout) else { continue };
            for copy in at * copies..(at + 1) * copies {
                symmetry.redraw(layout, &mut random);
                for (slots, puzzle) in slots.iter_mut().zip(&puzzles) {
                    let Some(image) = puzzle.as_ref().map(|own| symmetry.puzzle(own)) else {
                        continue;
                    };
                    slots.put(copy, Value::Puzzle(&image), batch.symbols(), &mut text);
                }
            }
        }
        Ok(Vec::<()>::new())
    };
    let source = (&inputs[0], &Plan::bare(&cancelled_by(cancel))?, ROWS_IN_A_STREAM);
    run(source, (targets, copies), || Ok(Symmetry::default()), work).map(drop)
}

/// Calls `each` with the place of each row in its batch, and its canonical form if it has one.
fn for_each_form<T: Send>(
    input: &Input<'_>,
    targets: Vec<Target<'_>>,
    cancel: &Cancel,
    each: impl Fn(usize, Option<Puzzle>, &mut [Slots<'_>]) -> T + Sync,
) -> Result<Vec<T>> {
    run(
        (input, &Plan::bare(&cancelled_by(cancel))?, 1),
        (targets, 1),
        || Ok(()),
        |(), batch, first, slots| {
            let forms = forms(batch, cancel)?.0.into_iter().enumerate();
            forms.map(|(at, form)| Ok(each(at, input.allow(first + at, form)?, slots))).collect()
        },
    )
}

/// Writes the canonical form of each row.
///
/// # Errors
/// If a row has none and faults are not marked, or the run is cancelled.
pub fn canon(input: &Input<'_>, target: Target<'_>, cancel: &Cancel) -> Result<()> {
    let written = for_each_form(input, vec![target], cancel, |at, form, slots| {
        let form = form.as_ref().map_or(Value::Absent, Value::Puzzle);
        slots[0].put(at, form, &input.symbols, &mut Vec::new());
    });
    written.map(drop)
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
    let classes =
        |input| for_each_form(input, Vec::new(), cancel, |_, form, _| form.as_ref().map(class_of));
    let named = |error| match error {
        Error::Invalid(cause) => Error::invalid(format!("exclude: {cause}")),
        other => other,
    };
    let excluded = excluded.map(classes).transpose().map_err(named)?.unwrap_or_default();
    let mut seen: HashSet<_> = excluded.into_iter().flatten().collect();
    let is_new = |class: Option<_>| class.is_some_and(|class| seen.insert(class));
    Ok(classes(input)?.into_iter().map(is_new).collect())
}
