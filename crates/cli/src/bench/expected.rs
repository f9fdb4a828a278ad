//! Checking what another solver printed, whatever its format.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use engine::SolveOptions;
use formats::input::ReadOptions;
use jobs::Corpus;
use model::{Puzzle, Status};

/// What every right solver must print.
pub struct Expected {
    unique: HashSet<Vec<u8>>,
    /// The first classic puzzle with several solutions. Where none is unique, it stands for them all.
    multiple: Option<Puzzle>,
}

impl Expected {
    pub fn of(path: &Path, solve: &SolveOptions, read: &ReadOptions) -> Result<Self> {
        let (mut corpus, mut solve) = (Corpus::open(path, read)?, solve.clone());
        let mut expected = Self { unique: HashSet::new(), multiple: None };
        solve.limit = 2;
        while let Some(batch) = corpus.next_batch()? {
            let puzzles = super::job::all_puzzles(&batch)?;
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

    /// What is wrong with `output`. A solution may stand as a word, or be spread over a drawn grid.
    pub fn fault(&self, output: &[u8]) -> Option<String> {
        let symbols: Vec<u8> = output.iter().copied().filter(u8::is_ascii_alphanumeric).collect();
        if let Some(puzzle) = self.multiple.as_ref().filter(|_| self.unique.is_empty()) {
            let solves = |digits: &[u8]| {
                let values: Vec<u8> = digits.iter().map(|digit| digit.wrapping_sub(b'0')).collect();
                Puzzle::new(puzzle.layout(), &values)
                    .is_ok_and(|full| puzzle.is_solved_by(full.clues()))
            };
            let lacks_it = !symbols.windows(puzzle.layout().cells()).any(solves);
            return lacks_it.then(|| format!("its output lacks a solution of {puzzle}"));
        }
        let mut lacking: HashSet<&[u8]> = self.unique.iter().map(Vec::as_slice).collect();
        for word in output.split(|byte| !byte.is_ascii_alphanumeric()) {
            lacking.remove(word);
        }
        let lengths: HashSet<usize> = lacking.iter().map(|solution| solution.len()).collect();
        for length in lengths {
            symbols.windows(length).for_each(|window| _ = lacking.remove(window));
        }
        let (lacking, all) = (lacking.len(), self.unique.len());
        (lacking > 0).then(|| format!("its output lacks {lacking} of {all} solutions"))
    }
}
