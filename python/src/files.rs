//! The jobs that read a file.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use formats::files::{Output, Outputs};
use formats::input::{ReadOptions, Shard};
use formats::sink::OutputFormat;
use jobs::{Corpus, Summary, WriteOptions};
use model::{Error, Result, Status};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{exception, warning_text};
use crate::options::{Measures, Settings, Shape, parsed};
use crate::running::run;

/// How to read a file.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    keep: Vec<String>,
    ignore_columns: Vec<String>,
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
        options.ignore_columns.clone_from(&self.ignore_columns);
        options.format = self.input_format.as_deref().map(str::parse).transpose()?;
        options.puzzle_column.clone_from(&self.puzzle_column);
        options.encoding.clone_from(&self.encoding);
        options.allow_empty = self.allow_empty;
        options.strict = self.strict;
        options.shard = self.shard.map(|(number, count)| Shard::new(number, count)).transpose()?;
        Ok(options)
    }
}

/// Which rows and columns to write, and how.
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
    /// The format that was asked for, or else the one that the name of `output` implies.
    fn format(&self, output: &Path) -> Result<OutputFormat> {
        let named = OutputFormat::named(output)?;
        match &self.format {
            Some(name) => name.parse(),
            None => Ok(named.unwrap_or(OutputFormat::Csv)),
        }
    }

    /// The format for steps, which may also be written as `text` for reading.
    fn format_of_steps(&self, output: &Path) -> Result<OutputFormat> {
        match self.format.as_deref() {
            Some("text") => OutputFormat::named(output).map(|_| OutputFormat::Lines),
            _ => self.format(output),
        }
    }

    fn options(&self, output: &Path) -> Result<WriteOptions> {
        let mut options = WriteOptions { format: self.format(output)?, ..WriteOptions::default() };
        options.select_columns(&self.columns)?;
        if !options.format.has_columns() && !self.columns.is_empty() {
            return Err(Error::invalid(format!("the format {} has no columns", options.format)));
        }
        options.append = self.append;
        options.conditions = parsed(&self.conditions)?;
        options.measures = self.measures.options();
        Ok(options)
    }
}

/// Opens `output`, unless it is one of the `inputs`.
fn open<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<Output<'static>> {
    // To the library, a bare dash is standard output.
    let output = if output == Path::new("-") { Path::new("./-") } else { output };
    Outputs::sparing(inputs).open(Some(output))
}

fn check_decided(undecided: u64) -> Result<()> {
    if undecided > 0 {
        return Err(Error::invalid(format!(
            "a budget ran out before `where` could be decided for {undecided} of the records; \
             raise `rating_budget` or `max_guesses`"
        )));
    }
    Ok(())
}

/// Describes the first invalid record of `summary`, if there is one, and counts them all.
pub fn invalid_records(summary: &Summary, what: &str) -> Option<String> {
    let first = summary.first_invalid.first()?;
    Some(format!("{first} ({what}: {})", summary.count(Status::Invalid)))
}

/// The warnings of `corpus`, in Python's terms.
fn warnings_of(corpus: &Corpus) -> Vec<String> {
    corpus.as_ref().warnings().iter().map(warning_text).collect()
}

/// The number of rows of each status, the warnings, and a description of any invalid records.
type Solved = (HashMap<&'static str, u64>, Vec<String>, Option<String>);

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
) -> PyResult<Solved> {
    let (summary, warnings) = run(py, settings.threads, |caller| {
        let read = reading.options(&shape)?;
        let write = writing.options(&output)?;
        let out = open(&output, [&path].into_iter().chain(&shape.layout))?;
        let mut job = jobs::Solve::new(out, &settings.solve_options(caller)?, &write);
        let mut corpus = Corpus::open(&path, &read)?;
        let summary = job.run(&mut corpus)?;
        check_decided(summary.undecided)?;
        job.finish()?;
        Ok((summary, warnings_of(&corpus)))
    })?;
    let counts = Status::ALL.iter().map(|&status| (status.name(), summary.count(status)));
    Ok((counts.collect(), warnings, invalid_records(&summary, "invalid records")))
}

/// A file, or the text of one.
#[derive(FromPyObject)]
pub enum Source {
    Text(Vec<u8>),
    File(PathBuf),
}

impl Source {
    fn path(&self) -> Option<&PathBuf> {
        match self {
            Self::File(path) => Some(path),
            Self::Text(_) => None,
        }
    }

    fn open(self, mut options: ReadOptions) -> Result<Corpus> {
        match self {
            Self::File(path) => Corpus::open(path, &options),
            Self::Text(text) => {
                options.allow_empty = text.is_empty();
                Corpus::from_reader("puzzles", Cursor::new(text), &options)
            }
        }
    }
}

/// Which steps to write.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Paths {
    hint: bool,
    /// Whether a puzzle with no whole path is left out, rather than being an error.
    skips_faults: bool,
}

/// Writes the steps of puzzles. `ends` has their source and the output file. With no such file, the
/// steps are returned as JSON.
#[pyfunction]
pub fn steps(
    py: Python<'_>,
    ends: (Source, Option<PathBuf>),
    settings: Settings,
    shape: Shape,
    reading: Reading,
    writing: Writing,
    paths: Paths,
) -> PyResult<Py<PyBytes>> {
    let (source, output) = ends;
    let input_path = source.path().cloned();
    let mut json = Vec::new();
    run(py, settings.threads, |caller| {
        let mut corpus = source.open(reading.options(&shape)?)?;
        let (out, format) = match &output {
            Some(output) => (open(output, &input_path)?, writing.format_of_steps(output)?),
            None => (Output::to_writer(&mut json), OutputFormat::Json),
        };
        let mut job = jobs::Steps::new(out, &settings.solve_options(caller)?);
        job.format = format;
        job.hint = paths.hint;
        job.measures = writing.measures.options();
        job.conditions = parsed(&writing.conditions)?;
        job.columns = writing.columns;
        job.run(&mut corpus)?;
        check_decided(job.tally().undecided)?;
        if !paths.skips_faults
            && let Some(cause) = invalid_records(&job.tally().unreadable, "with no whole path")
        {
            return Err(Error::invalid(format!("{cause}; errors=\"skip\" leaves them out")));
        }
        job.finish().map(drop)
    })?;
    Ok(PyBytes::new(py, &json).unbind())
}

/// Whether a file can be read in shards.
#[pyfunction]
pub fn is_splittable(
    py: Python<'_>,
    path: PathBuf,
    shape: Shape,
    reading: Reading,
) -> PyResult<bool> {
    let corpus = py.detach(|| Corpus::open(path, &reading.options(&shape)?)).map_err(exception)?;
    Ok(corpus.as_ref().is_splittable())
}

/// Writes a file that appears whole or not at all.
#[pyfunction]
pub fn write_text(path: PathBuf, text: &str) -> PyResult<()> {
    Outputs::default().open(Some(&path)).and_then(|out| out.finish_with(text)).map_err(exception)
}
