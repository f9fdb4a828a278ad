//! The compiled half of the Python package. The Python half checks types and makes the arrays.

mod columns;
mod options;
mod running;

use std::collections::HashMap;
use std::fs::File;
use std::path::PathBuf;

use ninefold::{Corpus, Error, GenerateOptions, Status, WriteOptions};
use pyo3::prelude::*;
use rayon::prelude::*;

use self::options::{Settings, Shape};
use self::running::run;

/// Solves a file into another, and counts its records by status.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "it mirrors the flags of `ninefold solve`")]
fn solve_file(
    py: Python<'_>,
    path: PathBuf,
    output: PathBuf,
    settings: Settings,
    shape: Shape,
    columns: Vec<String>,
    keep: Vec<String>,
    input_format: Option<String>,
    puzzle_column: Option<String>,
    shard: Option<(u64, u64)>,
) -> PyResult<HashMap<&'static str, u64>> {
    run(py, settings.threads, |cancel| {
        let (mut read, mut write) = (shape.read_options(0)?, WriteOptions::default());
        read.format = input_format.map(|name| name.parse()).transpose()?;
        read.shard =
            shard.map(|(number, count)| ninefold::Shard::new(number, count)).transpose()?;
        (read.keep, read.puzzle_column) = (keep, puzzle_column);
        write.select_columns(&columns)?;
        let (mut corpus, options) = (Corpus::open(path, &read)?, settings.solve_options(cancel)?);
        let summary = ninefold::solve_corpus(
            &mut corpus,
            &options,
            &write,
            File::create(output).map_err(Error::Write)?,
        )?;
        Ok(Status::ALL.iter().map(|&status| (status.name(), summary.count(status))).collect())
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Goals {
    seed: u64,
    clues: Option<usize>,
    allow_multiple: bool,
    grade: Option<String>,
    with_grades: bool,
    symmetry: Option<String>,
    hardness: Option<u64>,
    budget: Option<u64>,
}

/// A puzzle, its solution, its clues and its grade.
type Made = (String, String, usize, &'static str);

#[pyfunction]
fn generate(
    py: Python<'_>,
    count: u64,
    goals: Goals,
    shape: Shape,
    threads: usize,
) -> PyResult<Vec<Made>> {
    run(py, threads, |cancel| {
        let mut options = GenerateOptions::default();
        options.layout = shape.layout(9, 0)?;
        options.seed = goals.seed;
        options.clues = goals.clues;
        options.allow_multiple = goals.allow_multiple;
        options.grade = goals.grade.map(|name| name.parse()).transpose()?;
        options.with_grades = goals.with_grades;
        options.symmetry = goals.symmetry.map(|name| name.parse()).transpose()?;
        options.hardness = goals.hardness;
        options.budget = goals.budget.unwrap_or(options.budget);
        options.cancel = cancel.clone();
        let (symbols, mut all) = (shape.symbols(&options.layout)?, Vec::new());
        ninefold::generate(count, &options, |made| {
            let (puzzle, solution) =
                (symbols.puzzle_text(&made.puzzle), symbols.grid_text(&made.solution));
            all.push((
                puzzle,
                solution,
                made.puzzle.clue_count(),
                made.grade.map_or("", ninefold::Grade::name),
            ));
            Ok(())
        })?;
        Ok(all)
    })
}

#[pyfunction]
fn canon(py: Python<'_>, rows: columns::Rows<'_>, threads: usize) -> PyResult<Vec<String>> {
    let shape = Shape::default();
    let input = rows.input(&shape)?;
    run(py, threads, |cancel| {
        let form = |row: usize| {
            cancel.check()?;
            let form = ninefold::canon(&input.puzzle(row)?)
                .map_err(|error| columns::in_row(row, &error))?;
            Ok(form.to_string())
        };
        // Collected in order first, so that the error is that of the first bad row.
        (0..input.len()).into_par_iter().map(form).collect::<Vec<_>>().into_iter().collect()
    })
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(columns::solve, module)?)?;
    module.add_function(wrap_pyfunction!(solve_file, module)?)?;
    module.add_function(wrap_pyfunction!(generate, module)?)?;
    module.add_function(wrap_pyfunction!(canon, module)?)
}
