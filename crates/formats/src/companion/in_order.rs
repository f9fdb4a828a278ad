//! Matching answers to puzzles by their order, in bounded memory.
//!
//! A solution fits only its own puzzle. So where the next answer does not fit the next puzzle, a look
//! ahead on both sides tells whether it is a wrong answer, a stray grid, or that of a later puzzle.
//! One odd line then costs one puzzle at most, and does not shift the rest.

use std::collections::VecDeque;

use model::{Puzzle, Result};

use super::entry::{Answer, Entries, Entry, Leftovers};

/// How many answers and puzzles are looked ahead. A longer gap on either side loses the thread.
pub(super) const LOOK_AHEAD: usize = 1 << 10;
/// A solver may list millions of solutions of one puzzle, so those get a shorter look.
const SHORT_LOOK: usize = 32;

pub(super) struct InOrder {
    entries: Box<dyn Entries>,
    /// The next entries.
    window: VecDeque<Entry>,
    /// How many entries have left the window.
    pub passed: usize,
    /// Whether any entry so far has had a grid or a puzzle. Counts alone fit no puzzle.
    can_fit: bool,
    /// The last puzzle that got an answer which fits it.
    previous: Option<Puzzle>,
    strays: Leftovers,
    /// The line of the first puzzle that had a stray grid in its place, and that grid.
    pub first_stray: Option<(u64, Answer)>,
}

pub(super) enum Match {
    Found(Answer),
    Lacking,
    /// The file has puzzles beside its answers, and the next is another.
    OutOfOrder,
}

/// What the next entry is, if it does not fit the next puzzle.
enum Misfit {
    /// Later entries fit the puzzles in their places.
    WrongAnswer,
    /// A later entry fits the puzzle.
    Stray,
    ForLaterPuzzle,
    Unknown,
}

impl InOrder {
    pub fn new(entries: Box<dyn Entries>) -> Self {
        Self {
            entries,
            window: VecDeque::new(),
            passed: 0,
            can_fit: false,
            previous: None,
            strays: Leftovers::default(),
            first_stray: None,
        }
    }

    /// The answer to the first of `puzzles`, which is on `line`.
    pub fn take(&mut self, line: u64, puzzles: &[Option<&Puzzle>]) -> Result<Match> {
        let found = |answer: Option<Answer>| answer.map_or(Match::Lacking, Match::Found);
        loop {
            self.fill()?;
            if self.window.is_empty() {
                return Ok(found(self.entries.last_remarks().take()));
            }
            if let Some(puzzle) = puzzles[0]
                && self.window[0].fits(puzzle)
            {
                return self.take_last_try(puzzle, puzzles).map(Match::Found);
            }
            let is_further = self.is_further_solution(&self.window[0]);
            if is_further && !(1..SHORT_LOOK).any(|later| self.fits(0, puzzles, later)) {
                self.pop();
                continue;
            }
            if self.window[0].key.is_some() {
                return Ok(if puzzles[0].is_some() { Match::OutOfOrder } else { Match::Lacking });
            }
            match self.misfit(puzzles, is_further) {
                Misfit::WrongAnswer => return Ok(Match::Found(self.pop().answer)),
                Misfit::ForLaterPuzzle => return Ok(found(self.window[0].remarks.take())),
                Misfit::Unknown => {
                    let remark = self.window[0].remarks.take();
                    return Ok(Match::Found(remark.unwrap_or_else(|| self.pop().answer)));
                }
                Misfit::Stray => {
                    let stray = self.pop();
                    if !is_further && stray.has_full_grid() {
                        self.strays.add(&stray);
                        self.first_stray.get_or_insert((line, stray.answer));
                    }
                }
            }
        }
    }

    /// The answers that belong to no puzzle, if no more puzzles come.
    pub fn leftovers(&mut self) -> Result<Leftovers> {
        self.fill()?;
        while !self.window.is_empty() {
            let entry = self.pop();
            if !self.is_further_solution(&entry) {
                self.previous = None;
                self.strays.add(&entry);
            }
            self.fill()?;
        }
        Ok(self.strays)
    }

    fn fill(&mut self) -> Result<()> {
        while self.window.len() < LOOK_AHEAD {
            let Some(entry) = self.entries.next()? else { break };
            self.can_fit |= entry.key.is_some() || entry.answer.grid.is_ok();
            self.window.push_back(entry);
        }
        Ok(())
    }

    fn pop(&mut self) -> Entry {
        self.passed += 1;
        self.window.pop_front().expect("the caller has looked at it")
    }

    /// Whether the entry at one place in the window fits the puzzle at another.
    fn fits(&self, entry: usize, puzzles: &[Option<&Puzzle>], puzzle: usize) -> bool {
        match (self.window.get(entry), puzzles.get(puzzle)) {
            (Some(entry), Some(Some(puzzle))) => entry.fits(puzzle),
            _ => false,
        }
    }

    /// Takes the next entry, which fits `puzzle`. Until one solves it, the next that fits replaces it.
    fn take_last_try(&mut self, puzzle: &Puzzle, puzzles: &[Option<&Puzzle>]) -> Result<Answer> {
        let mut answer = self.pop().answer;
        while self.fits(0, puzzles, 0)
            && !self.fits(0, puzzles, 1)
            && answer.grid.as_ref().is_ok_and(|grid| !puzzle.is_solved_by(grid))
        {
            answer = self.pop().answer;
            self.fill()?;
        }
        self.previous = Some(puzzle.clone());
        Ok(answer)
    }

    /// Whether `entry` is one more solution of the last puzzle that was answered.
    fn is_further_solution(&self, entry: &Entry) -> bool {
        match (&self.previous, &entry.answer.grid) {
            (Some(puzzle), Ok(grid)) => entry.fits(puzzle) && puzzle.is_solved_by(grid),
            _ => false,
        }
    }

    /// Looks for the nearest place at which entries and puzzles fit again.
    fn misfit(&self, puzzles: &[Option<&Puzzle>], is_further: bool) -> Misfit {
        if !self.can_fit {
            return Misfit::Unknown;
        }
        if is_further {
            let is_answered_later = (1..LOOK_AHEAD).any(|later| self.fits(later, puzzles, 0));
            return if is_answered_later { Misfit::Stray } else { Misfit::ForLaterPuzzle };
        }
        for distance in 1..LOOK_AHEAD.min(self.window.len().max(puzzles.len())) {
            let is_answered_later = self.fits(distance, puzzles, 0);
            let answers_later = self.fits(0, puzzles, distance);
            let is_in_step = self.fits(distance, puzzles, distance);
            match (is_answered_later, answers_later, is_in_step) {
                (false, false, false) => {}
                (true, false, false) => return Misfit::Stray,
                (false, true, _) => return Misfit::ForLaterPuzzle,
                // Two answers that have changed places are both wrong.
                (true, true, _) | (_, false, true) => return Misfit::WrongAnswer,
            }
        }
        Misfit::Unknown
    }
}
