//! The kernel's main loop. Between steps of the search, a *service* takes reports out of the planes
//! and puts new work in.

use std::time::{Duration, Instant};

use super::backends::pass;
use super::desk::{Desk, Orders, Tenant};
use super::dispatch::{Dispatcher, Ledger};
use super::driver::{Driver, Toll};
use super::number;
use super::record::{Format, fuel, meter};
use super::slots::SlotSet;
use super::spread::{Lender, Search};
use super::vector::Vector;
use super::{Kernel, Recipe, Run};
use crate::engine::tally::Budget;
use crate::model::Cancel;

/// What a service costs, in percent of a step's rounds: without moving copies, and with.
const SERVICE_PRICE: u32 = 55;
const SPREADING_PRICE: u32 = 500;
/// New puzzles repay an extra round if they are more than this share of the running slots.
const PERCENT_FOR_HEAD_START: u32 = 20;
/// Spread searches report at least this often, so that a limit or a recall is noticed.
const STEPS_BETWEEN_REPORTS: u64 = 64;
/// How long a thread with nothing to do waits before it looks for returned loans again.
const PAUSE: Duration = Duration::from_micros(20);

pub(super) struct Service<V> {
    recipe: Recipe,
    driver: Driver<V>,
    tenants: Vec<Tenant>,
    /// The slots that hold part of a spread search, and those of them that are to give a copy.
    spread: V,
    asked: V,
    /// A buffer for the copies that they give.
    copy: Vec<V>,
    toll: Toll,
    step: u64,
    last_service: u64,
    /// Made when first needed.
    lender: Option<Lender>,
}

impl<V: Vector> Kernel for Service<V> {
    fn solve(&mut self, mut run: Run<'_>) -> Vec<usize> {
        let start = Instant::now();
        let (Ledger { steps, unsettled, .. }, waited) = self.run(&mut run, Vec::new());
        let nanos = start.elapsed().saturating_sub(waited).as_nanos();
        let nanos_per_step = nanos as f64 / steps.iter().sum::<u64>().max(1) as f64;
        for (outcome, steps) in run.outcomes.iter_mut().zip(steps) {
            // By way of `i64`, each conversion is one instruction.
            outcome.nanos = (steps as i64 as f64 * nanos_per_step + 0.5) as i64 as u64;
        }
        unsettled
    }
}

impl<V: Vector> Service<V> {
    pub fn new(recipe: &Recipe) -> Box<Self> {
        Box::new(Self {
            recipe: recipe.clone(),
            driver: Driver::new(recipe),
            tenants: vec![Tenant::default(); V::SLOTS],
            spread: V::zeroed(),
            asked: V::zeroed(),
            copy: Vec::new(),
            toll: Toll::default(),
            step: 0,
            last_service: 0,
            lender: None,
        })
    }

