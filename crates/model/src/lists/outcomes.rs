//! Outcomes as columns.

use std::collections::BTreeMap;
use std::ops::Range;

use super::grids::GridList;
use crate::{Counters, Grid, Outcome, Status};

/// An array for each field of [`Outcome`]. Rows that were not set hold leftovers.
#[derive(Clone, Debug)]
pub struct OutcomeList {
    pub statuses: Vec<Status>,
    pub solutions: Vec<u64>,
    pub guesses: Vec<u64>,
    pub backtracks: Vec<u64>,
    pub fills: Vec<u64>,
    pub depths: Vec<u64>,
    pub nanos: Vec<u64>,
    pub handed_over: Vec<bool>,
    /// The first solution of each row that has any, if they are wanted.
    pub grids: GridList,
    pub keeps_grids: bool,
    pub notes: BTreeMap<usize, Box<str>>,
}

impl Default for OutcomeList {
    fn default() -> Self {
        Self::new()
    }
}

impl OutcomeList {
    pub const fn new() -> Self {
        Self {
            statuses: Vec::new(),
            solutions: Vec::new(),
            guesses: Vec::new(),
            backtracks: Vec::new(),
            fills: Vec::new(),
            depths: Vec::new(),
            nanos: Vec::new(),
            handed_over: Vec::new(),
            grids: GridList::new(),
            keeps_grids: true,
            notes: BTreeMap::new(),
        }
    }

    /// Makes room for the outcomes of `rows` puzzles with so many `cells`.
    pub fn reset(&mut self, rows: usize, cells: usize, keeps_grids: bool) {
        self.notes.clear();
        self.keeps_grids = keeps_grids;
        self.grids.reserve(if keeps_grids { rows } else { 0 }, cells);
        if rows <= self.statuses.len() {
            return;
        }
        let Self { solutions, guesses, backtracks, fills, depths, nanos, .. } = self;
        for column in [solutions, guesses, backtracks, fills, depths, nanos] {
            column.resize(rows, 0);
        }
        self.statuses.resize(rows, Status::Invalid);
        self.handed_over.resize(rows, false);
    }

    /// Sets all of a row but its solution and its note.
    #[inline(always)]
    pub fn set_counts(&mut self, row: usize, outcome: &Outcome) {
        let Counters { guesses, backtracks, fills, depth } = outcome.counters;
        (self.statuses[row], self.handed_over[row]) = (outcome.status, outcome.handed_over);
        (self.solutions[row], self.nanos[row]) = (outcome.solutions, outcome.nanos);
        (self.guesses[row], self.backtracks[row]) = (guesses, backtracks);
        (self.fills[row], self.depths[row]) = (fills, depth);
    }

    /// Sets the counts of consecutive rows, each from its place among them. A loop for each column vectorises.
    #[inline(always)]
    pub fn set_run(&mut self, rows: Range<usize>, outcome: impl Fn(usize) -> Outcome) {
        macro_rules! set {
            ($($column:ident = $($field:ident).+;)+) => {$(
                for (at, item) in self.$column[rows.clone()].iter_mut().enumerate() {
                    *item = outcome(at).$($field).+;
                }
            )+};
        }
        set! {
            statuses = status;
            solutions = solutions;
            guesses = counters.guesses;
            backtracks = counters.backtracks;
            fills = counters.fills;
            depths = counters.depth;
            nanos = nanos;
            handed_over = handed_over;
        }
    }

    #[inline]
    pub fn set(&mut self, row: usize, outcome: &Outcome) {
        self.set_counts(row, outcome);
        self.set_solution(row, outcome.solution.as_ref());
        match &outcome.note {
            Some(note) => self.notes.insert(row, note.clone()),
            None => self.notes.remove(&row),
        };
    }

    fn set_solution(&mut self, row: usize, solution: Option<&Grid>) {
        if let Some(solution) = solution.filter(|_| self.keeps_grids) {
            self.grids.get_mut(row).copy_from_slice(solution.values());
        }
    }

    pub fn add_note(&mut self, row: usize, note: &str) {
        let longer = |before: &mut Box<str>| *before = format!("{before}; {note}").into();
        self.notes.entry(row).and_modify(longer).or_insert_with(|| note.into());
    }

    #[inline(always)]
    pub fn solution(&self, row: usize) -> Option<&[u8]> {
        (self.keeps_grids && self.solutions[row] > 0).then(|| self.grids.get(row))
    }

    /// Whether the counters cover the whole search.
    #[inline]
    pub fn ran_to_end(&self, row: usize) -> bool {
        self.statuses[row] != Status::GaveUp && !self.handed_over[row]
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Outcome {
        Outcome {
            status: self.statuses[row],
            solutions: self.solutions[row],
            solution: self.solution(row).map(Grid::new),
            counters: Counters {
                guesses: self.guesses[row],
                backtracks: self.backtracks[row],
                fills: self.fills[row],
                depth: self.depths[row],
            },
            handed_over: self.handed_over[row],
            nanos: self.nanos[row],
            note: self.notes.get(&row).cloned(),
        }
    }
}
