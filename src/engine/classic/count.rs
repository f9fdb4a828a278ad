//! Counting across nine vectors, at every bit at once.

use super::vector::{Vector, three};

/// The bits that at least one, and at least two, of some vectors have.
#[derive(Clone, Copy)]
pub(super) struct Seen<T> {
    pub once: T,
    pub twice: T,
}

impl<V: Vector> Seen<V> {
    #[inline(always)]
    pub fn among_three([a, b, c]: [V; 3]) -> Self {
        Self { once: a | b | c, twice: V::majority(a, b, c) }
    }

    #[inline(always)]
    pub fn merge([a, b, c]: [Self; 3]) -> Self {
        let across = Self::among_three([a.once, b.once, c.once]);
        Self { once: across.once, twice: (a.twice | b.twice | c.twice) | across.twice }
    }

    #[inline(always)]
    pub fn among_nine(items: &[V; 9]) -> Self {
        Self::merge(three!(|i| Self::among_three(three!(|j| items[3 * i + j]))))
    }
}

/// How many of nine vectors have each bit, in binary.
#[derive(Clone, Copy)]
pub(super) struct Count<V> {
    pub ones: V,
    pub twos: V,
    pub fours: V,
    pub eights: V,
}

impl<V: Vector> Count<V> {
    /// A tree of full adders, each of which is two instructions on AVX-512.
    #[inline(always)]
    pub fn of(items: &[V; 9]) -> Self {
        let [a, b, c] = three!(|i| add(three!(|j| items[3 * i + j])));
        let (ones, low_twos) = add([a.0, b.0, c.0]);
        let (high_twos, high_fours) = add([a.1, b.1, c.1]);
        let low_fours = low_twos & high_twos;
        Self {
            ones,
            twos: low_twos ^ high_twos,
            fours: low_fours ^ high_fours,
            eights: low_fours & high_fours,
        }
    }

    #[inline(always)]
    pub fn at_least_four(self) -> V {
        self.fours | self.eights
    }

    #[inline(always)]
    pub fn at_least_three(self) -> V {
        self.at_least_four() | (self.twos & self.ones)
    }

    #[inline(always)]
    pub fn at_least_two(self) -> V {
        self.at_least_four() | self.twos
    }
}

/// The sum and the carry.
#[inline(always)]
fn add<V: Vector>([a, b, c]: [V; 3]) -> (V, V) {
    (a ^ b ^ c, V::majority(a, b, c))
}
