//! The operations that the kernel asks of an instruction set.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::position::Position;

/// No back end has more lanes than this.
pub(super) const MAX_LANES: usize = 16;

/// A vector of 32-bit lanes. The operators work lane by lane and wrap around.
///
/// The methods are safe because each implementing type is private to its back end, which hands
/// out a kernel for it only after checking that the CPU has the instructions.
pub(super) trait Vector:
    Copy
    + Send
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const LANES: usize;

    /// Runs `work` in a function of its own that is compiled for this instruction set.
    /// Mark the closure `#[inline(always)]`, so that it becomes that function's body.
    fn with_features<R>(work: impl FnOnce() -> R) -> R;

    fn splat(word: u32) -> Self;

    /// Reads the first `LANES` words.
    fn load(words: &[u32]) -> Self;

    /// Writes the first `LANES` words.
    fn store(self, words: &mut [u32]);

    /// Transposes a square of `LANES` vectors.
    fn transpose(rows: &mut [Self]);

    /// A bit for each lane that is not zero.
    fn nonzero_lanes(self) -> u32;

    /// In each lane, `then` if this one is not zero, else `otherwise`.
    fn if_nonzero(self, then: Self, otherwise: Self) -> Self;

    /// The number of set bits in each lane.
    fn count_ones(self) -> Self;

    /// Bit by bit, `then` where this has a 1, else `otherwise`.
    #[inline(always)]
    fn blend(self, then: Self, otherwise: Self) -> Self {
        otherwise ^ (self & (then ^ otherwise))
    }

    /// The bits that two or more of the three have.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a & b) | ((a | b) & c)
    }

    /// In every block of `2 * width` bits, swaps the high half of `a` with the low half of `b`.
    #[inline(always)]
    fn swap_halves(a: Self, b: Self, width: u32) -> [Self; 2] {
        swap_halves_by_shifting(a, b, width)
    }

    /// The starting position for these clues, in which 0 is a blank.
    #[inline(always)]
    fn unpack(clues: &[u8; 81], position: &mut Position) {
        position.set_clues(clues);
    }

    /// The values of a solved position.
    #[inline(always)]
    fn pack(position: &Position, values: &mut [u8; 81]) {
        position.write_values(values);
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    /// The lanes as words, followed by zeros.
    #[inline(always)]
    fn to_words(self) -> [u32; MAX_LANES] {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        words
    }
}

#[inline(always)]
pub(super) fn swap_halves_by_shifting<V: Vector>(a: V, b: V, width: u32) -> [V; 2] {
    let low_halves = V::splat(u32::MAX / ((1 << width) + 1));
    [low_halves.blend(a, b << width), low_halves.blend(a >> width, b)]
}

/// `[f(0), f(1), f(2)]`. Unlike `array::from_fn`, a macro is certain to be inlined.
macro_rules! three {
    (|$index:ident| $item:expr) => {
        [
            {
                let $index: usize = 0;
                $item
            },
            {
                let $index: usize = 1;
                $item
            },
            {
                let $index: usize = 2;
                $item
            },
        ]
    };
}
pub(super) use three;

/// `[f(0), ..., f(8)]`.
macro_rules! nine {
    (|$index:ident| $item:expr) => {{
        let mut items = [V::zero(); 9];
        for $index in 0..9 {
            items[$index] = $item;
        }
        items
    }};
}
pub(super) use nine;
