//! Choosing a cell to guess in, for every lane at once. Ties go to the first in reading order.

use super::board::{Band, Board, Digits, around};
use super::count::Count;
use super::lanes::after_locked;
use super::position::CELLS;
use super::vector::{MAX_LANES, Vector, three};
use crate::engine::plan::{Choice, PAIR_WEIGHT, SHORTLIST_PER_BAND};
use crate::model::Branch;

/// For each lane, the cell to guess in and its smallest digit.
pub(super) struct Guesses {
    pub band: [u32; MAX_LANES],
    /// The cell's bit in its band's word.
    pub bit: [u32; MAX_LANES],
    pub digit: [u32; MAX_LANES],
    /// How many cells are open.
    pub open: [u32; MAX_LANES],
}

/// The positions must be at a fixpoint, each with an open cell.
#[inline(always)]
pub(super) fn choose<V: Vector>(digits: &Digits<V>, choice: Choice) -> Guesses {
    let counts = three!(|band| Count::of(&digits.band(band)));
    let open = Board(three!(|band| counts[band].at_least_two()));
    let pairs = open & !Board(three!(|band| counts[band].at_least_three()));

    // From the highest bit of the count down, keep the cells that lack it, if there are any.
    let mut fewest = open;
    fewest = preferring(fewest, !Board(three!(|band| counts[band].eights)));
    fewest = preferring(fewest, !Board(three!(|band| counts[band].fours)));
    fewest = preferring(fewest, !Board(three!(|band| counts[band].twos)));
    fewest = preferring(fewest, !Board(three!(|band| counts[band].ones)));

    let Best { band, bit, .. } = match choice {
        Choice::Named(Branch::First) => best(open, 1, Unscored),
        Choice::Named(Branch::Fewest) => best(fewest, 1, Unscored),
        Choice::Named(Branch::Pair) => best(fewest, 27, HasTwin { digits, pairs }),
        Choice::Named(Branch::Degree) => best(fewest, 27, OpenPeers { open }),
        Choice::Lookahead => best(fewest, SHORTLIST_PER_BAND, Lookahead { digits, pairs }),
        Choice::Conflicts => unreachable!("only other layouts branch on conflicts"),
    };

    let cell = Board(three!(|b| (band ^ V::splat(b as u32)).if_nonzero(V::zero(), bit)));
    let mut smallest = V::splat(8);
    for digit in (0..8).rev() {
        smallest = (digits.0[digit] & cell).any().if_nonzero(V::splat(digit as u32), smallest);
    }
    Guesses {
        band: band.to_words(),
        bit: bit.to_words(),
        digit: smallest.to_words(),
        open: open.count().to_words(),
    }
}

#[inline(always)]
fn preferring<V: Vector>(cells: Board<V>, preferred: Board<V>) -> Board<V> {
    let narrowed = cells & preferred;
    let any = narrowed.any();
    Board(three!(|band| any.if_nonzero(narrowed.0[band], cells.0[band])))
}

struct Best<V> {
    /// One more than its score, so that any cell beats none.
    rank: V,
    band: V,
    bit: V,
}

/// The cell with the highest score among the first `per_band` of `cells` in each band.
#[inline(always)]
fn best<V: Vector>(cells: Board<V>, per_band: usize, score: impl Score<V>) -> Best<V> {
    let mut best = Best { rank: V::zero(), band: V::zero(), bit: V::zero() };
    let _: [(); 3] = three!(|band| {
        let mut left = cells.0[band];
        for _ in 0..per_band {
            if left.nonzero_lanes() == 0 {
                break;
            }
            let bit = left & (V::zero() - left);
            left = left ^ bit;
            let rank = bit.if_nonzero(score.of(band, bit) + V::splat(1), V::zero());
            let is_better = (best.rank - rank) & V::splat(1 << 31);
            best = Best {
                rank: is_better.if_nonzero(rank, best.rank),
                band: is_better.if_nonzero(V::splat(band as u32), best.band),
                bit: is_better.if_nonzero(bit, best.bit),
            };
        }
    });
    best
}

/// The peers of the cell `bit` in `band`.
#[inline(always)]
fn peers<V: Vector>(band: usize, bit: V) -> Board<V> {
    let [a, b, c] = around!(bit, next_row);
    let column = (a | b | c) & V::splat(CELLS);
    let [a, b, c] = around!(column, next_column);
    let near = (((a | b | c) & V::splat(CELLS)) | bit.whole_rows()) ^ bit;
    Board(three!(|other| if other == band { near } else { column }))
}

trait Score<V> {
    /// The score, in each lane, of the cell `bit` in `band`.
    fn of(&self, band: usize, bit: V) -> V;
}

struct Unscored;

impl<V: Vector> Score<V> for Unscored {
    #[inline(always)]
    fn of(&self, _: usize, _: V) -> V {
        V::zero()
    }
}

struct OpenPeers<V> {
    open: Board<V>,
}

impl<V: Vector> Score<V> for OpenPeers<V> {
    #[inline(always)]
    fn of(&self, band: usize, bit: V) -> V {
        (peers(band, bit) & self.open).count()
    }
}

/// 1 for a two-candidate cell with a peer that has the same two.
struct HasTwin<'a, V> {
    digits: &'a Digits<V>,
    pairs: Board<V>,
}

impl<V: Vector> Score<V> for HasTwin<'_, V> {
    #[inline(always)]
    fn of(&self, band: usize, bit: V) -> V {
        let mut twins = peers(band, bit) & self.pairs;
        for places in &self.digits.0 {
            let (has_digit, sharing) = (places.0[band] & bit, twins & *places);
            twins = Board(three!(|b| has_digit.if_nonzero(sharing.0[b], twins.0[b])));
        }
        twins.any().if_nonzero(V::splat(1), V::zero())
    }
}

/// The cells that lose a candidate if the cell takes its smallest digit, or its largest.
struct Lookahead<'a, V> {
    digits: &'a Digits<V>,
    pairs: Board<V>,
}

impl<V: Vector> Score<V> for Lookahead<'_, V> {
    #[inline(always)]
    fn of(&self, band: usize, bit: V) -> V {
        // Each ends as the places of the last digit that the cell has, going down or going up.
        let (mut smallest, mut largest) = (self.digits.0[8], self.digits.0[0]);
        for step in 1..9 {
            for (found, places) in
                [(&mut smallest, self.digits.0[8 - step]), (&mut largest, self.digits.0[step])]
            {
                let has_digit = places.0[band] & bit;
                *found = Board(three!(|b| has_digit.if_nonzero(places.0[b], found.0[b])));
            }
        }
        let spared = !peers(band, bit);
        let losers = (smallest & !after_locked(smallest & spared))
            | (largest & !after_locked(largest & spared));
        let (mut score, pairs) = (losers.count(), (losers & self.pairs).count());
        for _ in 1..PAIR_WEIGHT {
            score = score + pairs;
        }
        score
    }
}
