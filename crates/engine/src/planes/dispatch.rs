//! Who gets which slot: one call's puzzles, and the searches that have spread.

use model::Outcome;
use vector::prefetch;

use super::kernel::Run;
use super::record::Format;
use super::results::Results;
use super::slot_table::{SlotLimits, SlotTable};
use super::slots::{SlotList, SlotSet};
use super::spread::{Client, Rank, Search, WorkQueue};
use super::work::Work;
use crate::tally::End;

/// Other threads are offered parts once searches have been spread for this many steps. A shorter
/// drain is over before a thief would have filled its planes.
const STEPS_BEFORE_SHARING: u64 = 48;
/// Spread searches report at least this often, so that a limit or a withdrawn offer is noticed.
const MOST_STEPS_BETWEEN_REPORTS: u64 = 64;
const FEWEST_STEPS_BETWEEN_REPORTS: u64 = 4;

pub(super) struct Dispatcher<'a, 'b> {
    pub run: &'a mut Run<'b>,
    /// How many of the rows have started.
    started: usize,
    searches: Vec<Search>,
    /// How many parts found no free slot in the last service.
    pub waiting_parts: usize,
    queue: Option<WorkQueue>,
    /// The last step at which a puzzle started.
    last_start: u64,
    pub results: Results,
}

impl<'a, 'b> Dispatcher<'a, 'b> {
    pub fn new(
        run: &'a mut Run<'b>,
        results: Results,
        stolen: Vec<Search>,
        queue: Option<WorkQueue>,
    ) -> Self {
        let (started, waiting_parts, last_start) = Default::default();
        Self { run, started, searches: stolen, waiting_parts, queue, last_start, results }
    }

    /// Which of the three ways to halt ends a search that has had one slot from its start: running
    /// out of copies, at the limit on solutions, and at that on guesses.
    #[inline(always)]
    pub fn final_halts(&self) -> [bool; 3] {
        let (first, budget) = (self.first_limits(), self.run.budget);
        let halts = [true, first.solutions == budget.solutions, first.guesses == budget.guesses];
        halts.map(|is_final| is_final && self.run.on_solution.is_none())
    }

    #[inline(always)]
    pub fn has_puzzles(&self) -> bool {
        self.started < self.run.rows.len()
    }

    #[inline(always)]
    pub fn has_searches(&self) -> bool {
        !self.searches.is_empty()
    }

    fn has_filler(&self) -> bool {
        self.searches.iter().any(Search::has_filler)
    }

    /// The most steps from a service at `step` to the next, while searches are spread.
    pub fn steps_between_reports(&self, step: u64) -> u64 {
        if !self.has_filler() {
            return MOST_STEPS_BETWEEN_REPORTS;
        }
        // A head gives up one copy in each service, and only its deep ones displace the filler. So
        // services come quickly at first, and slow down in case the forecast is wrong.
        let age = step - self.last_start;
        (age / 64).clamp(FEWEST_STEPS_BETWEEN_REPORTS, MOST_STEPS_BETWEEN_REPORTS)
    }

    /// Whether it would offer parts to other threads at `step`.
    #[inline(always)]
    pub fn is_sharing(&self, step: u64) -> bool {
        self.queue.is_some() && step >= self.last_start + STEPS_BEFORE_SHARING
    }

    /// Deals with the reports of the slots that had a puzzle to themselves and have `finished` it or
    /// are `unfinished`, and with those of spread searches, and gives new work to the free slots.
    #[inline(always)]
    pub fn serve(
        &mut self,
        table: &mut SlotTable<'_>,
        [finished, unfinished]: [SlotSet; 2],
        format: Format,
    ) {
        let mut list = [0; _];
        self.results.take(table.reports(), finished.list(&mut list), format, self.run);
        let (budget, is_listing) = (self.run.budget, self.run.on_solution.is_some());
        for slot in unfinished.list(&mut list).iter().map(|&slot| usize::from(slot)) {
            self.searches.push(Search::adopt(slot, table.reports().row(slot), budget, is_listing));
        }
        self.waiting_parts = 0;
        if self.has_searches() {
            self.review_searches(table);
        }
        self.start_follow_ups(table, &mut list, format);
        if self.has_searches() {
            self.start_parts(table);
        }
        self.start_puzzles(table, &mut list, format);
    }

