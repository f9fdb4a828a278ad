//! The scalar side of the slots during a service: reading their reports, and giving them work.

use std::sync::Arc;

use super::record::{self, Format, MOST_FUEL, fuel, meter};
use super::slots::{Slot, SlotSet};
use super::spread::{Progress, Stop};
use crate::engine::tally::Budget;
use crate::model::{Counters, Grid, Puzzle, ones};

/// What the scalar side knows of the search in one slot.
#[derive(Clone, Copy, Default)]
pub(super) struct Tenant {
    /// The puzzle, unless the search is spread.
    pub puzzle: usize,
    /// The step at which it started, or last reported.
    since: u64,
    /// The cells that were fixed before it started, which the slot counts as fills.
    fixed_before: u32,
    /// The copies that wait elsewhere: those that did when it started, and those it gave away.
    waiting_before: u32,
    given: u32,
    keeps_solution: bool,
}

/// A position from which part of a search starts.
#[derive(Clone)]
pub(super) struct Start {
    /// Its position record.
    words: Arc<[u32]>,
    /// How many older copies would be waiting if the search ran alone.
    waiting: u32,
}

/// How far a slot may go before it reports.
#[derive(Clone, Copy, Default)]
pub(super) struct Fuel {
    pub guesses: u64,
    pub solutions: u64,
    pub keeps_solution: bool,
}

impl Fuel {
    /// What `budget` leaves after `progress`.
    #[inline(always)]
    pub fn after(progress: &Progress, budget: &Budget, is_listing: bool) -> Self {
        let guesses = budget.guesses.saturating_sub(progress.counters.guesses);
        let solutions = budget.solutions.saturating_sub(progress.solutions);
        Self {
            guesses: guesses.min(budget.patience.saturating_sub(progress.barren)).min(MOST_FUEL),
            solutions: solutions.min(if is_listing { 1 } else { MOST_FUEL }),
            keeps_solution: is_listing || progress.solutions == 0,
        }
    }

    #[inline(always)]
    fn word(self, is_root: bool) -> u32 {
        (self.guesses as u32) << fuel::GUESSES.start
            | (self.solutions as u32) << fuel::SOLUTIONS.start
            | u32::from(is_root) << fuel::IS_ROOT.start
            | u32::from(self.keeps_solution) << fuel::KEEPS_SOLUTION.start
    }
}

/// Records end to end, and the words from one to the next.
pub(super) type Records<'a> = (&'a mut [u32], usize);

pub(super) struct Desk<'a> {
    pub format: Format,
    pub grids: Records<'a>,
    pub positions: Records<'a>,
    pub tenants: &'a mut [Tenant],
    pub step: u64,
    /// The slots whose position record holds their oldest copy.
    pub givers: SlotSet,
    /// The slots that are empty or have reported, and have no new orders.
    pub free: SlotSet,
    pub orders: Orders,
}

/// What the planes are to do after a service.
#[derive(Default)]
pub(super) struct Orders {
    /// The slots that start from their position record, and not from their clues.
    pub by_position: SlotSet,
    /// The slots that go on with new fuel.
    pub resumed: SlotSet,
    /// The slots that hold part of a spread search, and those that are to give a copy next time.
    pub spread: SlotSet,
    pub asked: SlotSet,
    /// Candidates to take out of the slots that start from clues: a slot, and a plane.
    pub excluded: Vec<(Slot, usize)>,
}

