//! One subtree of a spread search, without the subtrees that were stolen from it.

use std::sync::Arc;

use model::Grid;

use super::forecast::Forecast;
use super::offer::Offer;
use crate::planes::slot_table::{SlotLimits, SlotTable, Start};
use crate::planes::slots::Slot;
use crate::planes::work::Work;

pub(super) struct Part {
    /// `None` for the part that began as the whole search.
    pub start: Option<Start>,
    /// How many steals lie between it and that one. What was stolen from it follows it in the list.
    pub generation: u32,
    /// The open cells at the last guess above all that it has left.
    pub open: u32,
    pub state: State,
    pub work: Work,
    /// The solutions that it kept, each with its work until then.
    pub found: Vec<(Grid, Work)>,
    pub limits: SlotLimits,
}

pub(super) enum State {
    Waiting,
    /// It waits too, unless another thread has taken the offer.
    Offered(Arc<Offer>),
    Running(Slot),
    /// It seemed to be past a limit, and gave up its slot.
    Stopped,
    Finished,
}

impl Part {
    pub fn whole(slot: Slot) -> Self {
        Self::new(None, 0, State::Running(slot))
    }

    pub fn waiting(start: Start, generation: u32) -> Self {
        Self::new(Some(start), generation, State::Waiting)
    }

    fn new(start: Option<Start>, generation: u32, state: State) -> Self {
        let (work, found, limits) = Default::default();
        let open = start.as_ref().map_or(0, |start| start.open);
        Self { start, generation, open, state, work, found, limits }
    }

    /// Returns the steps that it took since its last report, and the part that was stolen from it.
    pub fn collect_report(&mut self, table: &mut SlotTable<'_>) -> (u64, Option<Self>) {
        let mut stolen = None;
        let solution;
        let (report, steps) = match &self.state {
            &State::Running(slot) => {
                let (reports, format) = (table.reports(), table.format);
                let (report, steps) = (reports.work(slot, format), reports.steps(slot));
                solution = reports.solution(slot, &report, format);
                stolen = table.stolen(slot).map(|start| Self::waiting(start, self.generation + 1));
                (report, steps)
            }
            State::Offered(offer) => {
                let Some(result) = offer.result.get() else { return (0, None) };
                solution = result.solution.clone();
                let returned = (result.work, result.steps);
                self.state = State::Stopped;
                returned
            }
            _ => return (0, None),
        };
        self.open = stolen.as_ref().map_or(self.open, |sibling| sibling.open);
        self.work = self.work.then(&report);
        self.found.extend(solution.map(|grid| (grid, self.work)));
        if report.stop.is_exhausted {
            self.state = State::Finished;
        }
        (steps, stolen)
    }

    /// The guesses that it will have made in the end.
    pub fn size(&self, forecast: &Forecast) -> f64 {
        let so_far = self.work.counters.guesses as f64;
        match self.state {
            State::Finished => so_far,
            _ => forecast.size(self.open).max(1.5 * so_far),
        }
    }

    /// Whether the next part is finished and came out of this one, which is finished too.
    pub fn can_absorb(&self, next: &Self) -> bool {
        matches!((&self.state, &next.state), (State::Finished, State::Finished))
            && next.generation > self.generation
    }

    pub fn absorb(&mut self, next: Self, keeps_all: bool) {
        if keeps_all || self.found.is_empty() {
            let found = next.found.into_iter();
            self.found.extend(found.map(|(grid, so_far)| (grid, self.work.then(&so_far))));
        }
        self.work = self.work.then(&next.work);
    }

    /// Forgets its work, and returns its generation.
    pub fn restart(&mut self) -> u32 {
        (self.state, self.work) = (State::Waiting, Work::default());
        self.open = self.start.as_ref().map_or(self.open, |start| start.open);
        self.found.clear();
        self.generation
    }

    pub fn stop(&mut self) {
        self.withdraw_offer();
        if let State::Running(_) = self.state {
            self.state = State::Stopped;
        }
    }

    pub fn withdraw_offer(&mut self) {
        if let State::Offered(_) = self.state {
            self.state = State::Waiting;
        }
    }

    pub fn is_waiting(&self) -> bool {
        match &self.state {
            State::Waiting => true,
            State::Offered(offer) => !offer.is_taken(),
            _ => false,
        }
    }

    pub fn start_in(&mut self, slot: Slot, table: &mut SlotTable<'_>) {
        if matches!(&self.state, State::Offered(offer) if !offer.take()) {
            return;
        }
        let start = self.start.as_ref().expect("the first part is exact, and never starts again");
        table.start_part(slot, start, self.limits);
        self.state = State::Running(slot);
    }
}
