//! The parts of one spread search, and adding them up.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Weak};

use model::Grid;

use super::forecast::{FEWEST_GUESSES, Forecast};
use super::offer::{Offer, Returned};
use super::part::{Part, State};
use crate::planes::slot_table::{SlotLimits, SlotTable};
use crate::planes::slots::Slot;
use crate::planes::work::Work;
use crate::tally::{Budget, End, OnSolution};

/// How many solutions may wait for their turn to be listed.
const LISTED_AHEAD: u64 = 1 << 14;
/// A search with a horizon keeps this many parts waiting near its head, where work is least likely
/// to be wasted.
const WAITING_NEAR_HEAD: usize = 16;
/// A part is taken back from another thread only if it is forecast to begin this many times too late.
const SURELY_WASTED: f64 = 16.0;

/// Whom a search is for.
pub(in crate::planes) enum Client {
    Puzzle(u32),
    Thread(Weak<Offer>),
}

/// The order in which waiting parts get slots.
#[derive(Clone, Copy)]
pub(in crate::planes) enum Rank {
    /// All else waits for it.
    Head,
    /// It is forecast to begin before the cut.
    Likely,
    /// It only fills a slot that would be idle.
    Unlikely,
}

pub(in crate::planes) struct Search {
    pub client: Client,
    budget: Budget,
    is_listing: bool,
    /// The parts before the head.
    pub done: Work,
    pub first_solution: Option<Grid>,
    /// The steps of all its slots, wasted ones too.
    pub steps: u64,
    listed: u64,
    /// Boxed, since every review moves each of them.
    parts: VecDeque<Box<Part>>,
    /// How many of the parts lie before the horizon.
    in_sight: usize,
    /// How many of those are forecast to begin before the cut.
    likely: usize,
    /// The guesses that evictions have thrown away.
    lost: u64,
    /// The open cells of the largest subtree before the head.
    widest: u32,
    guesses_seen: u64,
    forecast: Option<Forecast>,
}

impl Search {
    /// The search that has had `slot` to itself so far.
    pub fn adopt(slot: Slot, row: u32, budget: Budget, is_listing: bool) -> Self {
        Self::new(Client::Puzzle(row), budget, is_listing, Part::whole(slot))
    }

    /// The search of a part that another thread offered, unless that is gone.
    pub(super) fn stolen(offered: Weak<Offer>) -> Option<Self> {
        let offer = offered.upgrade().filter(|offer| offer.take())?;
        let part = Part::waiting(offer.start.clone(), 0);
        let search = Self::new(Client::Thread(offered), offer.budget(), false, part);
        Some(Self { forecast: offer.forecast, ..search })
    }

    fn new(client: Client, budget: Budget, is_listing: bool, part: Part) -> Self {
        Self {
            client,
            budget,
            is_listing,
            done: Work::default(),
            first_solution: None,
            steps: 0,
            listed: 0,
            parts: [Box::new(part)].into(),
            in_sight: 0,
            likely: 0,
            lost: 0,
            widest: 0,
            guesses_seen: 0,
            forecast: None,
        }
    }

    pub fn is_withdrawn(&self) -> bool {
        matches!(&self.client, Client::Thread(offer) if offer.strong_count() == 0)
    }

    fn offer_taken(&self) -> Option<Arc<Offer>> {
        if let Client::Thread(offer) = &self.client { offer.upgrade() } else { None }
    }

    /// Passes the result of a stolen search back to its owner.
    pub fn return_result(&mut self) {
        if let Some(offer) = self.offer_taken() {
            let solution = self.first_solution.take();
            let _ = offer.result.set(Returned { work: self.done, solution, steps: self.steps });
        }
    }

    /// Takes in the reports of its parts. Unless that ends it, it lets their slots go on.
    pub fn review(
        &mut self,
        table: &mut SlotTable<'_>,
        each: &mut Option<OnSolution<'_>>,
    ) -> Option<End> {
        self.collect_reports(table);
        if let Some(offer) = self.offer_taken() {
            self.budget = offer.budget();
            if self.done.may_overshoot(&self.budget) {
                // The owner will see that too, and search it again.
                self.done.stop.is_exhausted = false;
                return Some(End::GaveUp);
            }
        }
        let end = self.advance_head(each);
        if end.is_none() {
            self.resume_parts(table);
        }
        end
    }

