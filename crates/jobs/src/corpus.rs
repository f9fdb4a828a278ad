//! An input together with the solver that its reader needs.

use std::fmt;
use std::io::Read;
use std::path::Path;

use engine::{SolveOptions, Solver};
use formats::input::{Input, ReadOptions, Witnesses};
use formats::records::Batch;
use model::{Error, Layout, Message, Puzzle, Result, Status, Symbols};

use crate::rules::check_fields;

/// An input whose format has been detected, ready to be read once from start to end.
///
/// It displays as what was detected.
#[derive(Debug)]
pub struct Corpus {
    pub(crate) input: Input,
}

impl Corpus {
    /// Opens a file, or standard input if `path` is `-`.
    ///
    /// # Errors
    /// If it cannot be read, holds no puzzle, is ambiguous, or does not fit the options.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        Input::open(path, options, is_quickly_unique).map(|input| Self { input })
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
        Input::from_reader(name, reader, options, is_quickly_unique).map(|input| Self { input })
    }

    /// Its path as given, or `-` for standard input.
    pub fn name(&self) -> &str {
        self.input.name()
    }

    /// The layout of its puzzles, unless each has regions of its own.
    pub fn layout(&self) -> Option<&Layout> {
        self.input.layout()
    }

    /// How it writes values.
    pub fn symbols(&self) -> &Symbols {
        self.input.symbols()
    }

    /// Reads the next records on the calling thread. The jobs use every core.
    ///
    /// # Errors
    /// If the input cannot be read, is cut short or passes a limit, or if a record states a rule that
    /// its puzzle's layout lacks.
    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        let Some(batch) = self.input.next_batch()? else { return Ok(None) };
        check_fields(&batch)?;
        Ok(Some(batch))
    }

    /// Hints from the jobs so far, such as a variant that would make its puzzles unique.
    pub fn warnings(&self) -> Vec<String> {
        self.input.warnings().iter().map(Message::to_string).collect()
    }

    /// Warns if another box or a further rule would make its first puzzles unique.
    pub(crate) fn suggest_shape(&mut self) {
        if let Some(hint) = self.input.witnesses().and_then(Witnesses::hint) {
            self.input.warn(hint);
        }
    }

    /// Fails if its puzzles are plainly of another box or variant, and so have other symmetries.
    pub(crate) fn check_shape(&self) -> Result<()> {
        let Some(witnesses) = self.input.witnesses() else { return Ok(()) };
        witnesses.check_shape().map_err(|cause| Error::in_file(self.name(), cause))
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

impl AsRef<Input> for Corpus {
    fn as_ref(&self) -> &Input {
        &self.input
    }
}

impl AsMut<Input> for Corpus {
    fn as_mut(&mut self) -> &mut Input {
        &mut self.input
    }
}

impl fmt::Display for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input.fmt(f)
    }
}
