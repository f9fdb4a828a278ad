//! Comparing strategies.

use std::collections::HashMap;
use std::path::PathBuf;

use jobs::{CompareOptions, Corpus, PlotKind, Report, arrays};
use pyo3::prelude::*;

use crate::arrays::Rows;
use crate::files::Reading;
use crate::heuristics::Strategy;
use crate::options::{Settings, Shape};
use crate::running::run;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Trial {
    strategies: Vec<Strategy>,
    sample: Option<usize>,
    shuffles: Option<u32>,
    seed: u64,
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
        let mut options = CompareOptions::default();
        if !trial.strategies.is_empty() {
            let first_line = input.as_ref().map_or(1, |input| input.first_line_in_comparison());
            let strategies = trial.strategies.iter().map(|own| own.build(caller, first_line));
            options.strategies = strategies.collect::<model::Result<_>>()?;
        }
        options.solve = settings.solve_options(caller)?;
        (options.sample, options.shuffles, options.seed) =
            (trial.sample, trial.shuffles, trial.seed);

        let files = paths.iter().map(|path| Corpus::open(path, &reading.options(&shape)?));
        let of_files = files.map(|corpus| jobs::compare(&mut corpus?, &options, None));
        let comparisons =
            input.iter().map(|input| arrays::compare(input, &options)).chain(of_files);
        let comparisons = comparisons.collect::<model::Result<Vec<_>>>()?;
        let report = Report::new(&comparisons, &options);
        let plots = PlotKind::ALL.iter().map(|&kind| (kind.name(), report.to_svg(kind)));
        let documents = [
            ("text", report.to_text()),
            ("csv", report.to_csv()),
            ("markdown", report.to_markdown()),
            ("latex", report.to_latex()),
            ("html", report.to_html()),
        ];
        Ok(plots.chain(documents).collect())
    })
}
