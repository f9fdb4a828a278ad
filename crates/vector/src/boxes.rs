//! The operations that a single search asks of an instruction set.

use std::ops::{Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Mul, Not, Shl, Shr, Sub};

use bytemuck::Pod;

use super::features::Features;

/// The box of a 9x9 grid that each lane stands for, in rows of four.
///
/// The last lane of each row repeats its first, and the last row repeats the first row. So no lane
/// holds rubbish, and a test of the whole vector needs no mask.
pub(super) const BOX_OF_LANE: [usize; 16] = [0, 1, 2, 0, 3, 4, 5, 3, 6, 7, 8, 6, 0, 1, 2, 0];

/// A 16-bit number for each of the nine boxes of a 9x9 grid. Arithmetic wraps.
///
/// # Safety
/// As for [`Vector`](crate::Vector).
pub unsafe trait Boxes:
    Pod
    + Send
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The instruction set that its passes are compiled for.
    const FEATURES: Features;
    /// Whether [`bytes_at`](Self::bytes_at) is faster than moving bytes one by one.
    const SHUFFLES_BYTES: bool = true;

    /// All ones where the two are equal, and zero elsewhere.
    fn equals(self, other: Self) -> Self;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    /// Gives each box the number of the box to its right. The last of a band takes the first one's.
    fn next_in_band(self) -> Self;

    /// Gives each box the number of the box below it. The last of a stack takes the first one's.
    fn next_in_stack(self) -> Self;

    /// For each byte of `places`, the byte at that place in the same half of the vector. A place is
    /// under 16, or else 128, which gives zero.
    fn bytes_at(self, places: Self) -> Self;

    /// Whether every number is zero.
    fn is_empty(self) -> bool;

    /// From the numbers of the boxes in reading order.
    #[inline(always)]
    fn new(numbers: [u16; 9]) -> Self {
        let mut lanes = [0; 16];
        for (lane, index) in lanes.iter_mut().zip(BOX_OF_LANE) {
            *lane = numbers[index];
        }
        bytemuck::cast(lanes)
    }

    /// The number of one box.
    #[inline(always)]
    fn get(&self, index: usize) -> u16 {
        bytemuck::cast_ref::<Self, [u16; 16]>(self)[index / 3 * 4 + index % 3]
    }

    #[inline(always)]
    fn splat(number: u16) -> Self {
        bytemuck::cast([number; 16])
    }

    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn all() -> Self {
        Self::splat(!0)
    }

    /// All ones where the number is zero, and zero elsewhere.
    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::none())
    }

    /// Clears the lowest bit that is set.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }
}

/// [`Boxes::next_in_band`] on plain lanes. The compiler makes shuffles of it.
#[inline(always)]
pub(super) fn shuffled_in_bands<V: Boxes>(boxes: V) -> V {
    let [a, b, c, _, d, e, f, _, g, h, i, _, j, k, l, _]: [u16; 16] = bytemuck::cast(boxes);
    bytemuck::cast([b, c, a, b, e, f, d, e, h, i, g, h, k, l, j, k])
}

/// [`Boxes::next_in_stack`] on plain words, each of which is a band.
#[inline(always)]
pub(super) fn shuffled_in_stacks<V: Boxes>(boxes: V) -> V {
    let [top, middle, bottom, _]: [u64; 4] = bytemuck::cast(boxes);
    bytemuck::cast([middle, bottom, top, middle])
}
