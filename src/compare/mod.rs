//! Comparing strategies on the same puzzles.

mod measure;
mod sample;
mod totals;

use std::io::Write;

pub use totals::{Comparison, Difference, StrategyResult, Versus};

use self::measure::Measurer;
use self::totals::Totals;
use crate::batch::{Early, ordered};
use crate::corpus::Corpus;
use crate::engine::{Route, SolveOptions};
use crate::model::{Batch, Error, Method, Result, Strategy};

/// What to compare. Start from `default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareOptions {
    /// The others are measured against the first. By default, the named ones that propagate.
    pub strategies: Vec<Strategy>,
    /// The limits and the back end for all of them. Its own strategy is not used.
    pub solve: SolveOptions,
    /// Takes a random sample of this many puzzles.
    pub sample: Option<usize>,
    /// Averages each puzzle's counters over this many random symmetries of it.
    pub shuffles: Option<u32>,
    /// Decides the sample and the symmetries.
    pub seed: u64,
}

impl Default for CompareOptions {
    fn default() -> Self {
        let counts_guesses =
            |strategy: &Strategy| !matches!(strategy.method, Method::Backtrack | Method::Sat);
        let strategies =
            Strategy::named().map(|(strategy, _)| strategy).filter(counts_guesses).collect();
        Self { strategies, solve: SolveOptions::default(), sample: None, shuffles: None, seed: 0 }
    }
}

impl CompareOptions {
    /// The columns of the rows that [`compare`] writes for each puzzle and strategy.
    pub const PER_PUZZLE_COLUMNS: &'static [&'static str] = &[
        "file",
        "line",
        "puzzle",
        "strategy",
        "status",
        "solutions",
        "guesses",
        "backtracks",
        "fills",
        "depth",
        "nanos",
        "note",
        "spelling",
        "limit",
        "shuffles",
        "version",
    ];

    fn for_each_strategy(&self) -> impl Iterator<Item = SolveOptions> {
        self.strategies
            .iter()
            .map(|strategy| SolveOptions { strategy: strategy.clone(), ..self.solve.clone() })
    }

    fn runs(&self) -> u32 {
        self.shuffles.unwrap_or(1)
    }
}

/// Solves a corpus with each strategy, on the current rayon pool and in bounded memory.
///
/// `per_puzzle` gets a CSV row for each puzzle and strategy, without a header.
///
/// # Errors
/// If two strategies disagree about a puzzle, and as for [`solve_corpus`](crate::solve_corpus).
pub fn compare(
    corpus: &mut Corpus,
    options: &CompareOptions,
    mut per_puzzle: Option<&mut (dyn Write + Send)>,
) -> Result<Comparison> {
    if options.strategies.is_empty() || options.shuffles == Some(0) || options.sample == Some(0) {
        return Err(Error::invalid(
            "a comparison needs a strategy, and any sample or shuffle at least 1",
        ));
    }
    let routes = options.for_each_strategy().map(|solve| Route::new(&solve, corpus.layout()));
    let routes: Vec<Route> = routes.collect::<Result<_>>()?;
    let route = *routes.iter().max_by_key(|route| route.batch_length).expect("there is a strategy");
    let (mut totals, has_rows) = (Totals::new(options), per_puzzle.is_some());

    let init = || Measurer::new(options, has_rows);
    let work = |measurer: &mut Measurer<'_>, batch: &Batch, early: &Early<'_, _>| {
        measurer.measure(batch, early)
    };
    let sink = |(part, rows): (Totals, Vec<u8>)| {
        totals.merge(part);
        per_puzzle.as_mut().map_or(Ok(()), |out| out.write_all(&rows).map_err(Error::Write))
    };
    if let Some(size) = options.sample {
        let (batches, unreadable) = sample::draw(corpus, size, options.seed, route)?;
        let mut batches = batches.iter();
        let next = || Ok(batches.next().map(|batch| (batch, 512 * batch.puzzles().len())));
        ordered::map(next, init, work, sink)?;
        totals.unreadable = unreadable;
    } else {
        corpus.process_with(route, init, work, sink)?;
    }
    totals.into_comparison(corpus, options)
}
