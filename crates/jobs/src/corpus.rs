//! An input together with the solver that its reader needs.

use std::fmt;
use std::io::Read;
use std::ops::{Deref, DerefMut};
use std::path::Path;

use engine::{SolveOptions, Solver};
use formats::corpus::{Input, ReadOptions};
use model::{Puzzle, Result, Status};

/// An input whose format has been detected, ready to be read once from start to end.
///
/// It displays as what was detected.
#[derive(Debug)]
pub struct Corpus(Input);

impl Corpus {
    /// Opens a file, or standard input if `path` is `-`.
    ///
    /// # Errors
    /// If it cannot be read, holds no puzzle, is ambiguous, or does not fit the options.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        Input::open(path, options, is_quickly_unique).map(Self)
    }

    /// Reads from a stream. `name` stands for it in rows and messages.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_reader(
        name: &str,
        reader: impl Read + Send + 'static,
        options: &ReadOptions,
    ) -> Result<Self> {
        Input::from_reader(name, reader, options, is_quickly_unique).map(Self)
    }
}

/// How a reader tests its guesses about the rules, or about where a grid begins.
pub fn is_quickly_unique(puzzle: &Puzzle) -> bool {
    /// A test that takes more guesses than this proves nothing.
    const MOST_GUESSES: u64 = 300;
    let options = SolveOptions { max_guesses: Some(MOST_GUESSES), ..SolveOptions::default() };
    let Ok(solver) = Solver::new(&options) else { return false };
    let mut solver = solver.without_notes();
    let outcomes = solver.solve(std::slice::from_ref(puzzle));
    outcomes.is_ok_and(|outcomes| outcomes[0].status == Status::Unique)
}

impl Deref for Corpus {
    type Target = Input;

    fn deref(&self) -> &Input {
        &self.0
    }
}

impl DerefMut for Corpus {
    fn deref_mut(&mut self) -> &mut Input {
        &mut self.0
    }
}

impl fmt::Display for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
