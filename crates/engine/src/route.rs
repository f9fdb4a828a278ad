//! Which engine solves a batch, and how long batches should be.

use std::time::Duration;

use model::{Error, Layout, Method, Result};
use vector::{self, Backend};

use super::options::{SolveOptions, Timing};
use super::{alone, plan, planes};

/// Slots sit idle at the end of a batch, and a long one amortises that. This many cells keep
/// even the rows of a batch within a few megabytes.
const CELLS_IN_A_BATCH: usize = 81 << 15;
/// On the general engine one puzzle may take as long as thousands of others, so threads need
/// short batches to finish together.
const GENERAL_BATCH: usize = 8;
/// Ratings are as uneven, but the planes still have to prove each puzzle unique.
const UNEVEN_BATCH: usize = 256;

/// With fewer puzzles, the planes are too empty to beat `alone`.
const FEWEST_BESIDE_ALONE: usize = 192;
/// The planes take as long as their hardest puzzle, and on it they are some ten times as slow as the
/// general engine. Long searches spread, and so repay them sooner than short ones.
const FEWEST_BESIDE_GENERAL: usize = 12;
const FEWEST_SHORT_BESIDE_GENERAL: usize = 64;
/// So few searches at the end of a batch are better started again on `alone`.
const LAST_FEW: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engine {
    General,
    Alone,
    Planes,
}

/// The threads that a solver may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only the calling thread.
    Thread,
    /// Long searches spread over the idle threads of the current rayon pool.
    Pool,
    /// Only the calling thread, for work that a slow CPU would do in about this time. A call that
    /// looks longer ends with [`Error::Cancelled`], for its caller to try again with threads.
    Moment(Duration),
}

impl Reach {
    /// For work that would not repay waking the threads of a pool.
    pub const BEFORE_WAKING: Self = Self::Moment(Duration::from_millis(4));
    /// For work that would not repay starting a pool, whose caches are cold too.
    pub const BEFORE_STARTING: Self = Self::Moment(Duration::from_millis(10));
    /// No call on more puzzles than this is brief, however easy they are.
    pub const MOST_IN_A_MOMENT: usize = 20_000;

    pub fn is_moment(self) -> bool {
        matches!(self, Self::Moment(_))
    }
}

/// How puzzles of one layout are solved with some options.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// Never `Auto`, and `General` for whatever the planes cannot do.
    pub backend: Backend,
    /// The most puzzles that are worth solving in one call.
    pub batch_length: usize,
    /// Whether one puzzle may take as long as thousands of others.
    pub is_uneven: bool,
    /// Whether a whole batch may take seconds.
    pub may_be_slow: bool,
    /// The fewest puzzles that repay the planes.
    fewest: usize,
    /// The engine for fewer than that.
    single: Engine,
    /// Whether each node takes only microseconds, even on the general engine.
    is_light: bool,
    /// Whether it has rules, such as chains, that take one position at a time even on the planes.
    has_slow_rules: bool,
}

impl Route {
    /// The layout is `None` if each puzzle has its own.
    pub fn new(options: &SolveOptions, layout: Option<&Layout>) -> Result<Self> {
        if options.limit == 0 {
            return Err(Error::invalid("the limit on solutions must be at least 1"));
        }
        Ok(Self::on(options.backend.resolve()?, options, layout))
    }

    /// The route for options that were checked, and their resolved back end.
    pub(super) fn on(backend: Backend, options: &SolveOptions, layout: Option<&Layout>) -> Self {
        let strategy = &options.strategy;
        let runs_on_planes = |layout: &&Layout| {
            backend != Backend::General
                && planes::fits(layout)
                && matches!(strategy.method, Method::Search(..))
        };
        let Some(layout) = layout.filter(runs_on_planes) else {
            return Self {
                backend: Backend::General,
                batch_length: GENERAL_BATCH,
                is_uneven: true,
                may_be_slow: true,
                fewest: usize::MAX,
                single: Engine::General,
                is_light: false,
                has_slow_rules: false,
            };
        };
        let (single, fewest) = if alone::fits(strategy, layout) {
            (Engine::Alone, FEWEST_BESIDE_ALONE)
        } else if layout.is_classic() && strategy.is_built_in() {
            (Engine::General, FEWEST_BESIDE_GENERAL)
        } else {
            (Engine::General, (layout.cells() / 2).max(24))
        };
        Self {
            backend,
            batch_length: CELLS_IN_A_BATCH / layout.cells().max(81),
            is_uneven: false,
            may_be_slow: single != Engine::Alone || options.limit > 2,
            fewest: if options.timing == Timing::Exact { usize::MAX } else { fewest },
            single,
            is_light: plan::is_small(layout) && strategy.is_built_in(),
            has_slow_rules: single != Engine::Alone
                && matches!(strategy.method, Method::Search(rules, _) if rules.iter().any(planes::is_handed_out)),
        }
    }

