//! Lending parts of a search to idle threads.
//!
//! Waiting parts go on a shelf, and a task on the rayon pool fetches some of them. Only an idle
//! thread gets round to that task, so the lender starts whatever is still there when it has room.
//! A borrower runs each loan as a search of its own, and may lend in turn. Dropping a loan recalls it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use super::part::{Part, State};
use super::{Client, Progress, Search};
use crate::engine::planes::desk::Start;
use crate::engine::tally::Budget;
use crate::model::Grid;

pub(in crate::engine::planes) struct Loan {
    start: Start,
    /// No less than what the parts before it will leave.
    budget: Budget,
    is_taken: AtomicBool,
    pub(super) result: OnceLock<Returned>,
}

pub(super) struct Returned {
    pub progress: Progress,
    pub solution: Option<Grid>,
    pub steps: u64,
}

impl Loan {
    pub(super) fn is_taken(&self) -> bool {
        self.is_taken.load(Ordering::Relaxed)
    }

    /// Whether the caller is the first to take it.
    pub(super) fn take(&self) -> bool {
        !self.is_taken.swap(true, Ordering::Relaxed)
    }
}

/// What a borrower does with the searches that it fetched.
type Borrow = Box<dyn Fn(Vec<Search>) + Send + Sync>;

#[derive(Clone)]
pub(in crate::engine::planes) struct Lender(Arc<Shelf>);

struct Shelf {
    loans: Mutex<Vec<Weak<Loan>>>,
    /// Whether a task is on its way. One at a time is enough, and busy threads leave them queued.
    is_posted: AtomicBool,
    borrow: Borrow,
}

impl Lender {
    pub fn new(borrow: Borrow) -> Self {
        let (loans, is_posted) = Default::default();
        Self(Arc::new(Shelf { loans, is_posted, borrow }))
    }

    /// Offers all parts of `searches` that wait.
    pub fn offer(&self, searches: &mut [Search]) {
        let mut loans = self.0.loans.lock().unwrap_or_else(PoisonError::into_inner);
        loans.retain(|loan| loan.upgrade().is_some_and(|loan| !loan.is_taken()));
        searches.iter_mut().for_each(|search| search.offer(&mut loans));
        if !loans.is_empty() && !self.0.is_posted.swap(true, Ordering::Relaxed) {
            let shelf = Arc::clone(&self.0);
            rayon::spawn(move || shelf.fetch());
        }
    }
}

impl Shelf {
    /// Borrows the later half. The earlier parts matter sooner, and the lender starts those first.
    fn fetch(&self) {
        let mut loans = self.loans.lock().unwrap_or_else(PoisonError::into_inner);
        let half = loans.len() / 2;
        let searches: Vec<Search> = loans.drain(half..).filter_map(Search::borrowed).collect();
        self.is_posted.store(false, Ordering::Relaxed);
        drop(loans);
        if !searches.is_empty() {
            (self.borrow)(searches);
        }
    }
}

impl Search {
    fn offer(&mut self, loans: &mut Vec<Weak<Loan>>) {
        let mut budget = self.budget;
        budget.solutions -= self.done.solutions;
        budget.guesses -= self.done.counters.guesses;
        // The head stays, or nobody would know its exact budget.
        for part in self.parts.iter_mut().take(self.in_sight).skip(1) {
            if let (State::Waiting, Some(start)) = (&part.state, &part.start) {
                let (is_taken, result) = Default::default();
                let loan = Arc::new(Loan { start: start.clone(), budget, is_taken, result });
                loans.push(Arc::downgrade(&loan));
                part.state = State::Offered(loan);
            }
        }
    }

    fn borrowed(lent: Weak<Loan>) -> Option<Self> {
        let loan = lent.upgrade().filter(|loan| loan.take())?;
        let part = Part::waiting(loan.start.clone(), 0);
        Some(Self::new(Client::Lender(lent), loan.budget, false, part))
    }

    pub fn is_recalled(&self) -> bool {
        matches!(&self.client, Client::Lender(loan) if loan.strong_count() == 0)
    }

    /// Passes the result of a borrowed search back.
    pub fn repay(&mut self, loan: &Weak<Loan>) {
        if let Some(loan) = loan.upgrade() {
            let solution = self.first_solution.take();
            let _ = loan.result.set(Returned { progress: self.done, solution, steps: self.steps });
        }
    }
}
