//! Counting and arithmetic in every slot at once.
//!
//! A number is a slice of planes, one for each of its bits, lowest first.

use vector::{Vector, any};

/// The slots in which at least one, and at least two, of some planes are set.
#[derive(Clone, Copy)]
pub(super) struct Seen<V> {
    pub once: V,
    pub twice: V,
}

/// What is [`Seen`] among `length` planes. It takes two at a time, in three operations.
macro_rules! seen {
    ($length:expr, |$index:ident| $item:expr) => {{
        let (mut once, mut twice) = (V::none(), V::none());
        if $length % 2 == 1 {
            let $index = $length - 1;
            once = $item;
        }
        for pair in 0..$length / 2 {
            let [a, b] = vector::each!(2, |offset| {
                let $index = 2 * pair + offset;
                $item
            });
            twice |= V::majority(once, a, b);
            once |= a | b;
        }
        $crate::planes::number::Seen { once, twice }
    }};
}
pub(super) use seen;

/// How many of `length` planes are set, as a number of `bits` bits. It takes four at a time
/// through carry-save adders.
macro_rules! count {
    ($bits:expr, $length:expr, |$index:ident| $item:expr) => {{
        let mut sum = [V::none(); $bits];
        for $index in 0..$length % 4 {
            $crate::planes::number::increment(&mut sum[..2], $item);
        }
        for group in 0..$length / 4 {
            let four = vector::each!(4, |offset| {
                let $index = $length % 4 + 4 * group + offset;
                $item
            });
            $crate::planes::number::add_four(&mut sum, four);
        }
        sum
    }};
}
pub(super) use count;

#[inline(always)]
pub(super) fn add_four<V: Vector>(sum: &mut [V], [a, b, c, d]: [V; 4]) {
    let twos = [add_to_bit(&mut sum[0], a, b), add_to_bit(&mut sum[0], c, d)];
    let fours = add_to_bit(&mut sum[1], twos[0], twos[1]);
    increment(&mut sum[2..], fours);
}

/// Returns the carry.
#[inline(always)]
fn add_to_bit<V: Vector>(bit: &mut V, a: V, b: V) -> V {
    let [sum, carry] = V::add_bits(*bit, a, b);
    *bit = sum;
    carry
}

#[inline(always)]
pub(super) fn increment<V: Vector>(number: &mut [V], slots: V) {
    let mut carry = slots;
    for bit in number {
        (*bit, carry) = (*bit ^ carry, *bit & carry);
    }
}

#[inline(always)]
pub(super) fn decrement<V: Vector>(number: &mut [V], slots: V) {
    let mut borrow = slots;
    for bit in number {
        (*bit, borrow) = (*bit ^ borrow, !*bit & borrow);
    }
}

/// Adds a number that has no more bits.
#[inline(always)]
pub(super) fn add<V: Vector>(number: &mut [V], addend: &[V]) {
    let mut carry = V::none();
    for bit in 0..addend.len() {
        carry = add_to_bit(&mut number[bit], addend[bit], carry);
    }
    increment(&mut number[addend.len()..], carry);
}

/// Subtracts a number that has as many bits, and is no greater.
#[inline(always)]
pub(super) fn subtract<V: Vector>(number: &mut [V], subtrahend: &[V]) {
    let mut carry = V::all();
    for bit in 0..subtrahend.len() {
        carry = add_to_bit(&mut number[bit], !subtrahend[bit], carry);
    }
}

#[inline(always)]
pub(super) fn equal<V: Vector>(a: &[V], b: &[V]) -> V {
    !differ(a, b)
}

#[inline(always)]
pub(super) fn differ<V: Vector>(a: &[V], b: &[V]) -> V {
    let mut differ = a[0] ^ b[0];
    for bit in 1..a.len() {
        differ = differ.with_mismatch(a[bit], b[bit]);
    }
    differ
}

/// The slots in which `a` has some bit that `b` lacks.
#[inline(always)]
pub(super) fn has_excess<V: Vector>(a: &[V], b: &[V]) -> V {
    let mut excess = a[0] & !b[0];
    for bit in 1..a.len() {
        excess = excess.with_excess(a[bit], b[bit]);
    }
    excess
}

#[inline(always)]
pub(super) fn greater<V: Vector>(a: &[V], b: &[V]) -> V {
    let mut is_greater = V::none();
    for bit in 0..a.len() {
        is_greater = V::greater_or(a[bit], b[bit], is_greater);
    }
    is_greater
}

#[inline(always)]
pub(super) fn is<V: Vector>(number: &[V], constant: usize) -> V {
    !any!(number.len(), |bit| number[bit] ^ V::all_if(constant >> bit & 1 == 1))
}

#[inline(always)]
pub(super) fn is_above<V: Vector>(number: &[V], constant: usize) -> V {
    let mut is_above = V::none();
    for (bit, &plane) in number.iter().enumerate() {
        is_above = if constant >> bit & 1 == 1 { is_above & plane } else { is_above | plane };
    }
    is_above
}

#[inline(always)]
pub(super) fn copy<V: Vector>(number: &mut [V], from: &[V], slots: V) {
    for bit in 0..number.len() {
        number[bit] = slots.blend(from[bit], number[bit]);
    }
}

/// The bits of each number under 16, each as a whole word. A load is cheaper than making them.
const WORDS_OF_BITS: [[u32; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut at = 0;
    while at < 64 {
        table[at / 4][at % 4] = if (at / 4) >> (at % 4) & 1 == 1 { !0 } else { 0 };
        at += 1;
    }
    table
};

#[inline(always)]
pub(super) fn set<V: Vector>(number: &mut [V], constant: usize, slots: V) {
    for (bit, plane) in number.iter_mut().enumerate() {
        let word = WORDS_OF_BITS[(constant >> (bit / 4 * 4)) % 16][bit % 4];
        *plane = slots.blend(V::splat(word), *plane);
    }
}

#[inline(always)]
pub(super) fn clear<V: Vector>(number: &mut [V], slots: V) {
    for plane in number {
        *plane &= !slots;
    }
}

/// A count that is exact up to six. It is cheaper than a number, since no carry runs on.
#[derive(Clone, Copy)]
pub(super) struct Few<V> {
    is_odd: V,
    /// At least one pair, two, and three.
    has_pairs: [V; 3],
}

impl<V: Vector> Few<V> {
    #[inline(always)]
    pub fn of(plane: V) -> Self {
        Self { is_odd: plane, has_pairs: [V::none(); 3] }
    }

    #[inline(always)]
    pub fn add(&mut self, a: V, b: V) {
        let pair = add_to_bit(&mut self.is_odd, a, b);
        let [one, two, three] = self.has_pairs;
        self.has_pairs = [one | pair, two | (one & pair), three | (two & pair)];
    }

    /// `count` is from 2 to 6.
    #[inline(always)]
    pub fn is_at_least(&self, count: usize) -> V {
        let has_half = self.has_pairs[count / 2 - 1];
        if count % 2 == 1 { (has_half & self.is_odd) | self.has_pairs[count / 2] } else { has_half }
    }
}

/// The greatest of the numbers offered so far. A tie goes to the earlier one.
pub(super) struct Best<V, const BITS: usize>([V; BITS]);

impl<V: Vector, const BITS: usize> Best<V, BITS> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([V::none(); BITS])
    }

    /// Returns the slots in which `rank` is the new best.
    #[inline(always)]
    pub fn offer(&mut self, rank: [V; BITS]) -> V {
        let wins = greater(&rank, &self.0);
        copy(&mut self.0, &rank, wins);
        wins
    }
}
