//! One search on many slots and threads, with the counters that it would have had alone.
//!
//! A busy slot gives away its oldest copy, and that subtree becomes a *part* of its own. A subtree
//! that is searched to its end has the same counters whenever that happens, so the parts are kept
//! in depth-first order and added up from the front:
//!
//! ```text
//!     done | head      running   finished   waiting   running | beyond the horizon
//! ```
//!
//! Only the *head* knows exactly what the budget has left. The others are speculative, and one that
//! turns out to have run past a limit is searched again as the head. The *horizon* is where the
//! work so far already adds up to a limit. Nothing beyond it is started.

mod lending;
mod part;
mod progress;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Weak;

pub(super) use self::lending::{Lender, Loan};
use self::part::{Part, State};
pub(super) use self::progress::{Progress, Stop};
use super::desk::{Desk, Fuel};
use super::slots::Slot;
use crate::engine::tally::{Budget, End, OnSolution};
use crate::model::Grid;

/// How many solutions may wait for their turn to be listed.
const LISTED_AHEAD: u64 = 1 << 14;
/// A search with a horizon keeps this many parts waiting near its head, where work is least likely
/// to be wasted.
const WAITING_NEAR_HEAD: usize = 16;

/// Whom a search is for.
pub(super) enum Client {
    Puzzle(usize),
    Lender(Weak<Loan>),
}

pub(super) struct Search {
    pub client: Client,
    budget: Budget,
    is_listing: bool,
    /// The parts before the head.
    pub done: Progress,
    pub first_solution: Option<Grid>,
    /// The steps of all its slots, wasted ones too.
    pub steps: u64,
    listed: u64,
    /// Boxed, since every review moves each of them.
    parts: VecDeque<Box<Part>>,
    /// How many of the parts lie before the horizon.
    in_sight: usize,
}

impl Search {
    /// The search that has had `slot` to itself so far.
    pub fn adopt(slot: Slot, puzzle: usize, budget: Budget, is_listing: bool) -> Self {
        Self::new(Client::Puzzle(puzzle), budget, is_listing, Part::whole(slot))
    }

    fn new(client: Client, budget: Budget, is_listing: bool, part: Part) -> Self {
        let (done, first_solution, steps, listed, in_sight) = Default::default();
        let parts = [Box::new(part)].into();
        Self { client, budget, is_listing, done, first_solution, steps, listed, parts, in_sight }
    }

    /// Takes in the reports of its parts. Unless that ends it, it lets their slots go on.
    pub fn review(
        &mut self,
        desk: &mut Desk<'_>,
        each: &mut Option<OnSolution<'_>>,
    ) -> Option<End> {
        self.collect_reports(desk);
        let end = self.advance_head(each);
        if end.is_none() {
            self.resume_parts(desk);
        }
        end
    }

    fn collect_reports(&mut self, desk: &mut Desk<'_>) {
        let count = self.parts.len();
        for index in 0..count {
            let Some(mut part) = self.parts.pop_front() else { break };
            let (steps, gift) = part.collect_report(desk);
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
            self.parts.extend(gift.map(Box::new));
        }
    }

    fn advance_head(&mut self, each: &mut Option<OnSolution<'_>>) -> Option<End> {
        while let Some(head) = self.parts.front_mut() {
            let total = self.done.then(&head.progress);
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
    fn restart(&mut self, range: std::ops::Range<usize>) {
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

    /// Finds the horizon, and gives each part before it the fuel that those before it leave.
    fn resume_parts(&mut self, desk: &mut Desk<'_>) {
        let (mut sum, mut budget) = (self.done, self.budget);
        self.in_sight = self.parts.len();
        for (index, part) in self.parts.iter_mut().enumerate() {
            sum = sum.then(&part.progress);
            part.fuel = Fuel::after(&sum, &budget, self.is_listing);
            // An earlier part's solution may yet be lost, if that part starts again.
            part.fuel.keeps_solution =
                self.is_listing || self.done.solutions + part.progress.solutions == 0;
            if index > 0 && (part.fuel.guesses == 0 || part.fuel.solutions == 0) {
                part.stop();
                self.in_sight = index;
                break;
            }
            if let State::Running(slot) = part.state {
                desk.resume(slot, part.fuel);
            }
            if index == 0 && self.is_listing {
                budget.solutions = budget.solutions.min(sum.solutions + LISTED_AHEAD);
            }
        }
        if self.in_sight < self.parts.len() {
            self.restart(self.in_sight + 1..self.parts.len());
            self.ask_near_head(desk);
        }
    }

    fn ask_near_head(&self, desk: &mut Desk<'_>) {
        let mut waiting = 0;
        for part in self.parts.iter().take(self.in_sight) {
            match part.state {
                State::Running(slot) => desk.orders.asked.insert(slot),
                State::Waiting => waiting += 1,
                _ => {}
            }
            if waiting == WAITING_NEAR_HEAD {
                break;
            }
        }
    }

    /// Starts those of its first `count` parts that wait, and returns how many found no free slot.
    pub fn start_parts(&mut self, count: usize, desk: &mut Desk<'_>) -> usize {
        let mut left = 0;
        for part in
            self.parts.iter_mut().take(count.min(self.in_sight)).filter(|part| part.is_waiting())
        {
            match desk.free.first() {
                Some(slot) => part.start_in(slot, desk),
                None => left += 1,
            }
        }
        left
    }
}
