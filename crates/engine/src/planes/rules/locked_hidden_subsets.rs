//! If k values of a unit have no place but the k cells where it crosses another, those cells lose
//! their other values.

use vector::Vector;

use super::crossing::Crossing;
use crate::planes::cells::VALUE_COUNT_BITS;
use crate::planes::number;
use crate::planes::number::count;

#[inline(always)]
pub(super) fn apply<V: Vector>(crossing: &mut Crossing<V>) {
    for rest in &crossing.rests {
        let confined = count!(VALUE_COUNT_BITS, crossing.size, |value| !rest[value]);
        let is_taken = number::is(&confined, crossing.cells);
        crossing.dead |= number::is_above(&confined, crossing.cells);
        for value in 0..crossing.size {
            crossing.shared_loses[value] |= is_taken & rest[value];
        }
    }
}
