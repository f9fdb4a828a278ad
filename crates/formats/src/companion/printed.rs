//! The entries in whatever a solver prints: grids among banners, statistics and totals.

use std::collections::VecDeque;
use std::mem;

use model::{Error, Grid, Result};

use super::entry::{Answer, Entries, Entry, Key, Remarks};
use crate::input::RawLines;
use crate::input::decoder::Decoder;
use crate::input::scan::{Line, Scanner, Sighting};

/// What solvers print in place of a solution.
const VERDICTS: [&str; 13] = [
    "unsolv",
    "no solution",
    "not solv",
    "not possible",
    "impossible",
    "unsat",
    "invalid",
    "multiple",
    "gave",
    "fail",
    "none",
    "null",
    "timeout",
];

pub(super) struct Printed {
    name: String,
    lines: RawLines,
    scanner: Scanner,
    pairing: Pairing,
    is_at_end: bool,
}

/// Makes entries of grids. One with blanks is held, since it may be the puzzle of the next.
#[derive(Default)]
struct Pairing {
    held: Option<Held>,
    remarks: Remarks,
    entries: VecDeque<Entry>,
}

struct Held {
    puzzle: Sighting,
    /// The last grid with blanks that has filled in more of it.
    attempt: Option<Sighting>,
}

impl Printed {
    pub fn new(name: &str, lines: RawLines, decoder: &Decoder) -> Self {
        let scanner = Scanner::new(decoder);
        Self {
            name: name.to_owned(),
            lines,
            scanner,
            pairing: Pairing::default(),
            is_at_end: false,
        }
    }

    fn read_some(&mut self) -> Result<()> {
        let Self { lines, scanner, pairing, .. } = self;
        let mut found = Vec::new();
        let read = lines.read_some(|number, line| {
            let kind = scanner.read_line(number, line, &mut found);
            pairing.add_all(&mut found);
            let is_beside_puzzle =
                pairing.held.as_ref().is_some_and(|held| held.puzzle.line == number);
            if kind == Line::Damaged
                || ((kind == Line::Other || is_beside_puzzle) && is_verdict(line))
            {
                pairing.add_remark(number, line);
            }
        });
        self.is_at_end = !read.map_err(|cause| Error::read(&self.name, cause))?;
        if self.is_at_end {
            scanner.finish(&mut found);
            pairing.add_all(&mut found);
            pairing.release();
        }
        Ok(())
    }
}

impl Entries for Printed {
    fn next(&mut self) -> Result<Option<Entry>> {
        while self.pairing.entries.is_empty() && !self.is_at_end {
            self.read_some()?;
        }
        Ok(self.pairing.entries.pop_front())
    }

    fn last_remarks(&mut self) -> &mut Remarks {
        &mut self.pairing.remarks
    }
}

fn is_verdict(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line).to_ascii_lowercase();
    VERDICTS.iter().any(|word| text.contains(word))
}

impl Pairing {
    /// Takes the grids that one line has completed.
    fn add_all(&mut self, found: &mut Vec<Sighting>) {
        if let [solution, puzzle] = &found[..]
            && solution.line == puzzle.line
            && solution.grid.is_full()
            && !puzzle.grid.is_full()
        {
            found.reverse();
        }
        found.drain(..).for_each(|sighting| self.add(sighting));
    }

    fn add(&mut self, sighting: Sighting) {
        let belongs = |held: &mut Held| {
            let is_beside = held.puzzle.line == sighting.line && held.attempt.is_none();
            is_beside || fills_in(&sighting.grid, &held.puzzle.grid)
        };
        let own = self.held.take_if(belongs);
        self.release();
        match own {
            Some(held) if sighting.grid.is_full() => {
                self.push(Some(held.puzzle), sighting.line, Ok(sighting.grid))
            }
            Some(held) => self.held = Some(Held { attempt: Some(sighting), ..held }),
            None if sighting.grid.is_full() => self.push(None, sighting.line, Ok(sighting.grid)),
            None => self.held = Some(Held { puzzle: sighting, attempt: None }),
        }
    }

    /// Takes a verdict or a damaged grid. Beside a puzzle, it is the answer to that.
    fn add_remark(&mut self, line: u64, text: &[u8]) {
        match self.held.take_if(|held| held.puzzle.line == line && held.attempt.is_none()) {
            Some(held) => self.push(Some(held.puzzle), line, Err(Remarks::shown(text))),
            None => self.remarks.add(line, text),
        }
    }

    /// Makes an entry of the grid that is held, since no full one has come for it.
    fn release(&mut self) {
        match self.held.take() {
            Some(Held { puzzle, attempt: Some(Sighting { line, grid }) }) => {
                self.push(Some(puzzle), line, Ok(grid))
            }
            Some(Held { puzzle: Sighting { line, grid }, .. }) => self.push(None, line, Ok(grid)),
            None => {}
        }
    }

    fn push(&mut self, puzzle: Option<Sighting>, line: u64, grid: Result<Grid, Box<str>>) {
        self.entries.push_back(Entry {
            answer: Answer { line, grid, guesses: None },
            is_key_certain: puzzle.as_ref().is_some_and(|puzzle| puzzle.line == line),
            key: puzzle.map(|puzzle| Key(puzzle.grid)),
            remarks: mem::take(&mut self.remarks),
        });
    }
}

/// Whether `grid` has every value of `start`, and more.
fn fills_in(grid: &Grid, start: &Grid) -> bool {
    grid.filled() > start.filled() && grid.keeps(start)
}
