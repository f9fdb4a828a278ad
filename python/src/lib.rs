//! The compiled half of the Python package. The Python half checks types and shapes the arrays.
//!
//! `jobs`, `files`, `compare`, `generate` and `hunt` have the functions that Python calls. Each turns its
//! arguments into the library's types, by way of `options`, `arrays` and `heuristics`, and then does
//! its work inside `running::run`.

mod arrays;
mod compare;
mod errors;
mod files;
mod generate;
mod heuristics;
mod hunt;
mod jobs;
mod options;
mod running;

use std::ffi::OsString;
use std::path::PathBuf;

use ::jobs::{Column, ColumnType};
use pyo3::prelude::*;

/// Runs the `ninefold` command, and returns its exit code.
#[pyfunction]
fn main(program: PathBuf, code: PathBuf, arguments: Vec<OsString>) -> u8 {
    cli::main(&cli::Invocation { program, code, arguments })
}

/// The name of each column that holds numbers, and whether every row has a whole one.
fn number_columns() -> Vec<(&'static str, bool)> {
    let mut columns = Vec::new();
    for column in Column::ALL {
        if matches!(column.value_type(), ColumnType::Count | ColumnType::Real) {
            columns.push((column.name(), Column::USUAL.contains(column)));
        }
    }
    columns
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("NUMBER_COLUMNS", number_columns())?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(heuristics::spelling, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::solve, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::check, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::shuffle, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::canon, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::dedupe, module)?)?;
    module.add_function(wrap_pyfunction!(generate::generate, module)?)?;
    module.add_function(wrap_pyfunction!(hunt::hunt, module)?)?;
    module.add_function(wrap_pyfunction!(compare::compare, module)?)?;
    module.add_function(wrap_pyfunction!(files::solve_file, module)?)?;
    module.add_function(wrap_pyfunction!(files::steps, module)?)?;
    module.add_function(wrap_pyfunction!(files::is_splittable, module)?)?;
    module.add_function(wrap_pyfunction!(files::write_text, module)?)
}
