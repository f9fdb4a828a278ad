//! Solving rows of puzzles into columns of results, which threads fill in place.

use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use ninefold::{Corpus, Error, InputFormat, Layout, Outcome, Puzzle, Result, Solver, Symbols};
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::options::{Settings, Shape};
use crate::running::{exception, run};

/// The length of the longest status, `unsolvable`.
const STATUS_WIDTH: usize = 10;
const NUMBER_COLUMNS: usize = 7;

#[derive(FromPyObject)]
pub enum Rows<'py> {
    Values(PyReadonlyArray2<'py, u8>),
    Texts(Vec<String>),
}

/// Rows, with what they share settled from the first ones.
pub struct Input<'a> {
    /// The values of all rows end to end, unless there are texts.
    values: &'a [u8],
    texts: &'a [String],
    rows: usize,
    shape: &'a Shape,
    layout: Layout,
    symbols: Symbols,
}

pub fn in_row(row: usize, error: &Error) -> Error {
    Error::Invalid(format!("row {row}: {error}"))
}

impl Rows<'_> {
    pub fn input<'a>(&'a self, shape: &'a Shape) -> PyResult<Input<'a>> {
        let (values, texts, rows, settled) = match self {
            Self::Values(array) => {
                let layout = shape.layout(array.shape()[1].isqrt(), 0);
                let settled = layout.and_then(|layout| Ok((shape.symbols(&layout)?, layout)));
                (array.as_slice()?, &[][..], array.shape()[0], settled)
            }
            Self::Texts(texts) => (&[][..], &texts[..], texts.len(), detect(texts, shape)),
        };
        let (symbols, layout) = settled.map_err(exception)?;
        if shape.regions.len() > 1 && shape.regions.len() != rows {
            return Err(PyValueError::new_err(format!(
                "{} region maps for {rows} puzzles",
                shape.regions.len()
            )));
        }
        if !values.is_empty() && values.len() != rows * layout.cells() {
            return Err(PyValueError::new_err(format!(
                "rows of {} cells, expected {}",
                values.len() / rows,
                layout.cells()
            )));
        }
        Ok(Input { values, texts, rows, shape, layout, symbols })
    }
}

/// Reads the first texts as the lines of a file.
fn detect(texts: &[String], shape: &Shape) -> Result<(Symbols, Layout)> {
    let mut options = shape.read_options(0)?;
    options.format = Some(InputFormat::Lines);
    let head: String =
        texts.iter().take(64).map(|text| text.replace(['\n', '\r'], " ") + "\n").collect();
    match Corpus::from_reader("puzzles", Cursor::new(head + "?\n"), &options)? {
        corpus if corpus.layout().is_some() => {
            Ok((corpus.symbols().clone(), corpus.layout().expect("it was checked").clone()))
        }
        _ => Err(Error::Invalid("give region maps as `regions`, apart from the puzzles".into())),
    }
}

impl Input<'_> {
    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn puzzle(&self, row: usize) -> Result<Puzzle> {
        let own_layout = (self.shape.regions.len() > 1).then(|| self.shape.layout(0, row));
        let own_layout = own_layout.transpose().map_err(|error| in_row(row, &error))?;
        let (layout, cells) = (own_layout.as_ref().unwrap_or(&self.layout), self.layout.cells());
        match self.texts.get(row) {
            Some(text) => Puzzle::parse_as(text, layout, &self.symbols),
            None => Puzzle::new(
                layout,
                self.values.get(row * cells..(row + 1) * cells).unwrap_or_default(),
            ),
        }
        .map_err(|error| in_row(row, &error))
    }
}

/// Statuses and solutions as a code point for each character; the numbers; and the notes by row.
type Columns<'py> = (
    Bound<'py, PyArray2<u32>>,
    Bound<'py, PyArray2<u32>>,
    Bound<'py, PyArray2<i64>>,
    Vec<(usize, String)>,
);

