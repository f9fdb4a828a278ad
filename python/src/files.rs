//! The jobs that read a file.

use std::collections::HashMap;
use std::ffi::CString;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use formats::files::{Output, Outputs};
use formats::input::{ReadOptions, Shard};
use formats::sink::OutputFormat;
use jobs::{Corpus, WriteOptions};
use model::{Error, Result, Status};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::options::{Measures, Settings, Shape, parsed};
use crate::running::{exception, run, with_arguments};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    keep: Vec<String>,
    input_format: Option<String>,
    puzzle_column: Option<String>,
    encoding: Option<String>,
    allow_empty: bool,
    strict: bool,
    shard: Option<(u64, u64)>,
}

impl Reading {
    pub fn options(&self, shape: &Shape) -> Result<ReadOptions> {
        let mut options = shape.read_options()?;
        options.keep.clone_from(&self.keep);
        options.format = self.input_format.as_deref().map(str::parse).transpose()?;
        options.puzzle_column.clone_from(&self.puzzle_column);
        options.encoding.clone_from(&self.encoding);
        (options.allow_empty, options.strict) = (self.allow_empty, self.strict);
        options.shard = self.shard.map(|(number, count)| Shard::new(number, count)).transpose()?;
        Ok(options)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Writing {
    format: Option<String>,
    columns: Vec<String>,
    append: bool,
    conditions: Vec<String>,
    measures: Measures,
}

impl Writing {
    fn format(&self, output: &Path) -> Result<OutputFormat> {
        let named = || Ok(OutputFormat::named(output)?.unwrap_or(OutputFormat::Csv));
        self.format.as_deref().map_or_else(named, str::parse)
    }

    fn options(&self, output: &Path) -> Result<WriteOptions> {
        let mut options = WriteOptions::default();
        options.format = self.format(output)?;
        options.select_columns(&self.columns)?;
        if !options.format.has_columns() && !self.columns.is_empty() {
            return Err(Error::Invalid(format!("the format {} has no columns", options.format)));
        }
        options.append = self.append;
        options.conditions = parsed(&self.conditions)?;
        options.measures = self.measures.options();
        Ok(options)
    }
}

fn open<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<Output<'static>> {
    // To the library, a bare dash is standard output.
    Outputs::sparing(inputs).open(Some(if output == Path::new("-") {
        Path::new("./-")
    } else {
        output
    }))
}

fn warn(py: Python<'_>, warnings: Vec<String>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|warning| {
        let text = CString::new(with_arguments(warning).replace('\0', ""))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 2)
    })
}

fn warning_of_undecided(count: u64) -> Option<String> {
    (count > 0).then(|| format!("a budget ran out before `where` could be decided, so {count} of the records were left out"))
}

/// Solves a file into another, and counts its rows by status.
#[pyfunction]
pub fn solve_file(
    py: Python<'_>,
    path: PathBuf,
    output: PathBuf,
    settings: Settings,
    shape: Shape,
    reading: Reading,
    writing: Writing,
) -> PyResult<HashMap<&'static str, u64>> {
    let (summary, warnings) = run(py, settings.threads, |caller| {
        let (read, write) = (reading.options(&shape)?, writing.options(&output)?);
        let out = open(&output, [&path].into_iter().chain(&shape.layout))?;
        let mut job = jobs::Solve::new(out, &settings.solve_options(caller)?, &write);
        let mut corpus = Corpus::open(&path, &read)?;
        let summary = job.run(&mut corpus)?;
        job.finish().map(|()| (summary, corpus.warnings()))
    })?;
    warn(py, warnings.into_iter().chain(warning_of_undecided(summary.undecided)).collect())?;
    Ok(Status::ALL.iter().map(|&status| (status.name(), summary.count(status))).collect())
}

/// A file, or the text of one.
#[derive(FromPyObject)]
pub enum Source {
    Text(Vec<u8>),
    File(PathBuf),
}

/// Writes the steps of puzzles to `output`, or else returns them as JSON.
#[pyfunction]
pub fn steps(
    py: Python<'_>,
    ends: (Source, Option<PathBuf>),
    settings: Settings,
    shape: Shape,
    reading: Reading,
    writing: Writing,
    hint: bool,
) -> PyResult<Py<PyBytes>> {
    let ((source, output), mut json) = (ends, Vec::new());
    let warnings = run(py, settings.threads, |caller| {
        let mut read = reading.options(&shape)?;
        let (mut corpus, path) = match source {
            Source::File(path) => (Corpus::open(&path, &read)?, Some(path)),
            Source::Text(text) => {
                read.allow_empty = text.is_empty();
                (Corpus::from_reader("puzzles", Cursor::new(text), &read)?, None)
            }
        };
        let (out, format) = match &output {
            Some(output) if writing.format.as_deref() == Some("text") => {
                (open(output, &path)?, OutputFormat::Lines)
            }
            Some(output) => (open(output, &path)?, writing.format(output)?),
            None => (Output::to_writer(&mut json), OutputFormat::Json),
        };
        let mut job = jobs::Steps::new(out, &settings.solve_options(caller)?);
        (job.format, job.hint, job.measures) = (format, hint, writing.measures.options());
        (job.conditions, job.columns) = (parsed(&writing.conditions)?, writing.columns);
        job.run(&mut corpus)?;
        let (tally, mut warnings) = (job.finish()?, corpus.warnings());
        let (pathless, first) =
            (tally.unreadable.count(Status::Invalid), tally.unreadable.first_invalid.first());
        warnings
            .extend(first.map(|first| {
                format!("{first} (with no whole path: {pathless} of {})", tally.read)
            }));
        warnings.extend(warning_of_undecided(tally.undecided));
        Ok(warnings)
    })?;
    warn(py, warnings).map(|()| PyBytes::new(py, &json).unbind())
}

#[pyfunction]
pub fn is_splittable(
    py: Python<'_>,
    path: PathBuf,
    shape: Shape,
    reading: Reading,
) -> PyResult<bool> {
    py.detach(|| Ok(Corpus::open(path, &reading.options(&shape)?)?.as_ref().is_splittable()))
        .map_err(exception)
}

/// Writes a file that appears whole or not at all.
#[pyfunction]
pub fn write_text(path: PathBuf, text: &str) -> PyResult<()> {
    Outputs::default().open(Some(&path)).and_then(|out| out.finish_with(text)).map_err(exception)
}
