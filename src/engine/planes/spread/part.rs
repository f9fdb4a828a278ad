//! One subtree of a spread search, without the subtrees that it gave away.

use std::sync::Arc;

use super::{Loan, Progress};
use crate::engine::planes::desk::{Desk, Fuel, Start};
use crate::engine::planes::slots::Slot;
use crate::model::Grid;

pub(super) struct Part {
    /// `None` for the part that began as the whole search.
    pub start: Option<Start>,
    /// How many gifts lie between it and that one. Its own gifts follow it in the list.
    pub generation: u32,
    pub state: State,
    pub progress: Progress,
    /// The solutions that it kept, each with its progress until then.
    pub found: Vec<(Grid, Progress)>,
    pub fuel: Fuel,
}

pub(super) enum State {
    Waiting,
    /// It waits too, unless another thread has taken the loan.
    Offered(Arc<Loan>),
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
        let (progress, found, fuel) = Default::default();
        Self { start, generation, state, progress, found, fuel }
    }

    /// Returns the steps that it took since its last report, and the part that it gave away.
    pub fn collect_report(&mut self, desk: &mut Desk<'_>) -> (u64, Option<Self>) {
        let (mut solution, mut gift) = (None, None);
        let (report, steps) = match &self.state {
            &State::Running(slot) => {
                let report = desk.progress(slot, desk.format);
                desk.solution(slot, &report, desk.format, &mut solution);
                gift = desk.gift(slot).map(|start| Self::waiting(start, self.generation + 1));
                (report, desk.steps(slot))
            }
            State::Offered(loan) => {
                let Some(result) = loan.result.get() else { return (0, None) };
                solution.clone_from(&result.solution);
                let returned = (result.progress, result.steps);
                self.state = State::Stopped;
                returned
            }
            _ => return (0, None),
        };
        self.progress = self.progress.then(&report);
        self.found.extend(solution.map(|grid| (grid, self.progress)));
        if report.stop.is_exhausted {
            self.state = State::Finished;
        }
        (steps, gift)
    }

    /// Whether the next part is finished and came out of this one, which is finished too.
    pub fn can_absorb(&self, next: &Self) -> bool {
        matches!((&self.state, &next.state), (State::Finished, State::Finished))
            && next.generation > self.generation
    }

    pub fn absorb(&mut self, next: Self, keeps_all: bool) {
        if keeps_all || self.found.is_empty() {
            let found = next.found.into_iter();
            self.found.extend(found.map(|(grid, so_far)| (grid, self.progress.then(&so_far))));
        }
        self.progress = self.progress.then(&next.progress);
    }

    /// Forgets its work, and returns its generation.
    pub fn restart(&mut self) -> u32 {
        (self.state, self.progress) = (State::Waiting, Progress::default());
        self.found.clear();
        self.generation
    }

    pub fn stop(&mut self) {
        match self.state {
            State::Running(_) => self.state = State::Stopped,
            State::Offered(_) => self.state = State::Waiting,
            _ => {}
        }
    }

    pub fn is_waiting(&self) -> bool {
        match &self.state {
            State::Waiting => true,
            State::Offered(loan) => !loan.is_taken(),
            _ => false,
        }
    }

    pub fn start_in(&mut self, slot: Slot, desk: &mut Desk<'_>) {
        if matches!(&self.state, State::Offered(loan) if !loan.take()) {
            return;
        }
        let start = self.start.as_ref().expect("the first part is exact, and never starts again");
        desk.start_part(slot, start, self.fuel);
        self.state = State::Running(slot);
    }
}
