//! The job from a file to a file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ninefold::{
    Corpus, Error, OutputFormat, Outputs, ReadOptions, Result, Shard, Status, WriteOptions, jobs,
};
use pyo3::prelude::*;

use crate::options::{Measures, Settings, Shape, parsed};
use crate::running::{exception, run};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    keep: Vec<String>,
    input_format: Option<String>,
    puzzle_column: Option<String>,
    encoding: Option<String>,
    allow_empty: bool,
    shard: Option<(u64, u64)>,
}

impl Reading {
    pub fn options(&self, shape: &Shape) -> Result<ReadOptions> {
        let mut options = shape.read_options()?;
        options.keep.clone_from(&self.keep);
        options.format = self.input_format.as_deref().map(str::parse).transpose()?;
        options.puzzle_column.clone_from(&self.puzzle_column);
        options.encoding.clone_from(&self.encoding);
        options.allow_empty = self.allow_empty;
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
    fn options(&self, output: &Path) -> Result<WriteOptions> {
        let mut options = WriteOptions::default();
        options.format =
            self.format.as_deref().map_or(Ok(OutputFormat::for_name(output)), str::parse)?;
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
    run(py, settings.threads, |caller| {
        let (read, write) = (reading.options(&shape)?, writing.options(&output)?);
        // To the library, a bare dash is standard output.
        let output = if output == Path::new("-") { Path::new("./-") } else { &output };
        let out = Outputs::sparing([&path].into_iter().chain(&shape.layout)).open(Some(output))?;
        let mut job = jobs::Solve::new(out, &settings.solve_options(caller)?, &write);
        let summary = job.run(&mut Corpus::open(&path, &read)?)?;
        job.finish()?;
        Ok(Status::ALL.iter().map(|&status| (status.name(), summary.count(status))).collect())
    })
}

#[pyfunction]
pub fn is_splittable(
    py: Python<'_>,
    path: PathBuf,
    shape: Shape,
    reading: Reading,
) -> PyResult<bool> {
    py.detach(|| Ok(Corpus::open(path, &reading.options(&shape)?)?.is_splittable()))
        .map_err(exception)
}

/// Writes a file that appears whole or not at all.
#[pyfunction]
pub fn write_text(path: PathBuf, text: &str) -> PyResult<()> {
    Outputs::default().open(Some(&path)).and_then(|out| out.finish_with(text)).map_err(exception)
}
