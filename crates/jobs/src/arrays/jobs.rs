//! The jobs from arrays to arrays.
//!
//! Each takes a [`Reach`]. With `Moment` it uses no thread but the caller's, and ends with
//! [`Error::Cancelled`] unless it is brief.

use std::collections::HashSet;
use std::io;
use std::sync::{Mutex, PoisonError};

use engine::{Reach, SolveOptions};
use formats::files::Output;
use formats::input::Source;
use formats::records::{Batch, Origin, OwnedValues, Value, Values};
use formats::sink::{Table, Writer};
use model::{Cancel, Error, Layout, Message, Puzzle, Result};

use super::input::{Input, NAME};
use super::source::Memory;
use super::target::{LongText, Target, Targets, row_of};
use crate::compare::{CompareOptions, Comparison, compare_records};
use crate::hunt::{Hunt, HuntTotals};
use crate::measures::{Column, MeasureOptions, Measurer, Plan, Subject};
use crate::pipeline::{
    BatchRows, ScoreColumns, canonical_forms, class_of, encode_rows, symmetry_of, write_rows,
};

/// The most cells that a brief job may write.
const BRIEF_CELLS: usize = 81 * Reach::MOST_IN_A_MOMENT;
/// Finding a canonical form takes about as long as writing so many grids.
const COST_OF_CANON: usize = 64;

/// What a job found besides its rows, and the texts that its targets had no room for.
type Found<T> = (Vec<T>, Vec<LongText>);

