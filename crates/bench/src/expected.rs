//! Checking what another solver printed, whatever its format.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use jobs::Corpus;
use model::{Puzzle, Status};

use crate::puzzles;
use crate::task::Options;

/// What every right solver must print.
pub struct Expected {
    /// The solution of each puzzle that has just one, as symbols with nothing between them.
    unique: HashSet<Vec<u8>>,
    /// The first classic puzzle with several solutions. It is checked if no puzzle is unique.
    multiple: Option<Puzzle>,
}

impl Expected {
    /// Solves the file at `path` to find out.
    pub fn of(path: &Path, options: &Options) -> Result<Self> {
        let mut corpus = Corpus::open(path, &options.read)?;
        let mut solve = options.solve.clone();
        solve.limit = 2;
        let mut expected = Self { unique: HashSet::new(), multiple: None };
        while let Some(batch) = corpus.next_batch()? {
            let puzzles = puzzles::of_batch(&batch)?;
            let outcomes = engine::solve_batch(&puzzles, &solve)?;
            for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
                let Some(solution) = &outcome.solution else { continue };
                if outcome.status == Status::Unique {
                    let text = batch.symbols().grid_text(solution);
                    expected.unique.insert(text.replace(' ', "").into_bytes());
                } else if expected.multiple.is_none() && puzzle.layout().is_classic() {
                    expected.multiple = Some(puzzle.clone());
                }
            }
        }
        Ok(expected)
    }

    /// What is wrong with a solver's `output`, if anything.
    pub fn fault(&self, output: &[u8]) -> Option<String> {
        if self.unique.is_empty()
            && let Some(puzzle) = &self.multiple
            && !has_solution_of(puzzle, output)
        {
            return Some(format!("its output lacks a solution of {puzzle}"));
        }
        match self.count_lacking(output) {
            0 => None,
            lacking => {
                Some(format!("its output lacks {lacking} of {} solutions", self.unique.len()))
            }
        }
    }

    /// How many unique solutions are not in `output`, either as a word or spread over a drawn grid.
    fn count_lacking(&self, output: &[u8]) -> usize {
        let mut lacking: HashSet<&[u8]> = self.unique.iter().map(Vec::as_slice).collect();
        for word in output.split(|byte| !byte.is_ascii_alphanumeric()) {
            lacking.remove(word);
        }
        let symbols = symbols_in(output);
        let lengths: HashSet<usize> = lacking.iter().map(|solution| solution.len()).collect();
        for length in lengths {
            for window in symbols.windows(length) {
                lacking.remove(window);
            }
        }
        lacking.len()
    }
}

/// Whether any run of digits in `output` solves a classic puzzle.
fn has_solution_of(puzzle: &Puzzle, output: &[u8]) -> bool {
    symbols_in(output).windows(puzzle.layout().cells()).any(|digits| {
        let values: Vec<u8> = digits.iter().map(|digit| digit.wrapping_sub(b'0')).collect();
        Puzzle::new(puzzle.layout(), &values).is_ok_and(|full| puzzle.is_solved_by(full.clues()))
    })
}

/// The letters and digits, without the spaces and lines that a drawn grid has.
fn symbols_in(output: &[u8]) -> Vec<u8> {
    output.iter().copied().filter(u8::is_ascii_alphanumeric).collect()
}
