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
use formats::corpus::Records;
use formats::files::{Output, OutputFormat};
use formats::records::{Batch, Fields};
use model::{Error, Result};
pub use options::CompareOptions;
pub use report::{PlotKind, Report};

use self::measure::Measurer;
use self::totals::Totals;
use crate::Corpus;
use crate::batch::{EarlyOutput, ordered, process};
use crate::pipeline::Sheet;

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
    let sheet =
        |out| Sheet::new(Output::to_writer(out), OutputFormat::Csv, &options.per_puzzle_columns());
    let mut rows = per_puzzle.map(sheet).transpose()?.map(Sheet::without_header);
    let comparison = compare_records(&mut **corpus, options, rows.as_mut())?;
    rows.map(Sheet::finish).transpose().map(|_| comparison)
}

pub fn compare_records(
    corpus: &mut dyn Records<'_>,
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
