//! The jobs from arrays to arrays.

use jobs::arrays::{Input, SCORE_WIDTH, name_width};
use jobs::{Column, ColumnType, WriteOptions, arrays};
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{Array, Rows};
use crate::errors::exception;
use crate::options::{Measures, Settings, Shape};
use crate::running::run_small_here;

/// A NumPy array, or `None` for a column of texts.
type Finished<'py> = Option<Bound<'py, PyAny>>;
/// Each column by name, and the texts that are not empty, by column and row.
type Columns<'py> = (Vec<(&'static str, Finished<'py>)>, Vec<(usize, usize, String)>);

/// Refuses puzzles with pencilmarks if they are to be returned `as_values`.
fn check_fits_values(input: &Input<'_>, as_values: bool) -> PyResult<()> {
    if as_values && input.has_pencilmarks() {
        return Err(PyValueError::new_err(
            "pencilmarks do not fit an array of values; leave out grids=True",
        ));
    }
    Ok(())
}

/// The columns that `names` ask for. By default, the usual ones that do not just repeat the input.
fn columns_named(names: &[String]) -> PyResult<Vec<Column>> {
    let mut write = WriteOptions::default();
    write.columns.retain(|column| !matches!(column, Column::File | Column::Line | Column::Puzzle));
    write.select_columns(names).map_err(exception)?;
    Ok(write.columns)
}

/// An array for the values of `column`. Grids are arrays of values if `grids` is set, and else text.
fn array_for<'py>(py: Python<'py>, column: Column, input: &Input<'_>, grids: bool) -> Array<'py> {
    let rows = input.rows();
    match column.value_type() {
        ColumnType::Count if Column::USUAL.contains(&column) => Array::counts(py, rows),
        // An optional count may be empty, which only NaN can say.
        ColumnType::Count | ColumnType::Real => Array::reals(py, rows),
        ColumnType::Name => Array::characters(py, rows, name_width(column)),
        ColumnType::Grid if grids => Array::values(py, rows, input.cells()),
        ColumnType::Grid if column == Column::Puzzle => {
            Array::characters(py, rows, input.puzzle_width())
        }
        ColumnType::Grid => Array::characters(py, rows, input.grid_width()),
        ColumnType::Text => Array::Texts,
    }
}

/// Solves `rows`, and returns the columns that `names` ask for.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    rows: Rows<'py>,
    settings: Settings,
    shape: Shape,
    measures: Measures,
    names: Vec<String>,
    grids: bool,
) -> PyResult<Columns<'py>> {
    let texts = rows.texts();
    let input = rows.input(&texts, &shape)?;
    let columns = columns_named(&names)?;
    check_fits_values(&input, grids && columns.contains(&Column::Puzzle))?;
    let mut results: Vec<Array<'_>> =
        columns.iter().map(|&column| array_for(py, column, &input, grids)).collect();
    let mut targets = Vec::from_iter(results.iter_mut().map(Array::target));
    let notes = run_small_here(py, settings.threads, |caller, reach| {
        arrays::measure(
            &input,
            &columns,
            &mut targets,
            &settings.solve_options(caller)?,
            &measures.options(),
            reach,
        )
    })?;
    let names = columns.iter().map(|column| column.name());
    Ok((names.zip(results.into_iter().map(Array::finish)).collect(), notes))
}

/// The columns of [`arrays::check`].
#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    puzzles: Rows<'py>,
    predictions: Rows<'py>,
    settings: Settings,
    shape: Shape,
) -> PyResult<[Finished<'py>; 5]> {
    let puzzle_texts = puzzles.texts();
    let prediction_texts = predictions.texts();
    let puzzles = puzzles.input(&puzzle_texts, &shape)?;
    let predictions = predictions.beside(&prediction_texts, &puzzles)?;
    let count = puzzles.rows();
    let mut results = [
        Array::characters(py, count, SCORE_WIDTH),
        Array::counts(py, count),
        Array::characters(py, count, SCORE_WIDTH),
        Array::reals(py, count),
        Array::characters(py, count, name_width(Column::Status)),
    ];
    let mut targets = results.each_mut().map(Array::target);
    run_small_here(py, settings.threads, |caller, reach| {
        arrays::check(&puzzles, &predictions, &mut targets, &settings.solve_options(caller)?, reach)
    })?;
    Ok(results.map(Array::finish))
}

/// Makes random symmetries of puzzles.
///
/// `all` has the puzzles, and then any solutions. Each comes back as values if it came as such.
#[pyfunction]
pub fn shuffle<'py>(
    py: Python<'py>,
    all: Vec<Rows<'py>>,
    shape: Shape,
    copies: usize,
    seed: u64,
    grids: bool,
    threads: usize,
) -> PyResult<Vec<Finished<'py>>> {
    let texts = Vec::from_iter(all.iter().map(Rows::texts));
    let mut inputs = vec![all[0].input(&texts[0], &shape)?];
    for (rows, texts) in all.iter().zip(&texts).skip(1) {
        inputs.push(rows.beside(texts, &inputs[0])?);
    }
    check_fits_values(&inputs[0], grids)?;
    let count = inputs[0].rows().saturating_mul(copies);
    let mut results = Vec::from_iter(all.iter().zip(&inputs).map(|(rows, input)| {
        if grids || rows.has_values() {
            Array::values(py, count, input.cells())
        } else {
            Array::characters(py, count, input.puzzle_width())
        }
    }));
    let mut targets = Vec::from_iter(results.iter_mut().map(Array::target));
    run_small_here(py, threads, |caller, reach| {
        arrays::shuffle(&inputs, &mut targets, (copies, seed), &caller.cancel, reach)
    })?;
    Ok(results.into_iter().map(Array::finish).collect())
}

/// The canonical form of each puzzle.
#[pyfunction]
pub fn canon<'py>(
    py: Python<'py>,
    rows: Rows<'py>,
    shape: Shape,
    grids: bool,
    threads: usize,
) -> PyResult<Finished<'py>> {
    let texts = rows.texts();
    let input = rows.input(&texts, &shape)?;
    let mut forms = if grids {
        Array::values(py, input.rows(), input.cells())
    } else {
        Array::characters(py, input.rows(), input.grid_width())
    };
    let mut target = [forms.target()];
    run_small_here(py, threads, |caller, reach| {
        arrays::canon(&input, &mut target, &caller.cancel, reach)
    })?;
    Ok(forms.finish())
}

/// Whether each row is the first of its class, and of none that is `excluded`.
#[pyfunction]
pub fn dedupe<'py>(
    py: Python<'py>,
    rows: Rows<'py>,
    excluded: Option<Rows<'py>>,
    shape: Shape,
    threads: usize,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let texts = rows.texts();
    let others = excluded.as_ref().map(Rows::texts).unwrap_or_default();
    let input = rows.input(&texts, &shape)?;
    let excluded = excluded.as_ref().map(|rows| rows.input(&others, &shape)).transpose()?;
    let kept = run_small_here(py, threads, |caller, reach| {
        arrays::dedupe(&input, excluded.as_ref(), &caller.cancel, reach)
    })?;
    Ok(PyArray1::from_vec(py, kept))
}
