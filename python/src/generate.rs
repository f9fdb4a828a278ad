//! Making puzzles.

use jobs::GenerateOptions;
use model::{Grade, Layout};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::options::{Shape, parsed};
use crate::running::run;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Goals {
    seed: u64,
    clues: Option<usize>,
    allow_multiple: bool,
    grade: Option<String>,
    with_grades: bool,
    symmetry: Option<String>,
    hardness: Option<u64>,
    conditions: Vec<String>,
    budget: Option<u64>,
}

/// A puzzle, its solution, its clues and its grade.
type Made = (String, String, usize, &'static str);

/// What was made; the values of each puzzle and its solution, end to end; and the number of cells.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    count: u64,
    goals: Goals,
    shape: Shape,
    threads: usize,
) -> PyResult<(Vec<Made>, Bound<'_, PyArray1<u8>>, usize)> {
    let (mut all, mut values) = (Vec::new(), Vec::new());
    let cells = run(py, threads, |caller| {
        let (read, mut options) = (shape.read_options()?, GenerateOptions::default());
        options.layout = read.layout_for(Layout::classic().values())?;
        options.seed = goals.seed;
        options.clues = goals.clues;
        options.allow_multiple = goals.allow_multiple;
        options.grade = goals.grade.map(|name| name.parse()).transpose()?;
        options.with_grades = goals.with_grades;
        options.symmetry = goals.symmetry.map(|name| name.parse()).transpose()?;
        options.hardness = goals.hardness;
        options.conditions = parsed(&goals.conditions)?;
        options.budget = goals.budget.unwrap_or(options.budget);
        options.cancel = caller.cancel.clone();
        let symbols = read.symbols_for(&options.layout)?;
        jobs::generate(count, &options, |made| {
            let (puzzle, solution) = (&made.puzzle, &made.solution);
            let grade = made.grade.map_or("", Grade::name);
            all.push((
                symbols.puzzle_text(puzzle),
                symbols.grid_text(solution),
                puzzle.clue_count(),
                grade,
            ));
            values.extend(puzzle.clues().values().iter().chain(solution.values()));
            Ok(())
        })?;
        Ok(options.layout.cells())
    })?;
    Ok((all, PyArray1::from_vec(py, values), cells))
}
