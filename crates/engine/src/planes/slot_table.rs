//! The scalar side of the slots during a service: reading their reports, and giving them work.

use std::sync::Arc;

use model::{Counters, Grid, Puzzle, Split, ones};

use super::record::{self, Format, MAX_LIMIT, counter, limit};
use super::slots::{Slot, SlotSet};
use super::work::{Stop, Work};
use crate::tally::Budget;

/// What the scalar side knows of the search in one slot.
#[derive(Clone, Copy, Default)]
pub(super) struct SlotState {
    /// The puzzle's row, unless another thread owns the search.
    pub row: u32,
    /// The step at which it started, or last reported.
    since: u32,
    /// The cells that were fixed before it started, which the slot counts as fills.
    fixed_before: u16,
    /// The copies that wait elsewhere: those that did when it started, and those stolen from it.
    pub waiting_before: u16,
    stolen: u16,
    keeps_solution: bool,
}

/// A position from which part of a search starts.
#[derive(Clone)]
pub(super) struct Start {
    /// Its position record.
    words: Arc<[u32]>,
    /// How many older copies would be waiting if the search ran alone.
    waiting: u16,
    row: u32,
    /// How many cells were open at the guess that it comes from.
    pub open: u32,
}

/// How far a slot may go before it reports.
#[derive(Clone, Copy, Default)]
pub(super) struct SlotLimits {
    pub guesses: u64,
    pub solutions: u64,
    pub keeps_solution: bool,
}

impl SlotLimits {
    /// What `budget` leaves after `work`.
    #[inline(always)]
    pub fn after(work: &Work, budget: &Budget, is_listing: bool) -> Self {
        let left = work.leaves(budget);
        Self {
            guesses: left.guesses.min(left.patience).min(MAX_LIMIT),
            solutions: left.solutions.min(if is_listing { 1 } else { MAX_LIMIT }),
            keeps_solution: is_listing || work.solutions == 0,
        }
    }

    #[inline(always)]
    fn word(self, is_root: bool) -> u32 {
        (self.guesses as u32) << limit::GUESSES.start
            | (self.solutions as u32) << limit::SOLUTIONS.start
            | u32::from(is_root) << limit::IS_ROOT.start
            | u32::from(self.keeps_solution) << limit::KEEPS_SOLUTION.start
    }
}

/// Records end to end, and the words from one to the next.
pub(super) type Source<'a> = (&'a mut [u32], usize);

pub(super) struct SlotTable<'a> {
    pub format: Format,
    pub grids: Source<'a>,
    pub positions: Source<'a>,
    pub states: &'a mut [SlotState],
    /// For each slot, the splits of a branching that does not run on planes; or none.
    pub splits: &'a [Vec<Split>],
    pub step: u64,
    /// The slots whose oldest copy was stolen, and is in their position record.
    pub victims: SlotSet,
    /// The slots that are empty or have reported, and have no new orders.
    pub free: SlotSet,
    pub orders: Orders,
}

/// What the planes are to do after a service.
#[derive(Default)]
pub(super) struct Orders {
    /// The slots that start from their position record, and not from their clues.
    pub by_position: SlotSet,
    /// The slots that go on with new limits.
    pub resumed: SlotSet,
    /// The slots that hold part of a spread search, and those to steal a copy from next time.
    pub spread: SlotSet,
    pub next_victims: SlotSet,
    /// Candidates to take out of the slots that start from clues: a slot, and a plane.
    pub excluded: Vec<(Slot, usize)>,
}

/// What the slots that have reported say. A loop keeps this in registers, as it could not the table.
#[derive(Clone, Copy)]
pub(super) struct Reports<'a> {
    grids: (&'a [u32], usize),
    states: &'a [SlotState],
    step: u64,
}

impl Reports<'_> {
    #[inline(always)]
    pub fn row(&self, slot: Slot) -> u32 {
        self.states[slot].row
    }

    #[inline(always)]
    pub fn grid(&self, slot: Slot) -> &[u32] {
        &self.grids.0[slot * self.grids.1..]
    }

    /// The counters of a slot that did a whole search, and then its steps.
    #[inline(always)]
    pub fn packed(&self, slot: Slot, format: Format) -> [u32; 4] {
        let words = &self.grid(slot)[format.grid_words()..][..counter::WORDS];
        let clues = u32::from(self.states[slot].fixed_before) << (counter::CLUES.start % 32);
        [words[0], words[1], words[2] | clues, self.steps(slot) as u32]
    }

    /// What a slot that has reported did since the last time.
    #[inline(always)]
    pub fn work(&self, slot: Slot, format: Format) -> Work {
        let (words, state) =
            (&self.grid(slot)[format.grid_words()..][..counter::WORDS], &self.states[slot]);
        let read = |field| record::read(words, field);
        let (guesses, at_solution) = (read(counter::GUESSES), read(counter::GUESSES_AT_SOLUTION));
        let solutions = read(counter::SOLUTIONS);
        Work {
            counters: Counters {
                guesses,
                backtracks: read(counter::BACKTRACKS),
                // A first position that is dead fills nothing.
                fills: read(counter::FILLS).saturating_sub(state.fixed_before.into()),
                depth: read(counter::DEPTH) + u64::from(state.waiting_before),
            },
            solutions,
            before_solution: if solutions > 0 { at_solution } else { guesses },
            since_solution: guesses - at_solution,
            longest_gap: 0,
            stop: Stop {
                at_guess: read(counter::AT_GUESS) == 1,
                at_solution: read(counter::AT_SOLUTION) == 1,
                is_exhausted: read(counter::IS_EXHAUSTED) == 1,
            },
        }
    }

    /// The steps since a slot started, or last reported.
    #[inline(always)]
    pub fn steps(&self, slot: Slot) -> u64 {
        (self.step as u32).wrapping_sub(self.states[slot].since).into()
    }

    /// The solution that a slot kept, if its `work` has one.
    pub fn solution(&self, slot: Slot, work: &Work, format: Format) -> Option<Grid> {
        (work.solutions > 0 && self.states[slot].keeps_solution).then(|| {
            let mut grid = Grid::blank(format.cells);
            format.unpack(self.grid(slot), grid.values_mut());
            grid
        })
    }
}

