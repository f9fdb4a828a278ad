//! The operations that the kernel asks of an instruction set.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use bytemuck::Pod;

use super::boxes::Boxes;
use super::features::Features;

/// A job that can be done with any vector type.
pub trait Generic {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// A *plane*: one bit for each slot, in lanes of 32. Slot `s` is bit `s % 32` of lane `s / 32`.
///
/// # Safety
/// No code may be run for an implementing type unless the CPU has its [`FEATURES`](Self::FEATURES).
/// Passes rely on that to call functions compiled for them, and it is why the methods are safe.
pub unsafe trait Vector:
    Pod
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The same back end's vector for a single search.
    type Boxes: Boxes;

    /// The instruction set that its passes are compiled for.
    const FEATURES: Features;
    /// Whether nearly every CPU of the target has a better back end.
    const IS_FALLBACK: bool = false;
    const LANES: usize = size_of::<Self>() / 4;
    const SLOTS: usize = 32 * Self::LANES;

    /// One word in every lane.
    fn splat(word: u32) -> Self;

    /// Transposes the lanes of a square of `LANES` vectors.
    fn transpose(rows: &mut [Self]);

    /// Whether no slot has its bit set.
    fn is_empty(self) -> bool;

    /// Bit by bit, `then` where this has a 1, else `otherwise`.
    #[inline(always)]
    fn blend(self, then: Self, otherwise: Self) -> Self {
        otherwise ^ (self & (then ^ otherwise))
    }

    /// With the bits that both `a` and `b` have.
    #[inline(always)]
    fn with_common(self, a: Self, b: Self) -> Self {
        self | (a & b)
    }

    /// Without the bits that both `a` and `b` have.
    #[inline(always)]
    fn without_common(self, a: Self, b: Self) -> Self {
        self & !(a & b)
    }

    /// With the bits that `a` has and `b` lacks.
    #[inline(always)]
    fn with_excess(self, a: Self, b: Self) -> Self {
        self | (a & !b)
    }

    /// Without the bits that `a` has and `b` lacks.
    #[inline(always)]
    fn without_excess(self, a: Self, b: Self) -> Self {
        self & !(a & !b)
    }

    /// With the bits in which `a` and `b` differ.
    #[inline(always)]
    fn with_mismatch(self, a: Self, b: Self) -> Self {
        self | (a ^ b)
    }

    /// The bits that two or more of the three have.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a & b) | ((a | b) & c)
    }

    /// A full adder: the sum of three bits, and then its carry.
    #[inline(always)]
    fn add_bits(a: Self, b: Self, c: Self) -> [Self; 2] {
        [a ^ b ^ c, Self::majority(a, b, c)]
    }

    /// The bits that just one of the three has.
    #[inline(always)]
    fn exactly_one(a: Self, b: Self, c: Self) -> Self {
        (a ^ b ^ c) & !(a & b)
    }

    /// `a` where it differs from `b`, else `tie`: one step of comparing two numbers.
    #[inline(always)]
    fn greater_or(a: Self, b: Self, tie: Self) -> Self {
        (a ^ b).blend(a, tie)
    }

    /// In every block of `2 * width` bits, swaps the high half of `a` with the low half of `b`.
    #[inline(always)]
    fn swap_halves(a: Self, b: Self, width: u32) -> [Self; 2] {
        swap_halves_by_shifting(a, b, width)
    }

    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn all() -> Self {
        Self::splat(!0)
    }

    #[inline(always)]
    fn all_if(condition: bool) -> Self {
        Self::splat(u32::from(condition).wrapping_neg())
    }

    #[inline(always)]
    fn lanes(&self) -> &[u32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// How many slots have their bit set.
    #[inline(always)]
    fn count(self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// Wrapping subtraction of 64-bit words.
    #[inline(always)]
    fn subtract_words(mut self, other: Self) -> Self {
        let words: &mut [u64] = bytemuck::cast_slice_mut(self.lanes_mut());
        for (word, other) in words.iter_mut().zip(other.words()) {
            *word = word.wrapping_sub(*other);
        }
        self
    }

    /// A bit for each 64-bit word that is not zero.
    #[inline(always)]
    fn nonzero_words(self) -> u64 {
        self.words().iter().rev().fold(0, |bits, &word| bits << 1 | u64::from(word != 0))
    }
}

#[inline(always)]
pub(super) fn swap_halves_by_shifting<V: Vector>(a: V, b: V, width: u32) -> [V; 2] {
    let low_halves = V::splat(u32::MAX / ((1 << width) + 1));
    [low_halves.blend(a, b << width), low_halves.blend(a >> width, b)]
}

/// `array::from_fn` for planes. A closure might not be inlined, and would then lack the features.
#[macro_export]
macro_rules! each {
    ($length:expr, |$index:ident| $item:expr) => {{
        let mut items = [V::none(); $length];
        for $index in 0..$length {
            items[$index] = $item;
        }
        items
    }};
}

/// The slots in which any of `length` planes is set.
#[macro_export]
macro_rules! any {
    ($length:expr, |$index:ident| $item:expr) => {{
        let mut union = V::none();
        for $index in 0..$length {
            union |= $item;
        }
        union
    }};
}

/// The union of some planes, without the one at an index.
#[macro_export]
macro_rules! any_other {
    ($length:expr, $skipped:expr, |$index:ident| $item:expr) => {
        $crate::any!($length, |$index| if $index == $skipped { V::none() } else { $item })
    };
}
