//! One search on many slots and threads, with the counters that it would have had alone.
//!
//! An idle slot steals a busy one's oldest copy, and that subtree becomes a *part* of its own. A
//! subtree that is searched to its end has the same counters whenever that happens, so the parts are
//! kept in depth-first order and added up from the front:
//!
//! ```text
//!     done | head      running   finished   waiting   running | beyond the horizon
//! ```
//!
//! Only the *head* knows exactly what the budget has left. The others are speculative, and one that
//! turns out to have run past a limit is searched again as the head. The *horizon* is where the
//! work so far adds up to a limit. Nothing beyond it is started.
//!
//! The real cut is often far nearer, and a *forecast* estimates where. Only the parts before it go
//! to other threads, which cost CPU. An idle slot costs as much as a busy one, so later parts fill
//! those, and are evicted when an earlier part needs the slot.

mod forecast;
mod offer;
mod part;
mod queue;
mod search;

pub(super) use self::queue::WorkQueue;
pub(super) use self::search::{Client, Rank, Search};
