//! The kernel's main loop. Between steps of the search, a *service* takes reports out of the planes
//! and puts new work in.

use std::time::{Duration, Instant};

use model::{Cancel, OutcomeList, PuzzleList};
use vector::{Vector, pass};

use super::dispatch::Dispatcher;
use super::driver::{Driver, Threshold};
use super::handout::Owners;
use super::kernel::{Kernel, KernelSpec, Run, SharedTime, Unsettled};
use super::number;
use super::record::{Format, counter, limit};
use super::results::Results;
use super::slot_table::{Orders, SlotState, SlotTable};
use super::slots::SlotSet;
use super::spread::{Search, WorkQueue};
use crate::tally::Budget;

/// What a service costs, in percent of a step's rounds: without moving copies, and with.
const SERVICE_COST: u32 = 65;
const SPREADING_COST: u32 = 500;
/// New puzzles repay an extra round if they are more than this share of the running slots.
const PERCENT_FOR_HEAD_START: u32 = 20;
/// Moving a copy to another slot does not pay in a search that has met no more than this.
const DEAD_ENDS_OF_SHORT_SEARCH: usize = 3;
/// The bound is higher where the last searches may be left, since one that has spread cannot be.
const DEAD_ENDS_OF_SEARCH_TO_LEAVE: usize = 31;
/// How long a thread with nothing to do waits before it looks for their results again.
const PAUSE: Duration = Duration::from_micros(20);

pub(super) struct Service<V> {
    spec: KernelSpec,
    driver: Driver<V>,
    states: Vec<SlotState>,
    results: Results,
    /// The slots that hold part of a spread search, and those of them to steal a copy from.
    spread: V,
    next_victims: V,
    /// A buffer for the copies that are stolen.
    copy: Vec<V>,
    threshold: Threshold,
    step: u64,
    /// The step by which spread searches must report again.
    next_report: u64,
    /// Made when first needed.
    queue: Option<WorkQueue>,
}

impl<V: Vector> Kernel for Service<V> {
    fn solve(&mut self, mut run: Run<'_>) -> Unsettled {
        let start = Instant::now();
        let waited = self.run(&mut run, Vec::new());
        let handout = self.driver.handout.as_mut();
        let mut refused = handout.map(|own| std::mem::take(&mut own.refused)).unwrap_or_default();
        if run.cancel.is_set() || run.follow_up.is_some() {
            return Unsettled::default();
        }
        let nanos = start.elapsed().saturating_sub(waited).as_nanos() as u64;
        let time = SharedTime { nanos, steps: self.results.steps };
        let mut rows = pass!(self.results.finish(&mut run, time));
        if !refused.is_empty() {
            rows.extend(&refused);
            for list in [&mut rows, &mut refused] {
                list.sort_unstable();
                list.dedup();
            }
        }
        Unsettled { rows, refused, left: self.rows_left(), time }
    }
}

impl<V: Vector> Service<V> {
    pub fn new(spec: &KernelSpec) -> Box<Self> {
        Box::new(Self {
            spec: spec.clone(),
            driver: Driver::new(spec),
            states: vec![SlotState::default(); V::SLOTS],
            results: Results::default(),
            spread: V::zeroed(),
            next_victims: V::zeroed(),
            copy: Vec::new(),
            threshold: Threshold::default(),
            step: 0,
            next_report: 0,
            queue: None,
        })
    }

    /// Returns how long this thread waited for others.
    fn run(&mut self, run: &mut Run<'_>, stolen: Vec<Search>) -> Duration {
        // A thief would not know the lines of the puzzles, which a handout needs.
        let may_share = run.may_share && self.driver.handout.is_none();
        let queue = (may_share && rayon::current_num_threads() > 1).then(|| self.queue());
        let (cancel, mut waited) = (run.cancel, Duration::ZERO);
        self.results.reset(run);
        let mut dispatcher = Dispatcher::new(run, std::mem::take(&mut self.results), stolen, queue);
        pass!({
            self.driver.vacate(V::all());
            (self.spread, self.next_victims, self.step, self.next_report) =
                (V::none(), V::none(), 0, 0);
            self.serve(&mut dispatcher);
            while !cancel.is_set() {
                if self.is_nearly_empty(&dispatcher) {
                    // This collects the searches that have ended, and may find one to spread.
                    self.serve(&mut dispatcher);
                    if !dispatcher.has_searches() {
                        break;
                    }
                }
                if !self.driver.slots.busy.is_empty() {
                    self.driver.step(Owners {
                        states: &self.states,
                        lines: &dispatcher.run.puzzles.lines,
                    });
                    self.step += 1;
                    if !self.is_service_due(&dispatcher) {
                        continue;
                    }
                } else if dispatcher.has_searches() {
                    waited += help_or_pause();
                } else {
                    break;
                }
                self.serve(&mut dispatcher);
            }
        });
        self.results = dispatcher.results;
        waited
    }