impl Desk<'_> {
    #[inline(always)]
    fn grid(&self, slot: Slot) -> &[u32] {
        &self.grids.0[slot * self.grids.1..]
    }

    /// What a slot that has reported did since the last time.
    #[inline(always)]
    pub fn progress(&self, slot: Slot, format: Format) -> Progress {
        let (words, tenant) =
            (&self.grid(slot)[format.grid_words()..][..meter::WORDS], &self.tenants[slot]);
        let read = |field| record::read(words, field);
        let (guesses, at_solution) = (read(meter::GUESSES), read(meter::GUESSES_AT_SOLUTION));
        let solutions = read(meter::SOLUTIONS);
        Progress {
            counters: Counters {
                guesses,
                backtracks: read(meter::BACKTRACKS),
                // A first position that is dead fills nothing.
                fills: read(meter::FILLS).saturating_sub(tenant.fixed_before.into()),
                depth: read(meter::DEPTH) + u64::from(tenant.waiting_before),
            },
            solutions,
            lead: if solutions > 0 { at_solution } else { guesses },
            barren: guesses - at_solution,
            longest_barren: 0,
            stop: Stop {
                at_guess: read(meter::AT_GUESS) == 1,
                at_solution: read(meter::AT_SOLUTION) == 1,
                is_exhausted: read(meter::IS_EXHAUSTED) == 1,
            },
        }
    }

    /// The steps for which the tenant has held its slot since it last reported.
    #[inline(always)]
    pub fn steps(&self, slot: Slot) -> u64 {
        self.step - self.tenants[slot].since
    }

    /// Writes the solution that a slot kept, if its `progress` has one, over any grid of that size.
    #[inline(always)]
    pub fn solution(
        &self,
        slot: Slot,
        progress: &Progress,
        format: Format,
        into: &mut Option<Grid>,
    ) {
        if progress.solutions == 0 || !self.tenants[slot].keeps_solution {
            *into = None;
        } else if let Some(grid) = into.as_mut().filter(|grid| grid.values().len() == format.cells)
        {
            format.unpack(self.grid(slot), grid.values_mut());
        } else {
            format.unpack(self.grid(slot), into.insert(Grid::blank(format.cells)).values_mut());
        }
    }

    /// The copy that a slot gave away.
    pub fn gift(&mut self, slot: Slot) -> Option<Start> {
        let tenant = self.givers.contains(slot).then(|| &mut self.tenants[slot])?;
        let words = &self.positions.0[slot * self.positions.1..][..=self.format.position_words()];
        tenant.given += 1;
        Some(Start { words: words.into(), waiting: tenant.waiting_before + tenant.given - 1 })
    }

    /// Lets a slot that has reported go on, as part of a spread search.
    pub fn resume(&mut self, slot: Slot, fuel: Fuel) {
        let has_filled =
            record::read(&self.grid(slot)[self.format.grid_words()..], meter::FILLS) > 0;
        let tenant = &mut self.tenants[slot];
        tenant.fixed_before *= u32::from(!has_filled);
        (tenant.since, tenant.keeps_solution) = (self.step, fuel.keeps_solution);
        self.orders.resumed.insert(slot);
        self.hold_part(slot, fuel);
    }

    /// Starts part of a spread search in a free slot.
    pub fn start_part(&mut self, slot: Slot, start: &Start, fuel: Fuel) {
        let record = &mut self.positions.0[slot * self.positions.1..][..start.words.len()];
        record.copy_from_slice(&start.words);
        self.tenants[slot] = Tenant {
            since: self.step,
            fixed_before: start.words[self.format.position_words()],
            waiting_before: start.waiting,
            keeps_solution: fuel.keeps_solution,
            ..Tenant::default()
        };
        self.orders.by_position.insert(slot);
        self.hold_part(slot, fuel);
    }

    fn hold_part(&mut self, slot: Slot, fuel: Fuel) {
        self.grids.0[slot * self.grids.1 + self.format.grid_words()] = fuel.word(false);
        self.free.remove(slot);
        self.orders.spread.insert(slot);
    }

    /// Starts a puzzle in a free slot, which the caller then takes off the free ones.
    #[inline(always)]
    pub fn start_puzzle(
        &mut self,
        slot: Slot,
        index: usize,
        puzzle: &Puzzle,
        fuel: Fuel,
        format: Format,
    ) {
        let record = &mut self.grids.0[slot * self.grids.1..][..=format.grid_words()];
        format.pack(puzzle.clues().values(), record);
        record[format.grid_words()] = fuel.word(true);
        self.tenants[slot] = Tenant {
            puzzle: index,
            since: self.step,
            fixed_before: puzzle.clue_count() as u32,
            keeps_solution: fuel.keeps_solution,
            ..Tenant::default()
        };
        if let Some((cell, value)) = puzzle.negated_clue() {
            self.orders.excluded.push((slot, cell * format.values + usize::from(value) - 1));
        } else if puzzle.has_pencilmarks() {
            self.write_pencilmarks(slot, puzzle);
        }
    }

    fn write_pencilmarks(&mut self, slot: Slot, puzzle: &Puzzle) {
        let Format { cells, values } = self.format;
        let record = &mut self.positions.0[slot * self.positions.1..][..self.positions.1];
        record.fill(0);
        for cell in 0..cells {
            for bit in ones(puzzle.candidates(cell).0).map(|value| cell * values + value) {
                record[bit / 32] |= 1 << (bit % 32);
            }
        }
        self.orders.by_position.insert(slot);
    }
}
