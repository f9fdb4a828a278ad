//! The main loop: apply the first technique that has an instance, and start again from the easiest.

use model::{Cancel, Puzzle};

use super::board::{Board, Changes};
use super::budget::Budget;
use super::chains::{Cache, Context, Kind, Search};
use super::deduction::{Action, Deduction};
use super::geometry::CELLS;
use super::patterns::{bug, exclusion, fish, intersections, loops, sets, singles, wings};

/// What a technique is given.
struct Look<'a> {
    board: &'a Board,
    /// Since it last found nothing.
    changed: Changes,
    idle_loops: &'a mut [u32; CELLS],
    context: Context<'a>,
}

impl Look<'_> {
    fn chains(&self, search: Search) -> Option<Deduction> {
        self.context.budget.spend(self.board.candidate_count() as u64);
        search.first(self.board, self.context)
    }

    fn dynamic(&self, level: u8) -> Option<Deduction> {
        self.chains(Search::Forcing(Kind::Dynamic(level)))
    }
}

type Find = fn(&mut Look<'_>) -> Option<Deduction>;

/// The techniques after the last cell and hidden singles, in order. With each is the lowest rating
/// that it or any later one can give.
const LADDER: [(u8, Find); 29] = [
    (17, |at| intersections::find_direct(at.board)),
    (20, |at| sets::direct_hidden::<2>(at.board, at.changed.houses)),
    (23, |at| singles::naked(at.board)),
    (25, |at| sets::direct_hidden::<3>(at.board, at.changed.houses)),
    (26, |at| intersections::find(at.board, at.changed.houses, &mut Some)),
    (30, |at| sets::naked::<2>(at.board, at.changed.houses, &mut Some)),
    (32, |at| fish::find::<2>(at.board, at.changed.digits, &mut Some)),
    (34, |at| sets::hidden::<2>(at.board, at.changed.houses, &mut Some)),
    (36, |at| sets::naked::<3>(at.board, at.changed.houses, &mut Some)),
    (38, |at| fish::find::<3>(at.board, at.changed.digits, &mut Some)),
    (40, |at| sets::hidden::<3>(at.board, at.changed.houses, &mut Some)),
    (42, |at| wings::find::<2>(at.board, at.changed.cells)),
    (44, |at| wings::find::<3>(at.board, at.changed.cells)),
    (45, |at| loops::find(at.board, at.changed, at.idle_loops)),
    (50, |at| sets::naked::<4>(at.board, at.changed.houses, &mut Some)),
    (52, |at| fish::find::<4>(at.board, at.changed.digits, &mut Some)),
    (54, |at| sets::hidden::<4>(at.board, at.changed.houses, &mut Some)),
    (56, |at| bug::find(at.board)),
    (62, |at| exclusion::find::<2>(at.board, at.changed.cells)),
    (65, |at| at.chains(Search::Short)),
    (75, |at| exclusion::find::<3>(at.board, at.changed.cells)),
    (75, |at| at.chains(Search::Forcing(Kind::Nishio(at.changed.digits)))),
    (80, |at| at.chains(Search::Forcing(Kind::Multiple))),
    (85, |at| at.dynamic(0)),
    (90, |at| at.dynamic(1)),
    (95, |at| at.dynamic(2)),
    (100, |at| at.dynamic(3)),
    (105, |at| at.dynamic(4)),
    (110, |at| at.dynamic(5)),
];

/// The rating of a position in which no technique applies.
pub(crate) const STUCK: u8 = 200;

/// Why a path has no next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Solved,
    /// No technique applies.
    Stuck,
    /// The caller had no use for a step that is rated this or more.
    Declined(u8),
    /// The budget ran out, or the run was cancelled, on the way to such a step.
    Spent(u8),
}

/// What the paths of a batch share.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    /// For each puzzle.
    pub budget: u64,
    pub cancel: &'a Cancel,

    /// Whether every step must be able to give its reason.
    pub needs_reasons: bool,
}

/// A classic puzzle with one solution, on its way to that.
pub struct Path<'a> {
    pub board: Board,
    /// What has changed for each technique of the ladder, and since then for all.
    changed: [Changes; LADDER.len()],
    latest: Changes,
    idle_loops: [u32; CELLS],
    budget: Budget<'a>,
    cache: Cache,
    needs_reasons: bool,
}

impl<'a> Path<'a> {
    pub fn new(puzzle: &Puzzle, resources: Resources<'a>) -> Self {
        Self {
            board: Board::of(puzzle),
            changed: Default::default(),
            latest: Changes::EVERYTHING,
            idle_loops: [0; _],
            budget: Budget::new(resources.budget, resources.cancel),
            cache: Cache::default(),
            needs_reasons: resources.needs_reasons,
        }
    }

    /// Before each costly technique, it asks whether a step of that rating or more `is_wanted`.
    #[inline(always)]
    pub fn next_step(&mut self, is_wanted: &dyn Fn(u8) -> bool) -> Result<Deduction, End> {
        if self.board.is_full() {
            return Err(End::Solved);
        }
        self.budget.spend_alone(1);
        if self.budget.is_spent() {
            return Err(End::Spent(10));
        }
        let single = singles::last_cell(&self.board).or_else(|| singles::hidden(&self.board));
        single.map_or_else(|| self.climb(is_wanted), Ok)
    }

    fn climb(&mut self, is_wanted: &dyn Fn(u8) -> bool) -> Result<Deduction, End> {
        let latest = std::mem::take(&mut self.latest);
        self.changed.iter_mut().for_each(|changed| changed.add(latest));
        let (cache, needs_proofs) = (&self.cache, self.needs_reasons);
        let context = Context { budget: &self.budget, cache, needs_proofs, is_charged: true };
        let mut look =
            Look { board: &self.board, changed: latest, idle_loops: &mut self.idle_loops, context };
        for (&(least, find), changed) in LADDER.iter().zip(&mut self.changed) {
            if !is_wanted(least) {
                return Err(End::Declined(least));
            }
            look.changed = *changed;
            match find(&mut look) {
                _ if self.budget.is_spent() => return Err(End::Spent(least)),
                Some(deduction) => return Ok(deduction),
                None => *changed = Changes::default(),
            }
        }
        Err(End::Stuck)
    }

    #[inline(always)]
    pub fn apply(&mut self, deduction: &Deduction) {
        if let Action::Place(candidate) = deduction.action {
            self.board.place(candidate.into(), &mut self.latest);
        }
        for &candidate in deduction.removals() {
            self.board.remove(candidate.into());
            self.latest.add_candidate(candidate.into());
        }
    }
}
