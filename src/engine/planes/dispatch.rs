//! Who gets which slot: one call's puzzles, and the searches that have spread.

use super::Run;
use super::desk::{Desk, Fuel};
use super::record::Format;
use super::slots::{SlotList, SlotSet};
use super::spread::{Client, Lender, Progress, Search};
use crate::engine::tally::End;

/// Other threads are offered parts once searches have been spread for this many steps. A shorter
/// drain is over before a borrower would have filled its planes.
const STEPS_BEFORE_LENDING: u64 = 48;

pub(super) struct Dispatcher<'a, 'b> {
    pub run: &'a mut Run<'b>,
    /// The next puzzle to start.
    next: usize,
    searches: Vec<Search>,
    /// How many parts found no free slot in the last service.
    pub waiting_parts: usize,
    lender: Option<Lender>,
    /// The last step at which a puzzle started.
    last_start: u64,
    pub ledger: Ledger,
}

/// What is known of finished puzzles besides their outcomes.
pub(super) struct Ledger {
    /// For each puzzle, the steps for which it held slots.
    pub steps: Vec<u64>,
    /// The puzzles that were cut off or have no solution.
    pub unsettled: Vec<usize>,
    /// The puzzles that may yet be followed up.
    answered: Vec<usize>,
}

impl Ledger {
    /// Completes a puzzle's outcome, apart from its solution and its time.
    #[inline(always)]
    fn record(&mut self, run: &mut Run<'_>, puzzle: usize, end: End, done: &Progress, steps: u64) {
        let outcome = &mut run.outcomes[puzzle];
        end.record(done.counters, done.solutions, run.budget.solutions, outcome);
        self.steps[puzzle] = steps;
        if run.follow_up.is_some() {
            self.answered.push(puzzle);
        } else if end != End::Finished || done.solutions == 0 {
            self.unsettled.push(puzzle);
        }
    }
}

impl<'a, 'b> Dispatcher<'a, 'b> {
    pub fn new(run: &'a mut Run<'b>, borrowed: Vec<Search>, lender: Option<Lender>) -> Self {
        let ledger = Ledger {
            steps: vec![0; run.puzzles.len()],
            unsettled: Vec::new(),
            answered: Vec::new(),
        };
        let (next, waiting_parts, last_start) = Default::default();
        Self { run, next, searches: borrowed, waiting_parts, lender, last_start, ledger }
    }

    #[inline(always)]
    pub fn has_puzzles(&self) -> bool {
        self.next < self.run.puzzles.len()
    }

    #[inline(always)]
    pub fn has_searches(&self) -> bool {
        !self.searches.is_empty()
    }

    /// Whether it would lend parts at `step`.
    #[inline(always)]
    pub fn is_lending(&self, step: u64) -> bool {
        self.lender.is_some() && step >= self.last_start + STEPS_BEFORE_LENDING
    }

    /// Deals with the reports of the slots that had a puzzle to themselves, and of spread searches,
    /// and gives new work to the free slots.
    #[inline(always)]
    pub fn serve(&mut self, desk: &mut Desk<'_>, alone: SlotSet, format: Format) {
        let mut list = [0; _];
        self.finish_puzzles(desk, alone.list(&mut list), format);
        self.waiting_parts = 0;
        if self.has_searches() {
            self.review_searches(desk);
        }
        self.start_follow_ups(desk, &mut list, format);
        if self.has_searches() {
            self.start_parts(desk);
        }
        self.start_puzzles(desk, &mut list, format);
    }

    #[inline(always)]
    fn finish_puzzles(&mut self, desk: &mut Desk<'_>, slots: &[u16], format: Format) {
        let (budget, is_listing) = (self.run.budget, self.run.on_solution.is_some());
        for slot in slots.iter().map(|&slot| usize::from(slot)) {
            let (progress, puzzle) = (desk.progress(slot, format), desk.tenants[slot].puzzle);
            let is_over = progress.stop.is_exhausted | (progress.solutions == budget.solutions);
            match if is_over { Some(End::Finished) } else { progress.cut(&budget) } {
                Some(end) if !is_listing => {
                    desk.solution(slot, &progress, format, &mut self.run.outcomes[puzzle].solution);
                    self.ledger.record(self.run, puzzle, end, &progress, desk.steps(slot));
                }
                _ => self.searches.push(Search::adopt(slot, puzzle, budget, is_listing)),
            }
        }
    }

    #[inline(never)]
    fn review_searches(&mut self, desk: &mut Desk<'_>) {
        let Self { run, searches, ledger, .. } = self;
        searches.retain_mut(|search| {
            if search.is_recalled() {
                return false;
            }
            let Some(end) = search.review(desk, &mut run.on_solution) else { return true };
            match &search.client {
                &Client::Puzzle(puzzle) => {
                    run.outcomes[puzzle].solution = search.first_solution.take();
                    ledger.record(run, puzzle, end, &search.done, search.steps);
                }
                Client::Lender(loan) => search.repay(&loan.clone()),
            }
            false
        });
    }

    #[inline(never)]
    fn start_parts(&mut self, desk: &mut Desk<'_>) {
        let searches = &mut self.searches;
        // Heads go first, since all else waits for them.
        searches.iter_mut().for_each(|search| _ = search.start_parts(1, desk));
        self.waiting_parts =
            searches.iter_mut().map(|search| search.start_parts(usize::MAX, desk)).sum();
        if let Some(lender) = self.lender.as_ref().filter(|_| self.is_lending(desk.step)) {
            lender.offer(&mut self.searches);
        }
    }

    /// There is room for all, since each answer has just left a slot.
    #[inline(always)]
    fn start_follow_ups(&mut self, desk: &mut Desk<'_>, list: &mut SlotList, format: Format) {
        let Run { follow_up: Some(asker), outcomes, budget, .. } = &mut *self.run else { return };
        let fuel =
            Fuel { keeps_solution: false, ..Fuel::after(&Progress::default(), budget, false) };
        self.ledger.answered.retain(|&index| asker.follows(index, &outcomes[index]));
        for (index, &slot) in self.ledger.answered.drain(..).zip(desk.free.list(list)) {
            desk.start_puzzle(slot.into(), index, asker.puzzle(index), fuel, format);
            desk.free.remove(slot.into());
        }
    }

    #[inline(always)]
    fn start_puzzles(&mut self, desk: &mut Desk<'_>, list: &mut SlotList, format: Format) {
        if !self.has_puzzles() {
            return;
        }
        let is_listing = self.run.on_solution.is_some();
        let fuel = Fuel::after(&Progress::default(), &self.run.budget, is_listing);
        let (free, puzzles) = (desk.free.list(list), &self.run.puzzles[self.next..]);
        let outcomes = &mut self.run.outcomes[self.next..];
        for (offset, ((&slot, puzzle), outcome)) in
            free.iter().zip(puzzles).zip(outcomes).enumerate()
        {
            // Touched here, in order, it is prefetched. Puzzles finish in any order.
            outcome.note = None;
            desk.start_puzzle(slot.into(), self.next + offset, puzzle, fuel, format);
        }
        let (filled, left) = free.split_at(free.len().min(puzzles.len()));
        desk.free = SlotSet::default();
        left.iter().for_each(|&slot| desk.free.insert(slot.into()));
        (self.next, self.last_start) = (self.next + filled.len(), desk.step);
    }
}
