//! Going through rows on every core.

use std::ops::Range;

use super::target::{Slots, Target};
use crate::batch::ordered;
use crate::model::Result;

/// Calls `work` on runs of `length` rows, each with its part of every target, and joins what it
/// returns in order. A target has `copies` rows for each row. The error is that of the first run.
pub(super) fn walk<'a, S, T: Send>(
    (rows, length, copies): (usize, usize, usize),
    targets: Vec<Target<'a>>,
    init: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, Range<usize>, &mut [Slots<'a>]) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    let mut left = Vec::from_iter(targets.into_iter().map(|own| Slots::new(own, rows * copies)));
    let (mut starts, mut all) = ((0..rows).step_by(length), Vec::new());
    let next = || {
        Ok(starts.next().map(|start| {
            let run = start..rows.min(start + length);
            let slots = Vec::from_iter(left.iter_mut().map(|own| own.take(run.len() * copies)));
            ((run, slots), 1)
        }))
    };
    ordered::map(
        next,
        init,
        |state, (run, mut slots), _| Ok(work(state, run, &mut slots)),
        |items: Result<Vec<T>>| items.map(|items| all.extend(items)),
    )?;
    Ok(all)
}
