//! A string of bits that is a few vectors long.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Not, Sub};

use bytemuck::{cast_slice, cast_slice_mut};
use vector::Vector;
use wide::u64x8;

/// The 64-bit words in a cache line.
pub(super) const LINE: usize = 8;

/// `LINES` cache lines of bits, which are worked on as vectors of type `V`.
#[derive(Clone, Copy)]
pub(super) struct Bits<V, const LINES: usize>([u64x8; LINES], PhantomData<V>);

impl<V: Vector, const LINES: usize> Bits<V, LINES> {
    pub const NONE: Self = Self([u64x8::ZERO; LINES], PhantomData);
    const WORDS_IN_VECTOR: usize = V::LANES / 2;

    #[inline(always)]
    fn vectors(&self) -> &[V] {
        cast_slice(&self.0)
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        cast_slice(&self.0)
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        cast_slice_mut(&mut self.0)
    }

    #[inline(always)]
    pub fn has(&self, bit: usize) -> bool {
        self.words()[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(&mut self, bit: usize) {
        self.words_mut()[bit / 64] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let mut union = V::none();
        for &vector in self.vectors() {
            union |= vector;
        }
        union.is_empty()
    }

    /// A bit for each word that is not zero, among the 64 words of one group.
    #[inline(always)]
    pub fn nonzero_words(&self, group: usize) -> u64 {
        let vectors = &self.vectors()[group * 64 / Self::WORDS_IN_VECTOR..];
        let mut bits = 0;
        for (at, vector) in vectors.iter().take(64 / Self::WORDS_IN_VECTOR).enumerate() {
            bits |= vector.nonzero_words() << (at * Self::WORDS_IN_VECTOR);
        }
        bits
    }

    /// The first word that is not zero.
    #[inline(always)]
    pub fn first_word(&self) -> Option<usize> {
        for group in 0..LINES.div_ceil(LINE) {
            let words = self.nonzero_words(group);
            if words != 0 {
                return Some(64 * group + words.trailing_zeros() as usize);
            }
        }
        None
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident = |$a:ident, $b:ident| $body:expr;)+) => {$(
        impl<V: Vector, const LINES: usize> $trait for Bits<V, LINES> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                let vectors: &mut [V] = cast_slice_mut(&mut self.0);
                for (vector, &$b) in vectors.iter_mut().zip(other.vectors()) {
                    let $a = *vector;
                    *vector = $body;
                }
                self
            }
        }
    )+};
}

operators! {
    BitAnd::bitand = |a, b| a & b;
    BitOr::bitor = |a, b| a | b;
    Sub::sub = |a, b| a.subtract_words(b);
}

impl<V: Vector, const LINES: usize> Not for Bits<V, LINES> {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        for vector in cast_slice_mut::<u64x8, V>(&mut self.0) {
            *vector = !*vector;
        }
        self
    }
}
