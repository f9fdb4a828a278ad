//! Comparing strategies on the same puzzles.

mod comparison;
mod measure;
mod measurement;
mod options;
mod paired;
mod report;
mod sample;
mod totals;

use std::io::Write;

pub use comparison::{Comparison, Difference, StrategyResult, Versus};
use engine::Route;
use formats::companion::{Accompanied, Companion};
use formats::files::Output;
use formats::input::{Request, Source};
use formats::records::{Batch, Fields};
use formats::sink::{OutputFormat, Sheet};
use model::{Error, Result};
pub use options::CompareOptions;
pub use report::{PlotKind, Report};

use self::measure::Measurer;
use self::totals::Totals;
use crate::Corpus;
use crate::batch::{EarlyOutput, ordered, process};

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
    let Some(out) = per_puzzle else { return compare_with_counts(corpus, options, &mut [], None) };
    let mut sheet =
        Sheet::new(Output::to_writer(out), OutputFormat::Csv, &options.per_puzzle_columns())?;
    sheet.has_header = false;
    let comparison = compare_with_counts(corpus, options, &mut [], Some(&mut sheet))?;
    sheet.finish().map(|()| comparison)
}

/// As [`compare`], beside the guesses of other solvers: one of `counts` for each that the options name.
pub fn compare_with_counts(
    corpus: &mut Corpus,
    options: &CompareOptions,
    counts: &mut [Companion<Option<u64>>],
    per_puzzle: Option<&mut Sheet<'_>>,
) -> Result<Comparison> {
    let wanted = Request::new(&corpus.input).finish();
    let mut source = corpus.input.read(wanted);
    if counts.is_empty() {
        return compare_records(&mut source, options, per_puzzle);
    }
    let attach = |batch: &mut Batch| {
        let guesses = |own: &mut Companion<_>| {
            Vec::from_iter(batch.records().map(|record| own.take(record, |_| true).flatten()))
        };
        batch.counts = counts.iter_mut().map(guesses).collect();
    };
    compare_records(&mut Accompanied { source: &mut source, attach }, options, per_puzzle)
}

pub(crate) fn compare_records(
    corpus: &mut dyn Source<'_>,
    options: &CompareOptions,
    mut per_puzzle: Option<&mut Sheet<'_>>,
) -> Result<Comparison> {
    if options.rows() == 0 || options.shuffles == Some(0) || options.sample == Some(0) {
        return Err(Error::invalid(
            "a comparison needs a strategy, and any sample or shuffle at least 1",
        ));
    }
    let routes = options.for_each_strategy().map(|solve| Route::new(&solve, corpus.layout()));
    let routes: Vec<Route> = routes.collect::<Result<_>>()?;
    let widest = routes.into_iter().max_by_key(|route| route.batch_length);
    let route = widest.map_or_else(|| Route::new(&options.solve, corpus.layout()), Ok)?;
    let (mut totals, has_rows) = (Totals::new(options), per_puzzle.is_some());

    let init = || Measurer::new(options, has_rows);
    let work = |measurer: &mut Measurer<'_>, batch: &Batch, early: &EarlyOutput<'_, _>| {
        measurer.measure(batch, early)
    };
    let sink = |(part, rows): (Totals, Fields)| {
        totals.merge(part);
        let width = CompareOptions::PER_PUZZLE_COLUMNS.len();
        let Some(sheet) = &mut per_puzzle else { return Ok(()) };
        (0..rows.len())
            .step_by(width)
            .try_for_each(|first| sheet.push((first..first + width).map(|at| rows.get(at))))
    };
    if let Some(size) = options.sample {
        let (batches, unreadable) = sample::draw(corpus, size, options.seed, route)?;
        let mut batches = batches.iter();
        let next = || Ok(batches.next().map(|batch| (batch, 512 * batch.len())));
        ordered::map(next, init, work, sink)?;
        totals.unreadable = unreadable;
    } else {
        process(corpus, route, init, work, sink)?;
    }
    totals.into_comparison(&corpus.origin().file, options)
}