#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    rows: Rows<'py>,
    settings: Settings,
    shape: Shape,
) -> PyResult<Columns<'py>> {
    let input = rows.input(&shape)?;
    let width = input.layout.cells()
        * if input.symbols.value_text(input.layout.values() as u8).len() > 1 { 3 } else { 1 };
    let has_digits = input.symbols == Symbols::standard(9);
    // NumPy asks for huge pages, which makes its large arrays much cheaper to touch than ours.
    let statuses = PyArray2::<u32>::zeros(py, [input.rows, STATUS_WIDTH], false);
    let solutions = PyArray2::<u32>::zeros(py, [input.rows, width], false);
    let numbers = PyArray2::<i64>::zeros(py, [input.rows, NUMBER_COLUMNS], false);
    let mut borrowed = (statuses.readwrite(), solutions.readwrite(), numbers.readwrite());
    let slices =
        (borrowed.0.as_slice_mut()?, borrowed.1.as_slice_mut()?, borrowed.2.as_slice_mut()?);

    let notes = run(py, settings.threads, |cancel| {
        let options = settings.solve_options(cancel)?;
        let length = options.batch_length(&input.layout, input.rows)?;
        let chunks = (
            slices.0.par_chunks_mut(length * STATUS_WIDTH),
            slices.1.par_chunks_mut(length * width),
            slices.2.par_chunks_mut(length * NUMBER_COLUMNS),
        );
        let first_fault = Mutex::new(usize::MAX);
        let init = || (Solver::new(&options).expect("the options were checked"), Vec::new());
        let notes = chunks.into_par_iter().enumerate().map_init(
            init,
            |(solver, puzzles), (chunk, (statuses, solutions, numbers))| {
                let (rows, lock) = (chunk * length..input.rows.min((chunk + 1) * length), || {
                    first_fault.lock().unwrap_or_else(PoisonError::into_inner)
                });
                // Chunks before a bad row still run, so that the first bad row is the one named.
                if chunk > *lock() {
                    return Ok(Vec::new());
                }
                puzzles.clear();
                for row in rows.clone() {
                    puzzles.push(input.puzzle(row).inspect_err(|_| {
                        let mut first = lock();
                        *first = chunk.min(*first)
                    })?);
                }
                let outcomes = solver.solve(puzzles)?;
                for (index, (puzzle, outcome)) in puzzles.iter().zip(outcomes).enumerate() {
                    widen(outcome.status.name().bytes(), &mut statuses[index * STATUS_WIDTH..]);
                    write_solution(
                        outcome,
                        &input.symbols,
                        has_digits,
                        &mut solutions[index * width..],
                    );
                    numbers[index * NUMBER_COLUMNS..][..NUMBER_COLUMNS]
                        .copy_from_slice(&numbers_of(puzzle, outcome));
                }
                Ok(rows
                    .zip(outcomes)
                    .filter_map(|(row, outcome)| Some((row, outcome.note.as_deref()?.to_owned())))
                    .collect())
            },
        );
        notes.collect::<Vec<Result<Vec<_>>>>().into_iter().collect::<Result<Vec<_>>>()
    })?;
    drop(borrowed);
    Ok((statuses, solutions, numbers, notes.concat()))
}

fn widen(text: impl Iterator<Item = u8>, characters: &mut [u32]) {
    characters.iter_mut().zip(text).for_each(|(character, byte)| *character = byte.into());
}

/// `has_digits` says that the symbols are 1 to 9, which spares making a string for each row.
fn write_solution(outcome: &Outcome, symbols: &Symbols, has_digits: bool, characters: &mut [u32]) {
    match &outcome.solution {
        Some(grid) if has_digits => {
            widen(grid.values().iter().map(|value| b'0' + value), characters)
        }
        Some(grid) => widen(symbols.grid_text(grid).bytes(), characters),
        None => {}
    }
}

/// In the order of `_NUMBER_COLUMNS` in the Python half.
fn numbers_of(puzzle: &Puzzle, outcome: &Outcome) -> [i64; NUMBER_COLUMNS] {
    let work = outcome.counters;
    [
        outcome.solutions,
        puzzle.clue_count() as u64,
        work.guesses,
        work.backtracks,
        work.fills,
        work.depth,
        outcome.nanos,
    ]
    .map(|number| number as i64)
}
