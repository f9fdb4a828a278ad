//! Work stealing between threads.
//!
//! Waiting parts are offered in a queue, and a task on the rayon pool steals some of them. Only an
//! idle thread gets round to that task, so the owner starts whatever is still there when it has
//! room. A thief runs each part as a search of its own, and may be stolen from in turn.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::offer::Offer;
use super::search::Search;

/// A step costs the same however few slots are busy, so less work than this is not worth a thread.
const FEWEST_GUESSES: f64 = 20_000.0;

/// What a thief does with the searches that it stole.
type Thief = Box<dyn Fn(Vec<Search>) + Send + Sync>;

#[derive(Clone)]
pub(in crate::planes) struct WorkQueue(Arc<Shared>);

struct Shared {
    offers: Mutex<Vec<Weak<Offer>>>,
    /// Whether a task is on its way. One at a time is enough, and busy threads leave them queued.
    is_posted: AtomicBool,
    thief: Thief,
}

impl WorkQueue {
    pub fn new(thief: Thief) -> Self {
        let (offers, is_posted) = Default::default();
        Self(Arc::new(Shared { offers, is_posted, thief }))
    }

    /// Offers the parts of `searches` that wait.
    pub fn offer(&self, searches: &mut [Search]) {
        let mut offers = self.0.offers.lock().unwrap_or_else(PoisonError::into_inner);
        offers.retain(|offer| offer.upgrade().is_some_and(|offer| !offer.is_taken()));
        searches.iter_mut().for_each(|search| search.offer(&mut offers));
        if is_worth_stealing(&offers) && !self.0.is_posted.swap(true, Ordering::Relaxed) {
            let shared = Arc::clone(&self.0);
            rayon::spawn(move || shared.steal());
        }
    }
}

fn is_worth_stealing(offers: &[Weak<Offer>]) -> bool {
    let later = offers[offers.len() / 2..].iter().filter_map(Weak::upgrade);
    later.map(|offer| offer.size()).sum::<f64>() >= FEWEST_GUESSES
}

impl Shared {
    /// Steals the later half. The earlier parts matter sooner, and the owner starts those first.
    fn steal(&self) {
        let mut offers = self.offers.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = if is_worth_stealing(&offers) { offers.len() / 2 } else { offers.len() };
        let searches: Vec<Search> = offers.drain(kept..).filter_map(Search::stolen).collect();
        self.is_posted.store(false, Ordering::Relaxed);
        drop(offers);
        if !searches.is_empty() {
            (self.thief)(searches);
        }
    }
}