    fn collect_reports(&mut self, table: &mut SlotTable<'_>) {
        let count = self.parts.len();
        for index in 0..count {
            let Some(mut part) = self.parts.pop_front() else { break };
            let (steps, stolen) = part.collect_report(table);
            self.steps += steps;
            // Finished parts would else pile up behind a slow one. The head stays apart, since it
            // may be the whole search, which cannot start again.
            let has_other_than_head = index > 1 && self.parts.len() > count - index;
            match self.parts.back_mut() {
                Some(last) if has_other_than_head && last.can_absorb(&part) => {
                    last.absorb(*part, self.is_listing);
                }
                _ => self.parts.push_back(part),
            }
            self.parts.extend(stolen.map(Box::new));
        }
    }

    fn advance_head(&mut self, each: &mut Option<OnSolution<'_>>) -> Option<End> {
        while let Some(head) = self.parts.front_mut() {
            // The other side of the guess that the head comes from is done.
            let start = head.start.as_ref().filter(|_| head.generation > 0);
            self.widest = self.widest.max(start.map_or(0, |start| start.open));
            let total = self.done.then(&head.work);
            if total.may_overshoot(&self.budget) {
                self.restart(0..1);
                return None;
            }
            for (solution, so_far) in head.found.drain(..) {
                let so_far = self.done.then(&so_far);
                self.first_solution.get_or_insert_with(|| solution.clone());
                // A head that starts again finds its solutions again.
                let Some(each) = each.as_mut().filter(|_| so_far.solutions > self.listed) else {
                    continue;
                };
                self.listed = so_far.solutions;
                let flow = each(solution, so_far.counters);
                if flow == ControlFlow::Break(()) && so_far.solutions < self.budget.solutions {
                    self.done = so_far;
                    return Some(End::GaveUp);
                }
            }
            let cut = total.cut(&self.budget);
            match head.state {
                _ if cut.is_some() => {
                    self.done = total;
                    return cut;
                }
                State::Finished => self.done = total,
                State::Stopped => {
                    self.restart(0..1);
                    return None;
                }
                _ => return None,
            }
            self.parts.pop_front();
        }
        Some(End::Finished)
    }

    /// Puts these parts back to their start, and drops all that came out of them.
    fn restart(&mut self, range: Range<usize>) {
        let (mut index, mut restarted) = (0, None);
        self.parts.retain_mut(|part| {
            let is_descendant = restarted.is_some_and(|generation| part.generation > generation);
            if !is_descendant {
                restarted = range.contains(&index).then(|| part.restart());
            }
            index += 1;
            !is_descendant
        });
    }

    /// Brings the forecast up to date, and ranks the parts by it.
    fn update_forecast(&mut self) {
        let seen = self.parts.iter().fold(self.done, |sum, part| sum.then(&part.work));
        self.guesses_seen = seen.counters.guesses;
        self.forecast =
            Forecast::new(&self.done, self.widest, &seen, &self.budget).or(self.forecast);
        self.likely = self.parts.len();
        let Some(forecast) = &self.forecast else { return };
        let mut before = 0.0;
        for (index, part) in self.parts.iter_mut().enumerate() {
            if before > forecast.room {
                self.likely = self.likely.min(index);
            }
            if before > SURELY_WASTED * forecast.room {
                part.withdraw_offer();
            } else {
                before += part.size(forecast);
            }
        }
    }

    /// Finds the horizon, and gives each part before it the limits that those before it leave.
    fn resume_parts(&mut self, table: &mut SlotTable<'_>) {
        self.update_forecast();
        if let State::Offered(offer) = &self.parts[0].state {
            offer.lower_budget(self.done.leaves(&self.budget));
        }
        let (mut sum, mut budget) = (self.done, self.budget);
        self.in_sight = self.parts.len();
        for (index, part) in self.parts.iter_mut().enumerate() {
            sum = sum.then(&part.work);
            part.limits = SlotLimits::after(&sum, &budget, self.is_listing);
            // An earlier part's solution may yet be lost, if that part starts again.
            part.limits.keeps_solution =
                self.is_listing || self.done.solutions + part.work.solutions == 0;
            let is_past_limit = part.limits.guesses == 0 || part.limits.solutions == 0;
            if index > 0 && is_past_limit {
                part.stop();
                self.in_sight = index;
                break;
            }
            if let State::Running(slot) = part.state {
                table.resume(slot, part.limits);
            }
            if index == 0 && self.is_listing {
                budget.solutions = budget.solutions.min(sum.solutions + LISTED_AHEAD);
            }
        }
        if self.in_sight < self.parts.len() {
            self.restart(self.in_sight + 1..self.parts.len());
        }
        self.likely = self.likely.min(self.in_sight);
        if self.in_sight < self.parts.len() || self.has_filler() {
            self.steal_near_head(table);
        }
    }

