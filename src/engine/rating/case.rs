//! A position under trial and error, and which of its candidates to try next.

use crate::engine::trial::Trial;
use crate::model::{Candidates, Cell, Grid, Puzzle, ones};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Solved,
    Dead,
    /// Its budget ran out, or the run was cancelled.
    Spent,
}

#[derive(Clone)]
pub(super) struct Case<'a> {
    pub cells: Vec<Candidates>,
    /// Whether the cells have changed since singles last ran.
    pub is_stale: bool,
    pub state: State,
    /// The trials and placements that it may still take.
    pub budget: u64,
    /// Known for the puzzle itself, whose true candidates need no trial, but not for a copy.
    solution: &'a [u8],
}

impl<'a> Case<'a> {
    pub fn of(puzzle: &Puzzle, solution: &'a Grid, budget: u64) -> Self {
        let all = puzzle.layout().all_values();
        let of_clue =
            |&clue: &u8| std::hint::select_unpredictable(clue == 0, all, Candidates::only(clue));
        let mut cells = Vec::from_iter(puzzle.clues().values().iter().map(of_clue));
        puzzle.for_each_mark(|cell, lacks| cells[cell] = cells[cell] - lacks);
        Self { cells, is_stale: true, state: State::Open, budget, solution: solution.values() }
    }

    pub fn copy(&self, (cell, value): Trial, budget: u64) -> Self {
        let mut cells = self.cells.clone();
        cells[usize::from(cell)] = Candidates(1 << value);
        Self { cells, is_stale: true, state: State::Open, budget, solution: &[] }
    }

    pub fn has(&self, (cell, value): Trial) -> bool {
        self.cells[usize::from(cell)].0 >> value & 1 == 1
    }

    pub fn remove(&mut self, (cell, value): Trial) {
        self.cells[usize::from(cell)].0 &= !(1 << value);
        self.is_stale = true;
    }

    /// Returns false, and ends the case, if that is more than it has left.
    pub fn spend(&mut self, work: u64) -> bool {
        match self.budget.checked_sub(work) {
            Some(left) => self.budget = left,
            None => self.state = State::Spent,
        }
        self.state != State::Spent
    }
}

/// One level's way through the candidates of a case. It ends when none has been removed since
/// each was last tried.
pub(super) struct Sweep {
    /// For each cell, the values tried in this sweep, and those tried since the last removal.
    tried: Vec<[Candidates; 2]>,
    has_removed: bool,
    pub trials: Vec<Trial>,
    /// How many to try at once. It grows while none dies.
    pub width: usize,
}

impl Sweep {
    pub fn new(case: &Case<'_>, width: usize) -> Self {
        let tried = vec![[Candidates::NONE; 2]; case.cells.len()];
        Self { tried, has_removed: false, trials: Vec::with_capacity(width), width }
    }

    /// Chooses the next trials, or none at the end.
    pub fn advance(&mut self, case: &Case<'_>) {
        self.trials.clear();
        self.choose(case);
        if self.trials.is_empty() && std::mem::take(&mut self.has_removed) {
            self.tried.iter_mut().for_each(|[ever, lately]| *ever = *lately);
            self.choose(case);
        }
    }

    pub fn note_removal(&mut self) {
        self.tried.iter_mut().for_each(|[_, lately]| *lately = Candidates::NONE);
        self.has_removed = true;
    }

    /// Cells with two candidates go first, then those with three: a removal there goes furthest.
    fn choose(&mut self, case: &Case<'_>) {
        let tiers: [fn(Candidates) -> bool; 3] =
            [Candidates::is_pair, |cell| cell.without_smallest().is_pair(), Candidates::is_open];
        for is_in_tier in tiers {
            for (first, cells) in (0..).step_by(64).zip(case.cells.chunks(64)) {
                // Which cells are in the tier is unpredictable, so they are listed without a branch.
                let members = cells
                    .iter()
                    .rev()
                    .fold(0, |bits, &cell| bits << 1 | u64::from(is_in_tier(cell)));
                for cell in ones(members).map(|at| first + at) {
                    let right = case
                        .solution
                        .get(cell)
                        .map_or(Candidates::NONE, |&value| Candidates::only(value));
                    for value in ones((case.cells[cell] - right - self.tried[cell][0]).0) {
                        self.tried[cell].iter_mut().for_each(|tried| tried.0 |= 1 << value);
                        self.trials.push((cell as Cell, value as u8));
                        if self.trials.len() == self.width {
                            return;
                        }
                    }
                }
            }
        }
    }
}
