//! The cheap rules, with one puzzle in each lane.
//!
//! A *mini-line* is where a row or a column crosses a box. In one band, a digit's nine mini-rows
//! form a 3x3 matrix, and the digit must take one entry in each row and each column of it. So an
//! entry survives only if its 2x2 minor has a diagonal. That, with the same on the mini-columns of
//! each stack, is all of locked candidates. With it, the singles need only look at rows: the
//! singles of columns and boxes turn into singles of rows.
//!
//! The digits are independent within each pass, so their dependency chains overlap.

use super::board::{Band, Board, Digits, EACH_BOX};
use super::count::{Count, Seen};
use super::position::{CELLS, Position, ROW_STRIDE};
use super::vector::{Vector, nine, three};
use super::{Slot, Verdicts};
use crate::model::{BuiltInRule, RuleSet, ones};

/// The passes that make up a round. Naked singles are always among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Passes {
    pub hidden_singles: bool,
    pub locked_candidates: bool,
    pub locked_subsets: bool,
}

impl Passes {
    pub fn of(rules: RuleSet) -> Self {
        Self {
            hidden_singles: rules.has(BuiltInRule::HiddenSingles),
            locked_candidates: rules.has(BuiltInRule::LockedCandidates),
            // They are naked subsets too, and far cheaper to find this way.
            locked_subsets: rules.has(BuiltInRule::LockedSubsets)
                || rules.has(BuiltInRule::NakedSubsets),
        }
    }
}

/// Applies rounds to `slots`, at most a vector of them, until half have stopped changing.
#[inline(always)]
pub(super) fn propagate<V: Vector>(
    tops: &mut [Position],
    slots: &[Slot],
    passes: Passes,
    verdicts: &mut Verdicts,
) {
    let busy = (1 << slots.len()) - 1;
    let mut digits = Digits::<V>::gather(tops, slots);
    let mut dead = 0;
    let (changing, open) = loop {
        let round = Round::run(&mut digits, passes);
        dead |= round.faults.nonzero_lanes() & busy;
        let changing = round.changes.nonzero_lanes() & busy & !dead;
        if changing.count_ones() as usize * 2 <= slots.len() {
            break (changing, round.open.any().nonzero_lanes());
        }
    };
    if !passes.hidden_singles {
        dead |= unplaced(&digits).nonzero_lanes() & busy;
    }
    digits.scatter(tops, slots);
    let still = busy & !dead & !changing;
    let lists = [&mut verdicts.dead, &mut verdicts.solved, &mut verdicts.stalled];
    for (list, lanes) in lists.into_iter().zip([dead, still & !open, still & open]) {
        list.extend(ones(lanes.into()).map(|lane| slots[lane]));
    }
}

/// What one round saw. A lane without changes is at a fixpoint, and then its faults are complete.
struct Round<V> {
    /// The cells that were open when it began.
    open: Board<V>,
    changes: V,
    /// Not zero in the lanes that are dead.
    faults: V,
}

impl<V: Vector> Round<V> {
    #[inline(always)]
    fn run(digits: &mut Digits<V>, passes: Passes) -> Self {
        let cells = digits.in_cells();
        let mut round = Self { open: cells.twice, changes: V::zero(), faults: (!cells.once).any() };
        if passes.locked_candidates {
            round.naked_singles::<false>(digits);
        } else {
            round.naked_singles::<true>(digits);
        }
        if passes.locked_candidates || passes.locked_subsets {
            round.mini_lines::<MiniRows>(digits, passes);
            round.mini_lines::<MiniColumns>(digits, passes);
        }
        match (passes.hidden_singles, passes.locked_candidates) {
            (true, true) => round.hidden_singles::<false>(digits),
            (true, false) => round.hidden_singles::<true>(digits),
            (false, _) => {}
        }
        round
    }

    #[inline(always)]
    fn narrow(&mut self, places: &mut Board<V>, allowed: Board<V>) {
        for band in 0..3 {
            self.changes = self.changes | (places.0[band] & !allowed.0[band]);
        }
        *places = *places & allowed;
    }

    #[inline(always)]
    fn naked_singles<const ALL_UNITS: bool>(&mut self, digits: &mut Digits<V>) {
        let mut clashes = Board::empty();
        for places in &mut digits.0 {
            let fixed = *places & !self.open;
            let mut taken = fixed.in_rows().once;
            clashes = clashes | Board(three!(|band| fixed.0[band].without_first_in_rows()));
            if ALL_UNITS {
                let (columns, boxes) = (fixed.in_columns(), fixed.in_boxes());
                taken = taken | columns.once | boxes.once;
                clashes = clashes | columns.twice | boxes.twice;
            }
            self.narrow(places, fixed | !taken);
        }
        self.faults = self.faults | clashes.any();
    }