    fn steal_near_head(&self, table: &mut SlotTable<'_>) {
        let mut waiting = 0;
        for part in self.parts.iter().take(self.likely) {
            match part.state {
                State::Running(slot) => table.orders.next_victims.insert(slot),
                State::Waiting => waiting += 1,
                _ => {}
            }
            if waiting == WAITING_NEAR_HEAD {
                break;
            }
        }
    }

    /// Offers the parts that wait to other threads.
    pub(super) fn offer(&mut self, offers: &mut Vec<Weak<Offer>>) {
        let budget = Budget { patience: self.budget.patience, ..self.done.leaves(&self.budget) };
        // A search for many solutions first learns how large its parts are.
        if self.forecast.is_none() && budget.solutions > 2 && self.guesses_seen < FEWEST_GUESSES {
            return;
        }
        // The head stays, or nobody would know its exact budget.
        for part in self.parts.iter_mut().take(self.likely).skip(1) {
            if let (State::Waiting, Some(start)) = (&part.state, &part.start)
                && self.forecast.is_none_or(|known| known.size(start.open) <= known.room)
            {
                let offer = Offer::new(start.clone(), self.forecast, budget);
                offers.push(Arc::downgrade(&offer));
                part.state = State::Offered(offer);
            }
        }
    }

    /// Whether slots work on unlikely parts that may be evicted.
    pub fn has_filler(&self) -> bool {
        let is_running = |part: &Part| matches!(part.state, State::Running(_));
        self.may_evict()
            && self.parts.range(self.range_of(Rank::Unlikely)).any(|part| is_running(part))
    }

    fn may_evict(&self) -> bool {
        self.forecast.is_some_and(|forecast| self.lost < forecast.bearable_loss)
    }

    /// How many parts of this `rank` wait for a slot.
    pub fn count_waiting(&self, rank: Rank) -> usize {
        self.parts.range(self.range_of(rank)).filter(|part| part.is_waiting()).count()
    }

    /// Starts the waiting parts of this `rank` in order, while there are free slots.
    pub fn start_parts(&mut self, rank: Rank, table: &mut SlotTable<'_>) {
        for part in self.parts.range_mut(self.range_of(rank)).filter(|part| part.is_waiting()) {
            let Some(slot) = table.free.first() else { return };
            part.start_in(slot, table);
        }
    }

    fn range_of(&self, rank: Rank) -> Range<usize> {
        match rank {
            Rank::Head => 0..1,
            Rank::Likely => 1..self.likely.max(1),
            Rank::Unlikely => self.likely.max(1)..self.in_sight.max(1),
        }
    }

    /// Frees up to `wanted` slots of those that work furthest past the forecast cut, and returns how
    /// many. Their parts will start again.
    pub fn evict(&mut self, wanted: usize, table: &mut SlotTable<'_>) -> usize {
        let mut freed = 0;
        for index in self.range_of(Rank::Unlikely).rev() {
            if freed == wanted || !self.may_evict() {
                break;
            }
            let State::Running(slot) = self.parts[index].state else { continue };
            // What was stolen from it follows it, and no longer runs.
            let generation = self.parts[index].generation;
            let later = self.parts.range(index + 1..);
            let end = index + 1 + later.take_while(|part| part.generation > generation).count();
            let work = self.parts.range(index..end).map(|part| part.work.counters.guesses);
            self.lost += work.sum::<u64>();
            self.parts.drain(index + 1..end);
            self.in_sight = self.in_sight.saturating_sub(end - index - 1).max(index + 1);
            self.parts[index].restart();
            table.release(slot);
            freed += 1;
        }
        freed
    }
}
