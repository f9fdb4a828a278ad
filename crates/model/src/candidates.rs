//! A set of values as one machine word.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

/// A set of values from 1 to 64. `|` is union, `&` intersection and `-` difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Candidates(pub u64);

impl Candidates {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The set of `value` alone, or the empty set if it is not from 1 to 64.
    #[inline]
    pub const fn only(value: u8) -> Self {
        if matches!(value, 1..=64) { Self(1 << (value - 1)) } else { Self::NONE }
    }

    /// The values from 1 to `count`.
    #[inline]
    pub const fn up_to(count: usize) -> Self {
        Self(if count >= 64 { u64::MAX } else { (1 << count) - 1 })
    }

    /// How many values the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds `value`.
    #[inline]
    pub const fn contains(self, value: u8) -> bool {
        self.meets(Self::only(value))
    }

    /// The set of its smallest value alone.
    #[inline]
    pub const fn smallest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// Its values, smallest first.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        ones(self.0).map(|bit| bit as u8 + 1)
    }

    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it holds two values or more. This and `is_pair` need no population count,
    /// which baseline x86-64 lacks.
    #[inline]
    pub const fn is_open(self) -> bool {
        !self.without_smallest().is_empty()
    }

    #[inline]
    pub const fn is_pair(self) -> bool {
        self.is_open() & !self.without_smallest().is_open()
    }

    #[inline]
    pub const fn without_smallest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// Its one value, or 0 (a blank) unless it holds exactly one.
    #[inline]
    pub const fn value(self) -> u8 {
        if self.0.is_power_of_two() { self.0.trailing_zeros() as u8 + 1 } else { 0 }
    }

    /// The values one above and one below those that it holds.
    #[inline]
    pub const fn adjacent(self) -> Self {
        Self(self.0 << 1 | self.0 >> 1)
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

macro_rules! set_operator {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $trait for Candidates {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }
    };
}
set_operator!(BitOr, bitor, |a, b| a | b);
set_operator!(BitAnd, bitand, |a, b| a & b);
set_operator!(BitXor, bitxor, |a, b| a ^ b);
set_operator!(Sub, sub, |a, b| a & !b);

impl BitOrAssign for Candidates {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<u8> for Candidates {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        values.into_iter().fold(Self::NONE, |set, value| set | Self::only(value))
    }
}

impl fmt::Debug for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Candidates {
    /// Bit `v - 1` stands for value `v`.
    #[inline]
    pub const fn to_mask(self) -> u64 {
        self.0
    }

    /// The opposite of [`to_mask`](Self::to_mask).
    #[inline]
    pub const fn from_mask(mask: u64) -> Self {
        Self(mask)
    }
}