    /// For work on each puzzle that dwarfs solving it.
    pub fn uneven(self) -> Self {
        Self {
            is_uneven: true,
            may_be_slow: true,
            batch_length: self.batch_length.min(UNEVEN_BATCH),
            ..self
        }
    }

    pub fn is_general(&self) -> bool {
        self.backend == Backend::General
    }

    /// The length of the batches into which the current rayon pool should cut `count` puzzles.
    pub fn share_of(&self, count: usize) -> usize {
        count.div_ceil(rayon::current_num_threads()).clamp(1, self.batch_length)
    }

    /// The engine on which `count` puzzles start.
    pub(super) fn engine(&self, count: usize) -> Engine {
        if count >= self.fewest { Engine::Planes } else { self.single }
    }

    /// Whether `count` puzzles are best solved one after another, until a search is not short.
    pub(super) fn starts_singly(&self, count: usize) -> bool {
        self.is_light && count < self.fewest.max(FEWEST_SHORT_BESIDE_GENERAL)
    }

    /// The guesses after which a search that began on `engine` starts again on the planes,
    /// since it can fill them by itself.
    pub(super) fn trial(&self, engine: Engine, layout: &Layout) -> u64 {
        match engine {
            _ if self.is_general() => u64::MAX,
            Engine::Planes => u64::MAX,
            Engine::General if plan::is_small(layout) => 256,
            Engine::General | Engine::Alone => 4096,
        }
    }

    /// The guesses of a search that may be thrown away and started again at little loss.
    pub(super) fn short_search(&self) -> u64 {
        if self.single == Engine::Alone { 1024 } else { 128 }
    }

    /// How many of their last searches the planes should leave undone.
    pub(super) fn last_few(&self) -> u32 {
        if self.single == Engine::Alone { LAST_FEW } else { 0 }
    }

    /// Fails if `count` puzzles look too long for `reach`, when each search has so many `nodes`.
    pub(super) fn check_reach(&self, reach: Reach, count: usize, nodes: f64) -> Result<()> {
        let Reach::Moment(moment) = reach else { return Ok(()) };
        let nanos_per_node = match (self.single, self.starts_singly(count)) {
            _ if self.has_slow_rules => 20_000.0,
            (Engine::Alone, false) => 100.0,
            (Engine::Alone, true) | (_, false) => 250.0,
            (_, true) => 1250.0,
        };
        // The first node costs double, since it has all the clues to follow up.
        let nanos = count as f64 * (1.0 + nodes.max(1.0)) * nanos_per_node;
        let is_brief = self.is_light && nanos <= moment.as_nanos() as f64;
        if is_brief { Ok(()) } else { Err(Error::Cancelled) }
    }
}

impl SolveOptions {
    /// The back end on which batches of `layout` start: never `Auto`, and `General` for whatever
    /// the vector kernel cannot do.
    ///
    /// # Errors
    /// If this CPU lacks the chosen back end, or the limit is 0.
    pub fn backend_for(&self, layout: &Layout) -> Result<Backend> {
        Ok(Route::new(self, Some(layout))?.backend)
    }

    /// The length of the slices into which `count` puzzles of `layout` are best cut, for a
    /// [`Solver`](crate::Solver) on each thread of the current rayon pool.
    ///
    /// # Errors
    /// As for [`backend_for`](Self::backend_for).
    pub fn batch_length(&self, layout: &Layout, count: usize) -> Result<usize> {
        Ok(Route::new(self, Some(layout))?.share_of(count))
    }
}