    #[inline(always)]
    fn hidden_singles<const ALL_UNITS: bool>(&mut self, digits: &mut Digits<V>) {
        let mut lone = [Board::empty(); 9];
        let mut placed = Board::full();
        for digit in 0..9 {
            let places = digits.0[digit];
            let Seen { mut once, mut twice } = places.in_rows();
            if ALL_UNITS {
                let (columns, boxes) = (places.in_columns(), places.in_boxes());
                once = once & columns.once & boxes.once;
                twice = twice & columns.twice & boxes.twice;
            }
            placed = placed & once;
            lone[digit] = places & !twice;
        }
        let claims = Digits(lone).in_cells();
        for digit in 0..9 {
            self.narrow(&mut digits.0[digit], lone[digit] | !claims.once);
        }
        self.faults = self.faults | (claims.twice | !placed).any();
    }

    /// Locked candidates and locked subsets, along rows or along columns.
    #[inline(always)]
    fn mini_lines<L: MiniLines>(&mut self, digits: &mut Digits<V>, passes: Passes) {
        let minis = nine!(|digit| L::fold(digits.0[digit]));
        // The mini-lines whose three cells hold just three digits.
        let mut full = V::zero();
        if passes.locked_subsets {
            let digits_held = Count::of(&minis);
            self.faults = self.faults | (V::splat(CELLS) & !digits_held.at_least_three());
            full = !digits_held.at_least_four();
        }
        for digit in 0..9 {
            let mut allowed = V::splat(!0);
            if passes.locked_candidates {
                allowed = L::with_diagonal(minis[digit]);
            }
            if passes.locked_subsets {
                let held = minis[digit] & full;
                let (beside, below) = (L::next(held), held.next_row());
                allowed = allowed & !(beside | L::next(beside) | below | below.next_row());
            }
            self.narrow(&mut digits.0[digit], L::unfold(allowed));
        }
    }
}

/// One digit's places after one pass of locked candidates along rows, and then one along columns.
#[inline(always)]
pub(super) fn after_locked<V: Vector>(places: Board<V>) -> Board<V> {
    let places = places & MiniRows::unfold(MiniRows::with_diagonal(MiniRows::fold(places)));
    places & MiniColumns::unfold(MiniColumns::with_diagonal(MiniColumns::fold(places)))
}

/// Not zero in the lanes where some digit has no place in some unit.
#[inline(always)]
fn unplaced<V: Vector>(digits: &Digits<V>) -> V {
    let mut placed = Board::full();
    for places in digits.0 {
        placed = placed & places.in_rows().once & places.in_columns().once & places.in_boxes().once;
    }
    (!placed).any()
}

/// A way to pack a digit's 27 mini-lines into one word, as three 3x3 matrices.
/// One axis of each matrix runs along the word's rows; `next` rotates the other.
trait MiniLines {
    fn fold<V: Vector>(places: Board<V>) -> V;
    /// All cells of these mini-lines.
    fn unfold<V: Vector>(minis: V) -> Board<V>;
    fn next<V: Vector>(minis: V) -> V;

    /// The entries whose minor has a diagonal.
    #[inline(always)]
    fn with_diagonal<V: Vector>(minis: V) -> V {
        let right = Self::next(minis);
        let left = Self::next(right);
        ((right & left.next_row()) | (left & right.next_row())).next_row()
    }
}

/// A matrix for each band. The mini-rows of band `b` lie in column `b` of their boxes.
struct MiniRows;

impl MiniLines for MiniRows {
    #[inline(always)]
    fn fold<V: Vector>(Board([top, middle, bottom]): Board<V>) -> V {
        let lower = V::splat(EACH_BOX << 1)
            .blend(middle << 1 | middle | middle >> 1, bottom << 2 | bottom << 1 | bottom);
        V::splat(EACH_BOX).blend(top | top >> 1 | top >> 2, lower)
    }

    #[inline(always)]
    fn unfold<V: Vector>(minis: V) -> Board<V> {
        Board(three!(|band| {
            let firsts = (minis >> band as u32) & V::splat(EACH_BOX);
            (firsts << 3) - firsts
        }))
    }

    #[inline(always)]
    fn next<V: Vector>(minis: V) -> V {
        minis.next_box()
    }
}

/// A matrix for each stack. The mini-columns of band `b` lie in row `b`.
struct MiniColumns;

impl MiniLines for MiniColumns {
    #[inline(always)]
    fn fold<V: Vector>(Board([top, middle, bottom]): Board<V>) -> V {
        const ONE: u32 = ROW_STRIDE;
        const TWO: u32 = 2 * ROW_STRIDE;
        let lower = V::splat(0o777 << ONE)
            .blend(middle << ONE | middle | middle >> ONE, bottom << TWO | bottom << ONE | bottom);
        V::splat(0o777).blend(top | top >> ONE | top >> TWO, lower)
    }

    #[inline(always)]
    fn unfold<V: Vector>(minis: V) -> Board<V> {
        Board(three!(|band| {
            let row = (minis >> (band as u32 * ROW_STRIDE)) & V::splat(0o777);
            row | row << ROW_STRIDE | row << (2 * ROW_STRIDE)
        }))
    }

    #[inline(always)]
    fn next<V: Vector>(minis: V) -> V {
        minis.next_column()
    }
}
