//! The search that naked subsets, hidden subsets and fish share: k sets with k members in all.

use model::ones;

/// The largest subset that any rule looks for.
pub(super) const LARGEST: usize = 4;

/// The position is dead: the sets with these bits have too few members, which are these.
pub(super) struct TooFew(pub u64, pub u64);

/// Calls `found` with the bits of each k of `sets` (2 to `largest`) whose union has k members,
/// and with that union. Sets of one member are left to the singles.
pub(super) fn for_each(
    sets: &[u64],
    largest: usize,
    mut found: impl FnMut(u64, u64),
) -> Result<(), TooFew> {
    let is_small = |set: u64| (2..=largest).contains(&(set.count_ones() as usize));
    let small = sets.iter().rev().fold(0, |bits, &set| bits << 1 | u64::from(is_small(set)));
    extend(sets, largest, small, (0, 0), &mut found)
}

fn extend(
    sets: &[u64],
    largest: usize,
    remaining: u64,
    (chosen, union): (u64, u64),
    found: &mut impl FnMut(u64, u64),
) -> Result<(), TooFew> {
    let count = chosen.count_ones() as usize + 1;
    for index in ones(remaining) {
        let (chosen, union) = (chosen | 1 << index, union | sets[index]);
        let members = union.count_ones() as usize;
        if members < count {
            return Err(TooFew(chosen, union));
        } else if members == count {
            found(chosen, union);
        }
        if members <= largest && count < largest {
            extend(sets, largest, remaining & (u64::MAX << index << 1), (chosen, union), found)?;
        }
    }
    Ok(())
}
