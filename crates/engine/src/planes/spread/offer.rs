//! A part that another thread may steal. Dropping the offer withdraws it, even from a thief.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock};

use model::Grid;

use super::forecast::Forecast;
use crate::planes::slot_table::Start;
use crate::planes::work::Work;
use crate::tally::Budget;

pub(in crate::planes) struct Offer {
    pub(super) start: Start,
    /// The owner's, which serves a thief until it has one of its own.
    pub(super) forecast: Option<Forecast>,
    patience: u64,
    /// The solutions and guesses that the parts before it will leave at most. The owner lowers them.
    budget: [AtomicU64; 2],
    is_taken: AtomicBool,
    pub(super) result: OnceLock<Returned>,
}

pub(super) struct Returned {
    pub work: Work,
    pub solution: Option<Grid>,
    pub steps: u64,
}

impl Offer {
    pub(super) fn new(start: Start, forecast: Option<Forecast>, budget: Budget) -> Arc<Self> {
        Arc::new(Self {
            start,
            forecast,
            patience: budget.patience,
            budget: [budget.solutions, budget.guesses].map(AtomicU64::new),
            is_taken: AtomicBool::new(false),
            result: OnceLock::new(),
        })
    }

    /// The guesses that it is forecast to take. Without a forecast it counts as endless.
    pub(super) fn size(&self) -> f64 {
        self.forecast.map_or(f64::INFINITY, |forecast| forecast.size(self.start.open))
    }

    pub(super) fn budget(&self) -> Budget {
        let [solutions, guesses] = self.budget.each_ref().map(|count| count.load(Relaxed));
        Budget { solutions, guesses, patience: self.patience }
    }

    /// `left` must be certain, and so is only known once the part is the head.
    pub(super) fn lower_budget(&self, left: Budget) {
        self.budget[0].store(left.solutions, Relaxed);
        self.budget[1].store(left.guesses, Relaxed);
    }

    pub(super) fn is_taken(&self) -> bool {
        self.is_taken.load(Relaxed)
    }

    /// Whether the caller is the first to take it.
    pub(super) fn take(&self) -> bool {
        !self.is_taken.swap(true, Relaxed)
    }
}
