//! If the k cells where two units cross hold k values between them, those leave the rest of both.

use vector::Vector;

use super::crossing::Crossing;
use crate::planes::cells::VALUE_COUNT_BITS;
use crate::planes::number;
use crate::planes::number::count;

#[inline(always)]
pub(super) fn apply<V: Vector>(crossing: &mut Crossing<V>) {
    let held = count!(VALUE_COUNT_BITS, crossing.size, |value| crossing.shared[value]);
    let is_full = number::is(&held, crossing.cells);
    crossing.dead |= !(is_full | number::is_above(&held, crossing.cells));
    for value in 0..crossing.size {
        crossing.rests_lose[value] |= is_full & crossing.shared[value];
    }
}
