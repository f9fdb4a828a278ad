//! The vector kernel: hundreds of searches at once, one in each bit of a vector.
//!
//! A solver that works on one puzzle waits on its own dependency chains and mispredicted branches.
//! This one gives each candidate a whole vector, its *plane*, with a bit for each *slot*. A rule is
//! then Boolean logic with no shifts and no branches, and so are guessing, backtracking and
//! counting. In plain terms it does this:
//!
//! ```text
//! while there is work:
//!     take results out of the slots that are done, and put new puzzles in
//!     apply the cheap rules in every slot, a round or two
//!     still changing  -> goes round again
//!     stalled         -> the costly rules; if those find nothing either, save a copy and guess
//!     solved          -> count it, then as if dead
//!     dead            -> restore the newest copy and take its other side, or else be done
//! ```
//!
//! | file | job |
//! |---|---|
//! | `kernel` | what a caller asks for |
//! | `driver` | the search: which slot waits for which pass |
//! | `board`, `cells` | the positions, and the choice of rules and branching for them |
//! | `rules` | each rule, for any layout |
//! | `mini_lines` | the cheap rules again, faster, for plain 9x9 and 16x16 |
//! | `branchings` | the choice of a guess |
//! | `handout` | positions for the rules and branchings that do not run on planes |
//! | `stack`, `counters` | the waiting copies, and the counters |
//! | `service`, `io`, `transposer`, `record` | the main loop, and the way in and out of the planes |
//! | `dispatch`, `slot_table`, `slots`, `work`, `results` | the scalar side: who gets which slot |
//! | `spread` | one search on many slots and threads |
//! | `number` | counting and arithmetic on planes |
//!
//! Generic code here is `#[inline(always)]` and uses plain loops. It has no target features of its
//! own, and gets them by being inlined into a [`pass`](vector::pass).

// Indices mirror the geometry, and iterator adaptors might not be inlined.
#![allow(clippy::needless_range_loop)]

mod board;
mod branchings;
mod cells;
mod counters;
mod dispatch;
mod driver;
mod handout;
mod io;
mod kernel;
mod mini_lines;
mod number;
mod record;
mod results;
mod rules;
mod service;
mod slot_table;
mod slots;
mod spread;
mod stack;
mod transposer;
mod work;

use vector::{Generic, Vector};

pub(super) use self::kernel::{Kernel, KernelSpec, Run, SharedTime, Unsettled, fits, rounded};
pub(super) use self::rules::is_handed_out;
use self::service::Service;

impl Generic for &KernelSpec {
    type Output = Box<dyn Kernel>;

    fn run<V: Vector>(self) -> Self::Output {
        Service::<V>::new(self)
    }
}