    #[inline(always)]
    fn is_nearly_empty(&self, dispatcher: &Dispatcher<'_, '_>) -> bool {
        let slots = &self.driver.slots;
        let most = dispatcher.run.may_leave;
        let is_ending = most > 0 && !dispatcher.has_puzzles() && !dispatcher.has_searches();
        is_ending && (slots.busy & !slots.halted()).count() <= most
    }

    /// The rows of the searches that are still in their slots, in rising order.
    fn rows_left(&self) -> Vec<u32> {
        let mut list = [0; _];
        let slots = SlotSet::of(self.driver.slots.busy).list(&mut list);
        let mut rows = Vec::from_iter(slots.iter().map(|&slot| self.states[usize::from(slot)].row));
        rows.sort_unstable();
        rows
    }

    fn queue(&mut self) -> WorkQueue {
        let new = || {
            let spec = self.spec.clone();
            WorkQueue::new(Box::new(move |searches| {
                let mut outcomes = OutcomeList::new();
                let mut run = Run {
                    puzzles: &PuzzleList::new(&spec.layout),
                    rows: &[],
                    outcomes: &mut outcomes,
                    budget: Budget::UNLIMITED,
                    // A run that is cancelled withdraws its offers.
                    cancel: &Cancel::default(),
                    on_solution: None,
                    follow_up: None,
                    may_share: true,
                    may_leave: 0,
                };
                Self::new(&spec).run(&mut run, searches);
            }))
        };
        self.queue.get_or_insert_with(new).clone()
    }

    /// The slots that have a copy worth stealing.
    #[inline(always)]
    fn possible_victims(&self, run: &Run<'_>) -> V {
        let Driver { slots, stack, counters, .. } = &self.driver;
        let long = if run.may_leave > 0 {
            counters.looks_long(DEAD_ENDS_OF_SEARCH_TO_LEAVE)
        } else {
            counters.looks_long(DEAD_ENDS_OF_SHORT_SEARCH)
        };
        stack.has_copy() & (self.spread | (long & !slots.halted()))
    }

    #[inline(always)]
    fn is_service_due(&mut self, dispatcher: &Dispatcher<'_, '_>) -> bool {
        let slots = &self.driver.slots;
        let active = (slots.busy & !slots.halted()).count();
        let idle = V::SLOTS as u32 - active;
        let is_overdue = self.step >= self.next_report;
        if active == 0
            || (is_overdue && (dispatcher.has_searches() || dispatcher.is_sharing(self.step)))
        {
            return true;
        } else if dispatcher.has_puzzles() {
            return self.threshold.is_due(idle, SERVICE_COST, V::SLOTS as u32);
        }
        // An idle slot waits only if there is work for it.
        let work = match dispatcher.waiting_parts {
            0 => self.possible_victims(dispatcher.run).count(),
            parts => parts as u32,
        };
        let (may_go_on, cost) = match dispatcher.run.follow_up {
            Some(_) if dispatcher.has_searches() => (slots.halted(), SPREADING_COST / 2),
            Some(_) => (slots.halted(), SERVICE_COST),
            None => (slots.at_guess | (slots.at_solution & self.spread), SPREADING_COST),
        };
        self.threshold.is_due(idle.min(work + may_go_on.count()), cost, active + 1)
    }

