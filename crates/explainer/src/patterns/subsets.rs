//! The search that sets, fish and uniqueness share.

use crate::geometry::{bits, size};

/// Passes `each` the subsets of `count` members of `pool` whose masks hold at most `most` bits
/// together, and that union. They come in ascending order, until it returns something.
#[inline(always)]
pub(super) fn find_subset<T>(
    masks: &[u16],
    pool: u16,
    [count, most]: [usize; 2],
    mut each: impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    // Most calls are for pairs, and find none.
    if count == 2 {
        return bits(pool & pool.wrapping_sub(1)).find_map(|high| {
            let fitting = (0..9)
                .fold(0, |set, low| set | u16::from(size(masks[high] | masks[low]) <= most) << low);
            bits(fitting & pool & ((1 << high) - 1))
                .find_map(|low| each(1 << high | 1 << low, masks[high] | masks[low]))
        });
    }
    let mut found = None;
    if size(pool) >= count {
        extend(masks, pool, [count, most], [0, 0], &mut |subset, union| {
            found = each(subset, union);
            found.is_some()
        });
    }
    found
}

fn extend(
    masks: &[u16],
    pool: u16,
    [count, most]: [usize; 2],
    [subset, union]: [u16; 2],
    each: &mut dyn FnMut(u16, u16) -> bool,
) -> bool {
    if count == 0 {
        return each(subset, union);
    }
    let highest = (1..count).fold(pool, |rest, _| rest & rest.wrapping_sub(1));
    bits(highest).any(|at| {
        let (lower, grown) = (pool & ((1 << at) - 1), [subset | 1 << at, union | masks[at]]);
        size(grown[1]) <= most && extend(masks, lower, [count - 1, most], grown, each)
    })
}
