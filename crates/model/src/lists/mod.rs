//! Many puzzles, grids or outcomes, stored as columns.
//!
//! An object for each puzzle costs more to build, copy and drop than an easy puzzle does to solve.
//! So a batch keeps one array for each field, indexed by *row*, and whatever works on part of a
//! batch takes a list of rows. [`Puzzle`](super::Puzzle) and [`Outcome`](super::Outcome) are made
//! on demand.

mod grids;
mod outcomes;
mod puzzles;

use std::ops::Range;

pub use grids::GridList;
pub use outcomes::OutcomeList;
pub use puzzles::PuzzleList;

/// The wanted ones among `rows`. Which those are may be unpredictable, so it takes no branch.
#[inline]
pub fn those(rows: &[u32], mut is_wanted: impl FnMut(usize) -> bool) -> Vec<u32> {
    let (mut wanted, mut count) = (vec![0; rows.len()], 0);
    for &row in rows {
        wanted[count] = row;
        count += usize::from(is_wanted(row as usize));
    }
    wanted.truncate(count);
    wanted
}

/// `rows` as a range, if they are consecutive, as they mostly are.
#[inline(always)]
pub fn as_range(rows: &[u32]) -> Option<Range<usize>> {
    let (first, mut differences) = (*rows.first()?, 0);
    for (at, &row) in rows.iter().enumerate() {
        differences |= row ^ first.wrapping_add(at as u32);
    }
    (differences == 0).then_some(first as usize..first as usize + rows.len())
}
