//! A set of nodes, as `W` vectors of bits.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use wide::u64x2;

use crate::geometry::cells;

#[derive(Clone, Copy)]
pub(super) struct NodeSet<const W: usize>([u64x2; W]);

impl<const W: usize> NodeSet<W> {
    pub const NONE: Self = Self([u64x2::ZERO; W]);

    #[inline(always)]
    pub fn only(node: usize) -> Self {
        let word = |at: usize| u64::from(node / 64 == at) << (node % 64);
        Self(std::array::from_fn(|at| u64x2::from([word(2 * at), word(2 * at + 1)])))
    }

    #[inline(always)]
    fn with(self, other: Self, operation: impl Fn(u64x2, u64x2) -> u64x2) -> Self {
        Self(std::array::from_fn(|at| operation(self.0[at], other.0[at])))
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.with(other, |a, b| a & !b)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let union: wide::u8x16 = bytemuck::cast(self.0.into_iter().fold(u64x2::ZERO, BitOr::bitor));
        union.simd_eq(wide::u8x16::ZERO).to_bitmask() == 0xffff
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..W).flat_map(move |at| {
            let [low, high] = self.0[at].to_array().map(u128::from);
            cells(low | high << 64).map(move |bit| 128 * at + bit)
        })
    }
}

impl<const W: usize> BitOr for NodeSet<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.with(other, BitOr::bitor)
    }
}

impl<const W: usize> BitAnd for NodeSet<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.with(other, BitAnd::bitand)
    }
}

impl<const W: usize> BitOrAssign for NodeSet<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
