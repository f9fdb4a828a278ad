//! Whether a trial that dies can do so within a number of placements.
//!
//! A *choice* is a cell, which needs a value, or a value in a unit, which needs a place. Placing a
//! candidate removes those in conflict with it. A choice with one candidate left is a single, and
//! one with none is the end of a braid. The search goes through the sets of singles to place, and
//! gives up on any from which placing all singles, round by round, takes too long.

use super::case::Case;
use crate::engine::trial::Trial;
use crate::model::{Cancel, Candidates, Layout, ones};

/// A choice holds this for each candidate that it has left, plus the sum of their numbers.
const ONE: u32 = 1 << 24;
/// Braids up to this length are cheap to rule out, so they are looked for first.
const SHORT: u64 = 3;
const PLACEMENTS_BETWEEN_CHECKS: u64 = 1 << 12;

pub(super) struct Braids<'a> {
    layout: &'a Layout,
    cancel: &'a Cancel,
    longest: u64,
    /// The candidates of open cells are numbered. This has the first number of each cell.
    firsts: Vec<u32>,
    candidates: Vec<Candidate>,
    /// Each candidate's choices and, once it has been placed, its conflicts.
    lists: Vec<u32>,
    cells: Vec<Candidates>,
    /// For each depth of the search, a state: its choices, and then a mark for each candidate.
    states: Vec<u32>,
    size: usize,
    /// The singles found on the way to the current state.
    singles: Vec<u32>,
    placements: u64,
    budget: u64,
}

struct Candidate {
    trial: Trial,
    choices: (u32, u32),
    conflicts: Option<(u32, u32)>,
}

// What is known of a candidate in a state.
const REMOVED: u32 = 0;
const LEFT: u32 = 1;
const SINGLE: u32 = 2;

impl<'a> Braids<'a> {
    pub fn new(layout: &'a Layout, longest: u64, cancel: &'a Cancel) -> Self {
        let (firsts, candidates, lists, cells, states, singles) = Default::default();
        Self {
            layout,
            cancel,
            longest,
            firsts,
            candidates,
            lists,
            cells,
            states,
            size: 0,
            singles,
            placements: 0,
            budget: 0,
        }
    }

    /// Keeps some of the `trials` that have a braid, or none if none has. `case` pays.
    pub fn keep_short(&mut self, trials: &mut Vec<Trial>, case: &mut Case<'_>) {
        self.start(case);
        let all = trials.clone();
        trials.retain(|&trial| self.has_braid(trial, self.longest.min(SHORT)));
        if trials.is_empty() && self.longest > SHORT {
            // After one removal, the others may have shorter braids or be gone.
            trials.extend(all.into_iter().find(|&trial| self.has_braid(trial, self.longest)));
        }
        case.spend(if self.is_cut_off() { u64::MAX } else { self.placements });
    }

    fn is_cut_off(&self) -> bool {
        self.placements > self.budget
    }

    fn choices(&self) -> usize {
        self.layout.cells() + self.layout.unit_lists().len() * self.layout.values()
    }

    fn start(&mut self, case: &Case<'_>) {
        let (layout, choices) = (self.layout, self.choices());
        self.cells.clone_from(&case.cells);
        self.firsts.clear();
        self.candidates.clear();
        self.lists.clear();
        self.states.clear();
        self.states.resize(choices, 0);
        for (cell, held) in case.cells.iter().enumerate() {
            self.firsts.push(self.candidates.len() as u32);
            for value in ones(if held.is_open() { held.0 } else { 0 }) {
                let start = self.lists.len() as u32;
                let in_units = layout
                    .units_of(cell)
                    .iter()
                    .map(|unit| layout.cells() + unit * layout.values() + value);
                for choice in [cell].into_iter().chain(in_units) {
                    self.states[choice] += ONE + self.candidates.len() as u32;
                    self.lists.push(choice as u32);
                }
                let (trial, choices) =
                    ((cell as u16, value as u8), (start, self.lists.len() as u32));
                self.candidates.push(Candidate { trial, choices, conflicts: None });
            }
        }
        self.size = choices + self.candidates.len();
        self.states.resize(self.size, LEFT);
        self.states.resize(self.size * (self.longest as usize + 2), 0);
        (self.placements, self.budget) = (0, case.budget);
    }

