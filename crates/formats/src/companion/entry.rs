//! One answer of a companion file, and whether it could be that of a puzzle.

use std::collections::VecDeque;

use model::{Grid, Puzzle, Result};

/// What a solver said of one puzzle.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Its line in the companion file.
    pub line: u64,
    /// The grid, or else the solver's verdict or why the grid is unreadable.
    pub grid: Result<Grid, Box<str>>,
    /// In a file of counts, unless the solver gave up.
    pub guesses: Option<u64>,
}

/// Reads the entries of a file in order.
pub(super) trait Entries: Send {
    fn next(&mut self) -> Result<Option<Entry>>;

    /// The remarks below the last entry, once that has been read.
    fn last_remarks(&mut self) -> &mut Remarks;
}

pub(super) struct Entry {
    pub answer: Answer,
    /// The puzzle that stood with the answer.
    pub key: Option<Key>,
    /// Whether that was on the answer's own line. Above it, it may be a board halfway through a search.
    pub is_key_certain: bool,
    /// The remarks since the last entry.
    pub remarks: Remarks,
}

/// A puzzle's clues, or the text of its pencilmarks. A 9x9 grid needs no allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key(pub Grid);

impl Key {
    pub fn of(puzzle: &Puzzle) -> Self {
        if puzzle.has_pencilmarks() {
            Self(Grid::new(puzzle.to_string().as_bytes()))
        } else {
            Self(puzzle.clues().clone())
        }
    }
}

impl Entry {
    /// Whether it could be the answer to `puzzle`, right or wrong.
    pub fn fits(&self, puzzle: &Puzzle) -> bool {
        match (&self.key, &self.answer.grid) {
            (Some(key), _) if key.0 == *puzzle.clues() => true,
            (Some(key), _) if self.is_key_certain => {
                puzzle.has_pencilmarks() && *key == Key::of(puzzle)
            }
            (_, Ok(grid)) => puzzle.is_kept_by(grid),
            (_, Err(_)) => false,
        }
    }

    pub fn has_full_grid(&self) -> bool {
        self.answer.grid.as_ref().is_ok_and(Grid::is_full)
    }
}

/// Lines without a grid that may stand for an answer, such as `no solution`. They may as well be a
/// banner or a total, so one counts only for a puzzle that is left without a grid.
#[derive(Default)]
pub(super) struct Remarks {
    /// The first few, each with its line.
    first: VecDeque<(u64, Box<str>)>,
    count: u64,
}

impl Remarks {
    const KEPT: usize = 16;
    const LONGEST: usize = 200;

    pub fn add(&mut self, line: u64, text: &[u8]) {
        self.count += 1;
        if self.first.len() < Self::KEPT {
            self.first.push_back((line, Self::shown(text)));
        }
    }

    /// The start of a line, fit to be quoted in a message.
    pub fn shown(text: &[u8]) -> Box<str> {
        let text = String::from_utf8_lossy(text.trim_ascii());
        text.chars().filter(|own| !own.is_control()).take(Self::LONGEST).collect()
    }

    /// The next as an answer. The last that was kept stands for all after it.
    pub fn take(&mut self) -> Option<Answer> {
        self.count = self.count.checked_sub(1)?;
        let (line, text) = if self.first.len() > 1 {
            self.first.pop_front()?
        } else {
            self.first.front()?.clone()
        };
        Some(Answer { line, grid: Err(text), guesses: None })
    }
}

/// The answers that belong to no puzzle.
#[derive(Clone, Copy, Default)]
pub(super) struct Leftovers {
    pub count: u64,
    pub first_line: u64,
}

impl Leftovers {
    /// Counts `entry` if it has a result. Anything less may be a solver's chatter.
    pub fn add(&mut self, entry: &Entry) {
        if entry.has_full_grid() || entry.answer.guesses.is_some() {
            self.add_line(entry.answer.line);
        }
    }

    pub fn add_line(&mut self, line: u64) {
        self.first_line = if self.count == 0 { line } else { self.first_line.min(line) };
        self.count += 1;
    }
}
