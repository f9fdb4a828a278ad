//! The branching of `default` on classic 9x9, stated plainly. The kernel must agree with it.

use std::cmp::Reverse;

use crate::engine::plan::{PAIR_WEIGHT, SHORTLIST_PER_BAND};
use crate::model::Position;

/// A set of cells, as bits.
type Cells = u128;

/// The cell at an offset in a mini-line, given the line's band and its place in that band's matrix.
type Geometry = fn(usize, usize, usize, usize) -> usize;

const MINI_ROWS: Geometry = |band, row, stack, offset| 27 * band + 9 * row + 3 * stack + offset;
const MINI_COLUMNS: Geometry =
    |stack, band, column, offset| 27 * band + 9 * offset + 3 * stack + column;

/// The best of the first few of `cells` in each band.
pub(super) fn best(position: &Position<'_>, cells: impl Iterator<Item = usize>) -> Option<usize> {
    let mut places: [Cells; 10] = [0; 10];
    let mut pairs: Cells = 0;
    for (cell, values) in position.cells().iter().enumerate() {
        values.iter().for_each(|value| places[usize::from(value)] |= 1 << cell);
        pairs |= Cells::from(values.is_pair()) << cell;
    }
    let score = |&cell: &usize| {
        let peers = position.layout().peers(cell).fold(0, |peers: Cells, peer| peers | 1 << peer);
        let values = position.candidates(cell);
        let extremes = values.iter().take(1).chain(values.iter().last());
        let losers = extremes.map(|value| places[usize::from(value)]).fold(0, |losers, before| {
            losers
                | (before & !after_locked(after_locked(before & !peers, MINI_ROWS), MINI_COLUMNS))
        });
        (losers & !pairs).count_ones() + PAIR_WEIGHT * (losers & pairs).count_ones()
    };
    let mut taken = [0; 3];
    let shortlist = cells.filter(|cell| {
        taken[cell / 27] += 1;
        taken[cell / 27] <= SHORTLIST_PER_BAND
    });
    shortlist.min_by_key(|cell| Reverse(score(cell)))
}

/// A digit's places without the mini-lines that leave it no way through the rest of their band.
#[inline(always)]
fn after_locked(places: Cells, cell_at: Geometry) -> Cells {
    let mut left = places;
    for band in 0..3 {
        let mini_line = |a: usize, b: usize| {
            (0..3).map(|offset| 1 << cell_at(band, a % 3, b % 3, offset)).sum::<Cells>()
        };
        let has = |a, b| places & mini_line(a, b) != 0;
        for (a, b) in (0..9).map(|entry| (entry / 3, entry % 3)) {
            let has_diagonal =
                (has(a + 1, b + 1) & has(a + 2, b + 2)) | (has(a + 1, b + 2) & has(a + 2, b + 1));
            left &= if has_diagonal { !0 } else { !mini_line(a, b) };
        }
    }
    left
}