    #[inline(never)]
    fn review_searches(&mut self, table: &mut SlotTable<'_>) {
        let Self { run, searches, results, .. } = self;
        searches.retain_mut(|search| {
            if search.is_withdrawn() {
                return false;
            }
            let Some(end) = search.review(table, &mut run.on_solution) else { return true };
            match search.client {
                Client::Puzzle(row) => {
                    let outcome = Outcome {
                        status: end.status(search.done.solutions, run.budget.solutions),
                        solutions: search.done.solutions,
                        solution: search.first_solution.take(),
                        counters: search.done.counters,
                        handed_over: end == End::HandedOver,
                        nanos: search.steps,
                        note: None,
                    };
                    results.add_spread(row, outcome, run);
                }
                Client::Thread(_) => search.return_result(),
            }
            false
        });
    }

    #[inline(never)]
    fn start_parts(&mut self, table: &mut SlotTable<'_>) {
        let waiting = |searches: &[Search], rank| {
            searches.iter().map(|search| search.count_waiting(rank)).sum::<usize>()
        };
        if self.has_filler() {
            let needed =
                waiting(&self.searches, Rank::Head) + waiting(&self.searches, Rank::Likely);
            let mut lacking = needed.saturating_sub(table.free.len());
            for search in &mut self.searches {
                lacking -= search.evict(lacking, table);
            }
        }
        for rank in [Rank::Head, Rank::Likely, Rank::Unlikely] {
            for search in &mut self.searches {
                search.start_parts(rank, table);
            }
            self.waiting_parts += waiting(&self.searches, rank);
        }
        if let Some(queue) = self.queue.as_ref().filter(|_| self.is_sharing(table.step)) {
            queue.offer(&mut self.searches);
        }
    }

    /// There is room for all, since each answer has just left a slot.
    #[inline(always)]
    fn start_follow_ups(&mut self, table: &mut SlotTable<'_>, list: &mut SlotList, format: Format) {
        let limits = self.first_limits();
        let Some(asker) = &mut self.run.follow_up else { return };
        let answered = &mut self.results.answered;
        answered.retain(|&(row, status, guesses)| asker.follows(row as usize, status, guesses));
        for ((row, ..), &slot) in answered.drain(..).zip(table.free.list(list)) {
            let (slot, puzzle) = (slot.into(), asker.puzzle(row as usize));
            let clues = (puzzle.clues().values(), puzzle.clue_count() as u64);
            table.starter(limits, format).start(slot, row, clues);
            table.add_marks(slot, puzzle);
            table.free.remove(slot);
        }
    }

    #[inline(always)]
    fn start_puzzles(&mut self, table: &mut SlotTable<'_>, list: &mut SlotList, format: Format) {
        if !self.has_puzzles() {
            return;
        }
        let (limits, puzzles) = (self.first_limits(), self.run.puzzles);
        let (free, rows) = (table.free.list(list), &self.run.rows[self.started..]);
        let (values, counts) = (puzzles.clues.values(), &puzzles.clue_counts[..]);
        let solutions = self.run.outcomes.grids.values();
        let mut starter = table.starter(limits, format);
        for (&slot, &row) in free.iter().zip(rows) {
            let clues = &values[row as usize * format.cells..][..format.cells];
            // Its solution will be written, and the puzzle after it in this slot read, within a few steps.
            for at in [0, 40].map(|offset| row as usize * format.cells + offset) {
                prefetch(solutions, at);
                prefetch(values, at + 512 * format.cells);
            }
            starter.start(slot.into(), row, (clues, counts[row as usize]));
        }
        for (&slot, &row) in free.iter().zip(if puzzles.is_plain() { &[] } else { rows }) {
            puzzles.special(row as usize).inspect(|puzzle| table.add_marks(slot.into(), puzzle));
        }
        let (filled, left) = free.split_at(free.len().min(rows.len()));
        table.free = SlotSet::default();
        left.iter().for_each(|&slot| table.free.insert(slot.into()));
        (self.started, self.last_start) = (self.started + filled.len(), table.step);
    }

    #[inline(always)]
    fn first_limits(&self) -> SlotLimits {
        let is_listing = self.run.on_solution.is_some();
        let limits = SlotLimits::after(&Work::default(), &self.run.budget, is_listing);
        SlotLimits { keeps_solution: self.run.outcomes.keeps_grids, ..limits }
    }
}