/// Calls `work` on each batch of `input`. Its rows go to `targets`, which have `copies` for each record.
fn run<T: Send>(
    (input, plan, reach): (&Input<'_>, &Plan, Reach),
    (targets, copies): (&mut [Target<'_>], usize),
    work: impl Fn(&mut Measurer<'_>, &Batch, &mut BatchRows<'_>) -> Result<Vec<T>> + Sync,
) -> Result<Found<T>> {
    check_brief(input, copies, reach)?;
    let mut source = Memory::new(input);
    let texts = Mutex::default();
    let targets = Targets::new(targets, (input.rows(), copies), &input.symbols, &texts);
    // The targets take the rows themselves, so nothing reaches this output.
    let mut writer = Writer::new(Output::to_writer(io::sink()));
    let encoding = writer.begin(Box::new(targets), &Table::of_columns(Vec::new()))?;

    let work = |measurer: &mut Measurer<'_>, batch: &Batch, rows: &mut BatchRows<'_>| {
        plan.solve.cancel.check()?;
        for (index, cause) in &batch.faults {
            input.allow::<()>(row_of(batch.record(*index)), Err(cause))?;
        }
        work(measurer, batch, rows)
    };
    let mut found = Vec::new();
    let init = || Measurer::with_reach(plan, reach);
    if reach.is_moment() {
        let mut batch = Batch::new(source.origin());
        input.fill(0..input.rows(), source.first_line, &mut batch);
        found = encode_rows(&batch, &encoding, |rows| work(&mut init()?, &batch, rows))?;
    } else {
        let route = plan.route(source.layout())?;
        write_rows((&mut source, route), (&mut writer, &encoding), init, work, &mut found)?;
    }
    drop(encoding);
    Ok((found, texts.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

/// Fails if a job may take only a moment, and each row `costs` as much as writing so many grids.
fn check_brief(input: &Input<'_>, costs: usize, reach: Reach) -> Result<()> {
    let cells = (input.rows() * input.cells()).saturating_mul(costs);
    // A layout for each row takes far longer to build than its puzzle takes to solve.
    let is_brief = (1..=BRIEF_CELLS).contains(&cells) && input.shared_layout().is_some();
    if reach.is_moment() && !is_brief { Err(Error::Cancelled) } else { Ok(()) }
}

/// For a job that measures nothing.
fn bare_plan(cancel: &Cancel) -> Result<Plan> {
    Plan::bare(&SolveOptions { cancel: cancel.clone(), ..SolveOptions::default() })
}

/// Writes the rows of `columns`, the first of which is about the record `first`.
fn write_columns(rows: &mut BatchRows<'_>, first: usize, columns: &[OwnedValues]) -> Result<()> {
    let places = Vec::from_iter(0..columns[0].len() as u32);
    let own = Vec::from_iter(columns.iter().map(|column| (Values::Owned(column), &places[..])));
    // Targets need only the first record, to know where the rows begin.
    rows.write_values(&vec![first as u32; places.len()], &own)
}

/// Fills a target for each column, and returns the texts that are not empty.
pub fn measure(
    input: &Input<'_>,
    columns: &[Column],
    targets: &mut [Target<'_>],
    solve: &SolveOptions,
    options: &MeasureOptions,
    reach: Reach,
) -> Result<Vec<LongText>> {
    // A rating may take minutes.
    if reach.is_moment() && !columns.iter().all(|column| Column::USUAL.contains(column)) {
        return Err(Error::Cancelled);
    }
    let plan = Plan::new(columns, &[], solve, options, None)?;
    plan.check_fits(input.shared_layout())?;
    let subjects = Vec::from_iter(columns.iter().copied().map(Subject::Ours));
    let (_, texts) = run::<()>((input, &plan, reach), (targets, 1), |measurer, batch, rows| {
        rows.write_together(measurer.measure(batch)?, &subjects)?;
        Ok(Vec::new())
    })?;
    Ok(texts)
}

/// The most characters in the name of a verdict or a mistake.
pub const SCORE_WIDTH: usize = "changed-clue".len();

/// Scores a prediction for each puzzle. The targets take the verdict, 1 if that is right, the mistake,
/// the share of a unique puzzle's blank cells that are right, and the puzzle's status.
pub fn check(
    puzzles: &Input<'_>,
    predictions: &Input<'_>,
    targets: &mut [Target<'_>; 5],
    solve: &SolveOptions,
    reach: Reach,
) -> Result<()> {
    let plan = Plan::new(&[Column::Solution], &[], solve, &MeasureOptions::default(), None)?;
    run::<()>((puzzles, &plan, reach), (targets, 1), |measurer, batch, rows| {
        let set = measurer.measure(batch)?;
        let mut scores = ScoreColumns::default();
        let mut right = OwnedValues::default();
        let mut status = OwnedValues::default();
        for record in batch.records() {
            let outcome = set.outcomes.get(record.index);
            let predicted = predictions.answer(row_of(record));
            let is_right = scores.push(record.puzzle().ok(), &outcome, predicted.as_ref());
            right.push(Value::Count(is_right.into()));
            status.push(Value::Name(outcome.status.name()));
        }
        write_columns(rows, 0, &[scores.verdict, right, scores.mistake, scores.share, status])?;
        Ok(Vec::new())
    })?;
    Ok(())
}

/// [`compare`](crate::compare()) on these rows, all of which must be readable.
pub fn compare(input: &Input<'_>, options: &CompareOptions) -> Result<Comparison> {
    let plan = Plan::bare(&options.solve)?;
    run::<()>((input, &plan, Reach::Pool), (&mut [], 1), |_, _, _| Ok(Vec::new()))?;
    let mut source = Memory::new(input);
    source.name = NAME;
    source.first_line = input.first_line_in_comparison();
    compare_records(&mut source, options, None)
}

/// Writes `copies` random equivalents of each row, as `Shuffle` would of a file with these lines.
/// Each of `inputs` has a target, and all follow the symmetries of the first.
pub fn shuffle(
    inputs: &[Input<'_>],
    targets: &mut [Target<'_>],
    (copies, seed): (usize, u64),
    cancel: &Cancel,
    reach: Reach,
) -> Result<()> {
    /// Rows are written once there are this many, which keeps them in the cache.
    const ROWS_AT_ONCE: usize = 256;
    check_brief(&inputs[0], copies, reach)?;
    inputs[0].check_shape()?;
    run::<()>((&inputs[0], &bare_plan(cancel)?, reach), (targets, copies), |_, batch, rows| {
        let mut columns = vec![OwnedValues::default(); inputs.len()];
        let mut first = 0;
        for record in batch.records() {
            cancel.check()?;
            let row = row_of(record);
            let mut puzzles = vec![record.puzzle().ok().cloned()];
            for input in &inputs[1..] {
                puzzles.push(input.allow(row, input.read(row))?);
            }
            let layout = puzzles[0].as_ref().map(Puzzle::layout);
            for copy in 0..copies as u64 {
                let symmetry = layout.map(|layout| symmetry_of(record, layout, seed, copy));
                for (column, puzzle) in columns.iter_mut().zip(&puzzles) {
                    let image = symmetry.as_ref().zip(puzzle.as_ref());
                    let image = image.map(|(symmetry, puzzle)| symmetry.puzzle(puzzle));
                    column.push(image.as_ref().map_or(Value::Absent, Value::Puzzle));
                }
            }
            if columns[0].len() >= ROWS_AT_ONCE || record.index + 1 == batch.len() {
                write_columns(rows, first, &columns)?;
                columns.iter_mut().for_each(OwnedValues::clear);
                first = record.index + 1;
            }
        }
        Ok(Vec::new())
    })?;
    Ok(())
}

/// The canonical form of each record, or `None` where `input` allows a row to have none.
fn forms(input: &Input<'_>, batch: &Batch, cancel: &Cancel) -> Result<Vec<Option<Puzzle>>> {
    let (forms, _) = canonical_forms(batch, cancel)?;
    batch.records().zip(forms).map(|(record, form)| input.allow(row_of(record), form)).collect()
}

/// Writes the canonical form of each row.
pub fn canon(
    input: &Input<'_>,
    target: &mut [Target<'_>; 1],
    cancel: &Cancel,
    reach: Reach,
) -> Result<()> {
    check_brief(input, COST_OF_CANON, reach)?;
    input.check_shape()?;
    run::<()>((input, &bare_plan(cancel)?, reach), (target, 1), |_, batch, rows| {
        let mut column = OwnedValues::default();
        for form in forms(input, batch, cancel)? {
            column.push(form.as_ref().map_or(Value::Absent, Value::Puzzle));
        }
        write_columns(rows, 0, &[column])?;
        Ok(Vec::new())
    })?;
    Ok(())
}

/// For each row, whether it is the first of its class and equivalent to none of the `excluded`.
pub fn dedupe(
    input: &Input<'_>,
    excluded: Option<&Input<'_>>,
    cancel: &Cancel,
    reach: Reach,
) -> Result<Vec<bool>> {
    for input in excluded.into_iter().chain([input]) {
        check_brief(input, COST_OF_CANON, reach)?;
    }
    let classes = |input: &Input<'_>| {
        input.check_shape()?;
        let (classes, _) =
            run((input, &bare_plan(cancel)?, reach), (&mut [], 1), |_, batch, _| {
                Ok(forms(input, batch, cancel)?
                    .iter()
                    .map(|form| form.as_ref().map(class_of))
                    .collect())
            })?;
        Ok(classes)
    };
    let named = |error| match error {
        Error::Invalid(cause) => Error::invalid(Message::new("exclude: ").and(cause)),
        other => other,
    };
    let excluded = excluded.map(classes).transpose().map_err(named)?.unwrap_or_default();
    let mut seen: HashSet<_> = excluded.into_iter().flatten().collect();
    let is_new = |class: Option<_>| class.is_some_and(|class| seen.insert(class));
    Ok(classes(input)?.into_iter().map(is_new).collect())
}

/// Takes each row of `seeds` through `hunt`, which leaves out the classes of the `excluded`.
pub fn hunt(
    mut hunt: Hunt<'_>,
    seeds: &Input<'_>,
    excluded: Option<&Input<'_>>,
) -> Result<HuntTotals> {
    if let Some(excluded) = excluded {
        let mut most_blanks = None;
        in_batches(excluded, "exclude", &mut |batch| {
            most_blanks = most_blanks.max(hunt.exclude_batch(batch)?);
            Ok(())
        })?;
        if most_blanks == Some(0) {
            return Err(Error::invalid("exclude: full grids match no puzzle that could be found"));
        }
    }
    in_batches(seeds, NAME, &mut |batch| hunt.run_batch(batch))?;
    hunt.finish()
}

/// Calls `work` on classic rows in order, on this thread. A row's line is its number from 0.
fn in_batches(
    input: &Input<'_>,
    name: &str,
    work: &mut dyn FnMut(&Batch) -> Result<()>,
) -> Result<()> {
    const ROWS: usize = 1 << 12;
    if !input.shared_layout().is_some_and(Layout::is_classic) {
        return Err(Error::invalid(format!("{name}: a hunt is only for classic 9x9 puzzles")));
    }
    input.check_shape()?;
    let mut batch = Batch::new(Origin::in_memory(name, &input.layout, input.symbols.clone()));
    for first in (0..input.rows()).step_by(ROWS) {
        batch.clear();
        input.fill(first..input.rows().min(first + ROWS), first as u64, &mut batch);
        if let Some((index, cause)) = batch.faults.first() {
            return Err(Error::invalid(format!("{name}: row {}: {cause}", first + index)));
        }
        work(&batch)?;
    }
    Ok(())
}
