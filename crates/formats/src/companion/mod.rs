//! A second file that says something of each puzzle: another solver's answers, or its counts.
//!
//! This is the one reader of answers, for `check`, `bench` and `compare`. It streams for as long as
//! the file follows the order of the puzzles.
//!
//! | file | job |
//! |---|---|
//! | `accompanied` | a source whose batches get their answers as they are read |
//! | `in_order`, `by_puzzle` | find each puzzle's answer, in the two ways |
//! | `file` | opens the file, and chooses one of the next two to read it |
//! | `printed`, `table` | read whatever a solver prints, and tables with named columns |
//! | `entry` | what those give for each answer |

mod accompanied;
mod by_puzzle;
mod entry;
mod file;
mod in_order;
mod printed;
mod table;

use std::fmt;
use std::path::Path;

pub use accompanied::Accompanied;
pub use entry::Answer;
pub use file::Content;
use model::{Error, Puzzle, Result};

use self::by_puzzle::ByPuzzle;
use self::entry::Leftovers;
use self::file::CompanionFile;
use self::in_order::{InOrder, Match};
use crate::input::{Input, IsUnique, ReadOptions};
use crate::records::Record;

/// A companion file, and how far it has been matched to the puzzles.
pub struct Companion {
    file: CompanionFile,
    /// `None` until an input has given the size of the grids.
    matching: Option<Matching>,
}

enum Matching {
    InOrder(Box<InOrder>),
    ByPuzzle(ByPuzzle),
}

/// The puzzles that needed an answer, and got none.
#[derive(Clone, Debug, Default)]
pub struct Unanswered {
    count: u64,
    /// The file and line of the first.
    first: Option<String>,
}

impl Companion {
    /// `options` give the puzzles' shape, and may name the file's column of solutions.
    pub fn open(
        path: &Path,
        content: Content,
        options: &ReadOptions,
        is_unique: IsUnique,
    ) -> Result<Self> {
        Ok(Self { file: CompanionFile::open(path, content, options, is_unique)?, matching: None })
    }

    /// Call it before the records of each input are matched.
    pub fn begin(&mut self, puzzles: &Input) -> Result<()> {
        if puzzles.is_blank() {
            return Ok(());
        }
        if self.matching.is_none() {
            self.file.decoder = Some(puzzles.decoder().clone());
            self.matching = Some(Matching::InOrder(Box::new(InOrder::new(self.file.read()?))));
        }
        if !self.file.suits(puzzles) {
            let cause =
                format!("one file cannot answer puzzles of two sizes, as in {}", puzzles.name());
            return Err(Error::in_file(&self.file.name, cause));
        }
        Ok(())
    }

    /// The answer to the first of `puzzles`, which are the input's next. That one is on `line`, and
    /// an unreadable one is `None`.
    fn take(&mut self, line: u64, puzzles: &[Option<&Puzzle>]) -> Result<Option<Answer>> {
        match &mut self.matching {
            None => Ok(None),
            Some(Matching::ByPuzzle(table)) => Ok(table.take(line, puzzles[0])),
            Some(Matching::InOrder(in_order)) => match in_order.take(line, puzzles)? {
                Match::Found(answer) => Ok(Some(answer)),
                Match::Lacking => Ok(None),
                Match::OutOfOrder => {
                    let table = ByPuzzle::new(self.file.read()?, in_order.passed)?;
                    self.matching = Some(Matching::ByPuzzle(table));
                    self.take(line, puzzles)
                }
            },
        }
    }

    /// The line of the first puzzle whose answer stood beside it, but above that of an earlier one.
    pub fn first_reordered(&self) -> Option<u64> {
        match &self.matching {
            Some(Matching::ByPuzzle(table)) => table.first_reordered,
            _ => None,
        }
    }

    /// The line of the first puzzle whose answer came only after a stray grid, and that grid.
    pub fn first_stray(&self) -> Option<&(u64, Answer)> {
        match &self.matching {
            Some(Matching::InOrder(in_order)) => in_order.first_stray.as_ref(),
            _ => None,
        }
    }

    /// Calls `each` on every answer in the file, whichever puzzle it is for.
    pub fn for_each_answer(&self, mut each: impl FnMut(Answer)) -> Result<()> {
        let mut entries = self.file.read()?;
        while let Some(entry) = entries.next()? {
            each(entry.answer);
        }
        Ok(())
    }

    /// A message if the file has too few answers or too many. Call it after the last record.
    pub fn mismatch(&mut self, unanswered: &Unanswered) -> Result<Option<String>> {
        let (way, leftovers) = match &mut self.matching {
            None => ("order", Leftovers::default()),
            Some(Matching::InOrder(in_order)) => ("order", in_order.leftovers()?),
            Some(Matching::ByPuzzle(table)) => ("puzzle", table.leftovers()),
        };
        let mut faults = Vec::new();
        if let Some(first) = &unanswered.first {
            faults
                .push(format!("nothing for {} of the puzzles, from {first} on", unanswered.count));
        }
        if leftovers.count > 0 {
            faults.push(format!(
                "{} too many, from line {} on",
                leftovers.count, leftovers.first_line
            ));
        }
        if faults.is_empty() {
            return Ok(None);
        }
        Ok(Some(format!("{}, matched by {way}, has {}", self.file.name, faults.join(", and "))))
    }
}

impl fmt::Debug for Companion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Companion").field(&self.file.name).finish()
    }
}

impl Unanswered {
    pub fn add(&mut self, record: Record<'_>) {
        self.count += 1;
        self.first.get_or_insert_with(|| format!("{}:{}", record.batch.file(), record.line()));
    }

    pub fn merge(&mut self, later: Self) {
        self.count += later.count;
        self.first = self.first.take().or(later.first);
    }
}