    fn serve(&mut self, dispatcher: &mut Dispatcher<'_, '_>) {
        pass!({
            // A follow-up takes the slot of the puzzle before it.
            let is_crowded = dispatcher.run.follow_up.is_some()
                && 2 * self.driver.slots.busy.count() as usize > V::SLOTS;
            let wants_copies =
                !dispatcher.has_puzzles() && dispatcher.waiting_parts == 0 && !is_crowded;
            let victims = self.possible_victims(dispatcher.run)
                & (self.next_victims | V::all_if(wants_copies));
            let reporting = self.driver.slots.halted() | self.spread | victims;
            self.take_reports(reporting, victims, dispatcher.run.outcomes.keeps_grids);

            let (slots, alone) = (&self.driver.slots, reporting & !self.spread);
            let [exhausted, at_solution, at_guess] = dispatcher.final_halts();
            let finished = (slots.exhausted & V::all_if(exhausted))
                | (slots.at_solution & V::all_if(at_solution))
                | (slots.at_guess & V::all_if(at_guess));
            let alone = [SlotSet::of(alone & finished), SlotSet::of(alone & !finished)];
            let free = reporting | !self.driver.slots.busy;
            let mut table = SlotTable {
                format: Format::of(&self.spec.layout),
                grids: self.driver.io.grids.records(),
                positions: self.driver.io.positions.records(),
                states: &mut self.states,
                splits: self.driver.handout.as_ref().map_or(&[], |handout| &handout.waiting),
                step: self.step,
                victims: SlotSet::of(victims),
                free: SlotSet::of(free),
                orders: Orders::default(),
            };
            match table.format {
                // As a constant, it lets the copies of each grid unroll.
                Format { cells: 81, values: 9 } => {
                    dispatcher.serve(&mut table, alone, Format::CLASSIC)
                }
                format => dispatcher.serve(&mut table, alone, format),
            }
            let SlotTable { free: left_free, orders, .. } = table;
            self.next_report = self.step + dispatcher.steps_between_reports(self.step);
            let resumed: V = orders.resumed.to_plane();
            self.driver.vacate(free & !resumed);
            self.follow(&orders, free & !resumed & !left_free.to_plane::<V>(), resumed);
        });
    }

    #[inline(always)]
    fn take_reports(&mut self, reporting: V, victims: V, has_grids: bool) {
        let driver = &mut self.driver;
        if !reporting.is_empty() {
            driver.keep_solutions();
            driver.counters.get_mut(counter::AT_GUESS)[0] = driver.slots.at_guess;
            driver.counters.get_mut(counter::AT_SOLUTION)[0] = driver.slots.at_solution;
            driver.counters.get_mut(counter::IS_EXHAUSTED)[0] = driver.slots.exhausted;
            driver.io.report(&driver.counters.words, reporting, has_grids);
        }
        if !victims.is_empty() {
            self.copy.resize(driver.board.copied_planes().len(), V::none());
            let frame = driver.stack.steal_oldest(victims, &mut self.copy);
            driver.board.take_sides(&frame.split, V::none(), victims, &mut driver.removal);
            driver.io.write_positions(
                &driver.board,
                (&self.copy, &driver.removal, &frame.fixed),
                victims,
            );
        }
    }

    /// Sets the `started` and the `resumed` slots going.
    #[inline(always)]
    fn follow(&mut self, orders: &Orders, started: V, resumed: V) {
        (self.spread, self.next_victims) =
            (orders.spread.to_plane(), orders.next_victims.to_plane());
        if (started | resumed).is_empty() {
            return;
        }
        let Driver { board, io, counters, slots, has_newcomers, .. } = &mut self.driver;
        let by_position: V = orders.by_position.to_plane();
        let limits = io.load_grids(&mut board.cells, started | resumed, started & !by_position);
        counters.restart(started | resumed, limits);
        slots.is_root |= started & limits[limit::IS_ROOT.start];
        for &(slot, candidate) in &orders.excluded {
            board.cells.candidates[candidate].lanes_mut()[slot / 32] &= !(1 << (slot % 32));
        }
        if !by_position.is_empty() {
            io.load_positions(&mut board.cells, by_position);
        }
        if !started.is_empty() {
            board.after_load(started);
            number::clear(&mut counters.fixed, started);
        }
        *has_newcomers |= !(started & slots.is_root).is_empty();
        slots.busy |= started;
        slots.running |= started;
        // Clues have more consequences than a guess, so they get a head start.
        if 100 * (started & !by_position).count() > PERCENT_FOR_HEAD_START * slots.running.count() {
            board.quick_round();
        }
        slots.ready |= std::mem::replace(&mut slots.at_guess, V::none());
        slots.at_leaf |= std::mem::replace(&mut slots.at_solution, V::none());
    }
}

/// Runs a task of the pool, such as stealing from a thief, and returns how long that took.
fn help_or_pause() -> Duration {
    let start = Instant::now();
    if rayon::yield_now() != Some(rayon::Yield::Executed) {
        std::thread::sleep(PAUSE);
    }
    start.elapsed()
}
