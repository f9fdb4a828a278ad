//! Making puzzles.

use jobs::{GenerateOptions, Generated};
use model::{Grade, Layout, Result};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::options::{Shape, parsed};
use crate::running::{Caller, run};

/// What to make.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Goals {
    seed: u64,
    clues: Option<usize>,
    allow_multiple: bool,
    grade: Option<String>,
    with_grades: bool,
    symmetry: Option<String>,
    pattern: Option<String>,
    hardness: Option<u64>,
    conditions: Vec<String>,
    budget: Option<u64>,
}

impl Goals {
    fn options(&self, layout: Layout, caller: &Caller) -> Result<GenerateOptions> {
        let usual = GenerateOptions::default();
        Ok(GenerateOptions {
            layout,
            seed: self.seed,
            clues: self.clues,
            allow_multiple: self.allow_multiple,
            grade: self.grade.as_deref().map(str::parse).transpose()?,
            with_grades: self.with_grades,
            symmetry: self.symmetry.as_deref().map(str::parse).transpose()?,
            pattern: self.pattern.as_deref().map(str::parse).transpose()?,
            hardness: self.hardness,
            conditions: parsed(&self.conditions)?,
            budget: self.budget.unwrap_or(usual.budget),
            cancel: caller.cancel.clone(),
            ..usual
        })
    }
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
    let mut all = Vec::new();
    let mut values = Vec::new();
    let cells = run(py, threads, |caller| {
        let read = shape.read_options()?;
        let options = goals.options(read.layout_for(Layout::classic().values())?, caller)?;
        let symbols = read.symbols_for(&options.layout)?;
        jobs::generate(count, &options, |made| {
            let Generated { puzzle, solution, grade, .. } = &made;
            let grade = grade.map_or("", Grade::name);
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