    /// Also returns how long this thread waited for others.
    fn run(&mut self, run: &mut Run<'_>, borrowed: Vec<Search>) -> (Ledger, Duration) {
        let lender = (run.may_lend && rayon::current_num_threads() > 1).then(|| self.lender());
        let (cancel, mut waited) = (run.cancel, Duration::ZERO);
        let mut dispatcher = Dispatcher::new(run, borrowed, lender);
        pass!({
            self.driver.vacate(V::all());
            (self.spread, self.asked, self.step, self.last_service) = (V::none(), V::none(), 0, 0);
            self.serve(&mut dispatcher);
            while !cancel.is_set() {
                if !self.driver.slots.busy.is_empty() {
                    self.driver.step();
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
        (dispatcher.ledger, waited)
    }

    fn lender(&mut self) -> Lender {
        let new = || {
            let recipe = self.recipe.clone();
            Lender::new(Box::new(move |searches| {
                let mut run = Run {
                    puzzles: &[],
                    outcomes: &mut [],
                    budget: Budget::UNLIMITED,
                    // A lender that is cancelled recalls its loans.
                    cancel: &Cancel::default(),
                    on_solution: None,
                    follow_up: None,
                    may_lend: true,
                };
                Self::new(&recipe).run(&mut run, searches);
            }))
        };
        self.lender.get_or_insert_with(new).clone()
    }

    /// The slots that could give a copy away.
    #[inline(always)]
    fn able_to_give(&self) -> V {
        let Driver { slots, stack, meters, .. } = &self.driver;
        stack.has_copy() & (self.spread | (meters.looks_long() & !slots.halted()))
    }

    #[inline(always)]
    fn is_service_due(&mut self, dispatcher: &Dispatcher<'_, '_>) -> bool {
        let slots = &self.driver.slots;
        let active = (slots.busy & !slots.halted()).count();
        let idle = V::SLOTS as u32 - active;
        let is_overdue = self.step >= self.last_service + STEPS_BETWEEN_REPORTS;
        if active == 0
            || (is_overdue && (dispatcher.has_searches() || dispatcher.is_lending(self.step)))
        {
            return true;
        } else if dispatcher.has_puzzles() {
            return self.toll.is_due(idle, SERVICE_PRICE, V::SLOTS as u32);
        }
        // An idle slot waits only if there is work for it.
        let work = match dispatcher.waiting_parts {
            0 => self.able_to_give().count(),
            parts => parts as u32,
        };
        let (may_go_on, price) = match dispatcher.run.follow_up {
            Some(_) if dispatcher.has_searches() => (slots.halted(), SPREADING_PRICE / 2),
            Some(_) => (slots.halted(), SERVICE_PRICE),
            None => (slots.at_guess | (slots.at_solution & self.spread), SPREADING_PRICE),
        };
        self.toll.is_due(idle.min(work + may_go_on.count()), price, active + 1)
    }

    fn serve(&mut self, dispatcher: &mut Dispatcher<'_, '_>) {
        pass!({
            self.last_service = self.step;
            // A follow-up takes the slot of the puzzle before it.
            let is_crowded = dispatcher.run.follow_up.is_some()
                && 2 * self.driver.slots.busy.count() as usize > V::SLOTS;
            let wants_copies =
                !dispatcher.has_puzzles() && dispatcher.waiting_parts == 0 && !is_crowded;
            let givers = self.able_to_give() & (self.asked | V::all_if(wants_copies));
            let reporting = self.driver.slots.halted() | self.spread | givers;
            self.take_reports(reporting, givers);

            let free = reporting | !self.driver.slots.busy;
            let mut desk = Desk {
                format: Format::of(&self.recipe.layout),
                grids: self.driver.port.grids.records(),
                positions: self.driver.port.positions.records(),
                tenants: &mut self.tenants,
                step: self.step,
                givers: SlotSet::of(givers),
                free: SlotSet::of(free),
                orders: Orders::default(),
            };
            let alone = SlotSet::of(reporting & !self.spread);
            match desk.format {
                // As a constant, it lets the copies of each grid unroll.
                Format { cells: 81, values: 9 } => {
                    dispatcher.serve(&mut desk, alone, Format::CLASSIC)
                }
                format => dispatcher.serve(&mut desk, alone, format),
            }
            let Desk { free: left_free, orders, .. } = desk;
            let resumed: V = orders.resumed.to_plane();
            self.driver.vacate(free & !resumed);
            self.follow(&orders, free & !resumed & !left_free.to_plane::<V>(), resumed);
        });
    }

    #[inline(always)]
    fn take_reports(&mut self, reporting: V, givers: V) {
        let driver = &mut self.driver;
        if !reporting.is_empty() {
            driver.keep_solutions();
            driver.meters.get_mut(meter::AT_GUESS)[0] = driver.slots.at_guess;
            driver.meters.get_mut(meter::AT_SOLUTION)[0] = driver.slots.at_solution;
            driver.meters.get_mut(meter::IS_EXHAUSTED)[0] = driver.slots.exhausted;
            driver.port.report(&driver.meters.words, reporting);
        }
        if !givers.is_empty() {
            self.copy.resize(driver.board.copied_planes().len(), V::none());
            let note = driver.stack.give_oldest(givers, &mut self.copy);
            driver.board.take_sides(&note.split, V::none(), givers, &mut driver.removal);
            driver.port.give_positions(
                &driver.board,
                (&self.copy, &driver.removal, &note.fixed),
                givers,
            );
        }
    }

    /// Sets the `started` and the `resumed` slots going.
    #[inline(always)]
    fn follow(&mut self, orders: &Orders, started: V, resumed: V) {
        (self.spread, self.asked) = (orders.spread.to_plane(), orders.asked.to_plane());
        if (started | resumed).is_empty() {
            return;
        }
        let Driver { board, port, meters, slots, .. } = &mut self.driver;
        let by_position: V = orders.by_position.to_plane();
        let fuel = port.load_grids(&mut board.cells, started | resumed, started & !by_position);
        meters.refuel(started | resumed, fuel);
        slots.is_root |= started & fuel[fuel::IS_ROOT.start];
        for &(slot, candidate) in &orders.excluded {
            board.cells.candidates[candidate].lanes_mut()[slot / 32] &= !(1 << (slot % 32));
        }
        if !by_position.is_empty() {
            port.load_positions(&mut board.cells, by_position);
        }
        if !started.is_empty() {
            board.after_load(started);
            number::clear(&mut meters.fixed, started);
        }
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

/// Runs a task of the pool, such as borrowing from a borrower, and returns how long that took.
fn help_or_pause() -> Duration {
    let start = Instant::now();
    if rayon::yield_now() != Some(rayon::Yield::Executed) {
        std::thread::sleep(PAUSE);
    }
    start.elapsed()
}