    fn number(&self, cell: usize, value: usize) -> u32 {
        self.firsts[cell] + (self.cells[cell].0 & ((1 << value) - 1)).count_ones()
    }

    fn has_braid(&mut self, (cell, value): Trial, length: u64) -> bool {
        let first = self.number(cell.into(), value.into());
        let mark = self.choices() + first as usize;
        self.singles.clear();
        self.singles.push(first);
        self.states[mark] = SINGLE;
        let found = self.search(0, 0, length);
        self.states[mark] = LEFT;
        found
    }

    /// Whether placing at most `left` of the singles from `first` on, or of those that they lead
    /// to, ends the state at `depth`. Singles before `first` were passed over for good.
    fn search(&mut self, depth: usize, first: usize, left: u64) -> bool {
        let known = self.singles.len();
        for at in first..known {
            if left > 1 && !self.ends_in_rounds(depth, at, left) {
                return false;
            }
            self.copy_state(depth);
            let is_found = self.place(depth + 1, self.singles[at])
                || (left > 1 && self.search(depth + 1, at + 1, left - 1));
            self.singles.truncate(known);
            if is_found {
                return true;
            }
        }
        false
    }

    /// Whether so many rounds of all singles end it, as they do if so many placements can.
    fn ends_in_rounds(&mut self, depth: usize, first: usize, rounds: u64) -> bool {
        if self.placements % PLACEMENTS_BETWEEN_CHECKS < 64 && self.cancel.is_set() {
            self.budget = 0;
        }
        let (known, mut round, mut has_ended) =
            (self.singles.len(), first..self.singles.len(), false);
        self.copy_state(depth);
        for _ in 0..if self.is_cut_off() { 0 } else { rounds } {
            has_ended = round.clone().any(|at| self.place(depth + 1, self.singles[at]));
            round = round.end..self.singles.len();
            if has_ended || round.is_empty() {
                break;
            }
        }
        self.singles.truncate(known);
        has_ended
    }

    fn copy_state(&mut self, depth: usize) {
        self.states
            .copy_within(depth * self.size..(depth + 1) * self.size, (depth + 1) * self.size);
    }

    /// Returns whether a choice was left with no candidate.
    #[inline]
    fn place(&mut self, depth: usize, candidate: u32) -> bool {
        self.placements += 1;
        let (start, end) = self.candidates[candidate as usize]
            .conflicts
            .unwrap_or_else(|| self.list_conflicts(candidate));
        let state = &mut self.states[depth * self.size..][..self.size];
        let (choices, marks) = state.split_at_mut(self.size - self.candidates.len());
        for &other in &self.lists[start as usize..end as usize] {
            if std::mem::replace(&mut marks[other as usize], REMOVED) == REMOVED {
                continue;
            }
            let (start, end) = self.candidates[other as usize].choices;
            for &choice in &self.lists[start as usize..end as usize] {
                let choice = &mut choices[choice as usize];
                *choice -= ONE + other;
                if *choice < ONE {
                    return true;
                } else if *choice < 2 * ONE && marks[(*choice - ONE) as usize] == LEFT {
                    marks[(*choice - ONE) as usize] = SINGLE;
                    self.singles.push(*choice - ONE);
                }
            }
        }
        false
    }

    #[cold]
    fn list_conflicts(&mut self, candidate: u32) -> (u32, u32) {
        let (cell, value) = self.candidates[candidate as usize].trial;
        let (own, start) = (Candidates(1 << value), self.lists.len() as u32);
        let peers = self.layout.peers_of(cell.into()).iter().map(|&peer| (peer, own));
        let neighbours =
            self.layout.neighbours_of(cell.into()).iter().map(|&other| (other, own.adjacent()));
        for (other, values) in
            [(cell, Candidates(!own.0))].into_iter().chain(peers).chain(neighbours)
        {
            // Singles have already taken out whatever conflicts with a fixed cell.
            for value in ones((self.cells[usize::from(other)] & values).0) {
                self.lists.push(self.number(other.into(), value));
            }
        }
        *self.candidates[candidate as usize].conflicts.insert((start, self.lists.len() as u32))
    }
}
