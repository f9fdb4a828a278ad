//! Comparing strategies on the same puzzles.
//!
//! On each thread, `measurer` solves a batch with every strategy. Its measurements are added to the
//! `totals`, and become `rows` if those are wanted. The totals end as a [`Comparison`], which
//! gets its times from `timing`, and which `report` lays out.

mod comparison;
mod lowest;
mod measurement;
mod measurer;
mod options;
mod paired;
mod report;
mod row_column;
mod rows;
mod sample;
mod timing;
mod totals;

use std::io::Write;

pub use comparison::{Comparison, Difference, StrategyResult, Versus};
use engine::Route;
use formats::companion::{Accompanied, Answer, Companion, Unanswered};
use formats::files::Output;
use formats::input::{Request, Source};
use formats::records::Batch;
use formats::sink::{OutputFormat, Sheet};
use model::{Error, Layout, Result};
pub use options::CompareOptions;
pub use report::{PlotKind, Report};

use self::measurer::{Measurer, Part};
use self::rows::RowMaker;
use self::timing::TimedPuzzles;
use self::totals::Totals;
use crate::batch::{Aim, EarlyOutput, WEIGHT_PER_PUZZLE, ordered, process};
use crate::{Corpus, check_fields};

/// Solves a corpus with each strategy, on the current rayon pool and in bounded memory.
///
/// `per_puzzle` gets a CSV row for each puzzle and strategy, without a header.
///
/// # Errors
/// If two strategies disagree about a puzzle, and as for [`solve_corpus`](crate::solve_corpus).
pub fn compare(
    corpus: &mut Corpus,
    options: &CompareOptions,
    per_puzzle: Option<&mut (dyn Write + Send)>,
) -> Result<Comparison> {
    let Some(out) = per_puzzle else {
        return compare_with_counts(corpus, options, &mut Counts::default(), None);
    };
    let mut sheet =
        Sheet::new(Output::to_writer(out), OutputFormat::Csv, &options.per_puzzle_columns())?;
    sheet.has_header = false;
    let comparison =
        compare_with_counts(corpus, options, &mut Counts::default(), Some(&mut sheet))?;
    sheet.finish()?;
    Ok(comparison)
}

/// The guesses of other solvers, from a file for each.
#[derive(Debug, Default)]
pub struct Counts {
    files: Vec<Companion>,
    /// For each file.
    unanswered: Vec<Unanswered>,
}

impl Counts {
    pub fn new(files: Vec<Companion>) -> Self {
        Self { unanswered: vec![Unanswered::default(); files.len()], files }
    }

    /// Fails if a file has too few counts or too many. Call it after the last corpus.
    pub fn finish(mut self) -> Result<()> {
        for (file, unanswered) in self.files.iter_mut().zip(&self.unanswered) {
            if let Some(mismatch) = file.mismatch(unanswered)? {
                return Err(Error::invalid(mismatch));
            }
        }
        Ok(())
    }
}

/// Compares strategies with each other and with the guesses of other solvers.
///
/// `counts` has a file for each of [`CompareOptions::others`]. `per_puzzle` must have the columns
/// of [`CompareOptions::per_puzzle_columns`].
///
/// # Errors
/// As for [`compare`].
pub fn compare_with_counts(
    corpus: &mut Corpus,
    options: &CompareOptions,
    counts: &mut Counts,
    per_puzzle: Option<&mut Sheet<'_>>,
) -> Result<Comparison> {
    let Counts { files, unanswered } = counts;
    for file in files.iter_mut() {
        file.begin(&corpus.input)?;
    }
    let wanted = Request::new(&corpus.input).finish();
    let mut source = corpus.input.read(wanted);
    if files.is_empty() {
        return compare_records(&mut source, options, per_puzzle);
    }
    let attach = |batch: &mut Batch, answers: Vec<Option<Answer>>| {
        for (record, answer) in batch.records().zip(&answers) {
            if answer.is_none() && record.puzzle().is_ok() {
                unanswered[batch.counts.len()].add(record);
            }
        }
        batch.counts.push(answers.into_iter().map(|answer| answer?.guesses).collect());
    };
    compare_records(&mut Accompanied::new(&mut source, files, attach), options, per_puzzle)
}

/// Compares strategies on the records of any source.
pub(crate) fn compare_records(
    source: &mut dyn Source<'_>,
    options: &CompareOptions,
    mut per_puzzle: Option<&mut Sheet<'_>>,
) -> Result<Comparison> {
    options.check()?;
    let route = widest_route(options, source.layout())?;
    let row_maker = if per_puzzle.is_some() { Some(RowMaker::new(options)) } else { None };
    let mut totals = Totals::new(options);
    let timed = TimedPuzzles::new();

    let init = || Measurer::new(options, row_maker.as_ref());
    let work = |measurer: &mut Measurer<'_>, batch: &Batch, early: &EarlyOutput<'_, Part>| {
        check_fields(batch)?;
        timed.offer(batch);
        measurer.measure(batch, early)
    };
    let sink = |part: Part| {
        totals.merge(part.totals);
        match &mut per_puzzle {
            Some(sheet) => part.rows.write_to(sheet),
            None => Ok(()),
        }
    };
    if let Some(size) = options.sample {
        let sample = sample::draw(source, size, options.seed, route)?;
        let mut batches = sample.batches.iter();
        let next = || Ok(batches.next().map(|batch| (batch, WEIGHT_PER_PUZZLE * batch.len())));
        ordered::map(next, init, work, sink)?;
        totals.unreadable = sample.unreadable;
    } else {
        process(source, (route, Aim::Speed), init, work, sink)?;
    }
    let mut comparison = totals.into_comparison(&source.origin().file, options);
    timed.measure(options, &mut comparison.results)?;
    Ok(comparison)
}

/// All strategies get the same batches, so those are as long as any of them would like.
fn widest_route(options: &CompareOptions, layout: Option<&Layout>) -> Result<Route> {
    let routes = options.for_each_strategy().map(|solve| Route::new(&solve, layout));
    let routes: Vec<Route> = routes.collect::<Result<_>>()?;
    match routes.into_iter().max_by_key(|route| route.batch_length) {
        Some(route) => Ok(route),
        None => Route::new(&options.solve, layout),
    }
}
