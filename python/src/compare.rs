//! Comparing strategies.

use std::collections::HashMap;
use std::path::PathBuf;

use jobs::arrays::Input;
use jobs::{CompareOptions, Corpus, PlotKind, Report, arrays};
use model::{Error, Result};
use pyo3::prelude::*;

use crate::arrays::Rows;
use crate::files::{Reading, invalid_records};
use crate::heuristics::Strategy;
use crate::options::{Settings, Shape};
use crate::running::{Caller, run};

/// What to compare.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Trial {
    strategies: Vec<Strategy>,
    sample: Option<usize>,
    shuffles: Option<u32>,
    seed: u64,
}

impl Trial {
    /// `first_line` is the line that row 0 counts as.
    fn options(
        &self,
        settings: &Settings,
        caller: &Caller,
        first_line: u64,
    ) -> Result<CompareOptions> {
        let mut options = CompareOptions::default();
        if !self.strategies.is_empty() {
            let built = self.strategies.iter().map(|strategy| strategy.build(caller, first_line));
            options.strategies = built.collect::<Result<_>>()?;
        }
        options.solve = settings.solve_options(caller)?;
        options.sample = self.sample;
        options.shuffles = self.shuffles;
        options.seed = self.seed;
        Ok(options)
    }
}

/// The report on `rows` or else on `paths`, in each format and with each plot, by name.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    rows: Option<Rows<'_>>,
    paths: Vec<PathBuf>,
    trial: Trial,
    settings: Settings,
    shape: Shape,
    reading: Reading,
) -> PyResult<HashMap<&'static str, String>> {
    let texts = rows.as_ref().map(Rows::texts).unwrap_or_default();
    let input = rows.as_ref().map(|rows| rows.input(&texts, &shape)).transpose()?;
    run(py, settings.threads, |caller| {
        let first_line = input.as_ref().map_or(1, Input::first_line_in_comparison);
        let options = trial.options(&settings, caller, first_line)?;
        let mut comparisons = Vec::new();
        if let Some(input) = &input {
            comparisons.push(arrays::compare(input, &options)?);
        }
        for path in &paths {
            let mut corpus = Corpus::open(path, &reading.options(&shape)?)?;
            let comparison = jobs::compare(&mut corpus, &options, None)?;
            if let Some(cause) = invalid_records(&comparison.unreadable, "invalid records") {
                return Err(Error::invalid(cause));
            }
            comparisons.push(comparison);
        }
        Ok(documents(Report::new(&comparisons, &options)))
    })
}

/// `report` in each format, and each of its plots, by name.
fn documents(report: Report<'_>) -> HashMap<&'static str, String> {
    let mut documents = HashMap::from([
        ("text", report.to_text()),
        ("csv", report.to_csv()),
        ("markdown", report.to_markdown()),
        ("latex", report.to_latex()),
        ("html", report.to_html()),
    ]);
    for &kind in PlotKind::ALL {
        documents.insert(kind.name(), report.to_svg(kind));
    }
    documents
}