/// Starts puzzles in free slots. The caller takes those off the free ones.
pub(super) struct Starter<'a> {
    grids: Source<'a>,
    states: &'a mut [SlotState],
    format: Format,
    limits: u32,
    state: SlotState,
}

impl Starter<'_> {
    /// `count` is the number of clues.
    #[inline(always)]
    pub fn start(&mut self, slot: Slot, row: u32, (clues, count): (&[u8], u64)) {
        let record = &mut self.grids.0[slot * self.grids.1..][..=self.format.grid_words()];
        self.format.pack(clues, record);
        record[self.format.grid_words()] = self.limits;
        self.states[slot] = SlotState { row, fixed_before: count as u16, ..self.state };
    }
}

impl SlotTable<'_> {
    #[inline(always)]
    pub fn reports(&self) -> Reports<'_> {
        Reports { grids: (self.grids.0, self.grids.1), states: self.states, step: self.step }
    }

    #[inline(always)]
    pub fn starter(&mut self, limits: SlotLimits, format: Format) -> Starter<'_> {
        let (since, keeps_solution) = (self.step as u32, limits.keeps_solution);
        Starter {
            grids: (self.grids.0, self.grids.1),
            states: self.states,
            format,
            limits: limits.word(true),
            state: SlotState { since, keeps_solution, ..SlotState::default() },
        }
    }

    /// The copy that was stolen from a slot.
    pub fn stolen(&mut self, slot: Slot) -> Option<Start> {
        let state = self.victims.contains(slot).then(|| &mut self.states[slot])?;
        let words =
            &mut self.positions.0[slot * self.positions.1..][..=self.format.position_words()];
        let split = self.splits.get(slot).and_then(|splits| splits.get(usize::from(state.stolen)));
        for &(cell, values) in split.map_or(&[][..], |split| split.sides()[1]) {
            let values = ones(values.0).take_while(|&value| value < self.format.values);
            for bit in values.map(|value| cell * self.format.values + value) {
                words[bit / 32] &= !(1 << (bit % 32));
            }
        }
        state.stolen += 1;
        Some(Start {
            words: (&*words).into(),
            row: state.row,
            waiting: state.waiting_before + state.stolen - 1,
            open: self.format.cells as u32 - words[self.format.position_words()],
        })
    }

    /// Lets a slot that has reported go on, as part of a spread search.
    pub fn resume(&mut self, slot: Slot, limits: SlotLimits) {
        let has_filled =
            record::read(&self.reports().grid(slot)[self.format.grid_words()..], counter::FILLS)
                > 0;
        let state = &mut self.states[slot];
        state.fixed_before *= u16::from(!has_filled);
        (state.since, state.keeps_solution) = (self.step as u32, limits.keeps_solution);
        self.orders.resumed.insert(slot);
        self.hold_part(slot, limits);
    }

    /// Takes back a slot that was to be resumed.
    pub fn release(&mut self, slot: Slot) {
        self.orders.resumed.remove(slot);
        self.orders.spread.remove(slot);
        self.free.insert(slot);
    }

    /// Starts part of a spread search in a free slot.
    pub fn start_part(&mut self, slot: Slot, start: &Start, limits: SlotLimits) {
        let record = &mut self.positions.0[slot * self.positions.1..][..start.words.len()];
        record.copy_from_slice(&start.words);
        self.states[slot] = SlotState {
            since: self.step as u32,
            fixed_before: start.words[self.format.position_words()] as u16,
            waiting_before: start.waiting,
            row: start.row,
            keeps_solution: limits.keeps_solution,
            ..SlotState::default()
        };
        self.orders.by_position.insert(slot);
        self.hold_part(slot, limits);
    }

    fn hold_part(&mut self, slot: Slot, limits: SlotLimits) {
        self.grids.0[slot * self.grids.1 + self.format.grid_words()] = limits.word(false);
        self.free.remove(slot);
        self.orders.spread.insert(slot);
    }

    /// Adds what is known of a puzzle that has just started, beyond its clues.
    #[inline(always)]
    pub fn add_marks(&mut self, slot: Slot, puzzle: &Puzzle) {
        if let Some((cell, value)) = puzzle.negated_clue() {
            self.orders.excluded.push((slot, cell * self.format.values + usize::from(value) - 1));
        } else if puzzle.has_pencilmarks() {
            self.write_pencilmarks(slot, puzzle);
        }
    }

    fn write_pencilmarks(&mut self, slot: Slot, puzzle: &Puzzle) {
        let Format { cells, values } = self.format;
        let record = &mut self.positions.0[slot * self.positions.1..][..self.positions.1];
        record.fill(0);
        for cell in 0..cells {
            // A cell's candidates are a run of up to 64 bits, which can touch three words.
            let first = cell * values;
            let bits = u128::from(puzzle.candidates(cell).0) << (first % 32);
            for (word, shift) in record[first / 32..].iter_mut().zip([0, 32, 64]) {
                *word |= (bits >> shift) as u32;
            }
        }
        self.orders.by_position.insert(slot);
    }
}
