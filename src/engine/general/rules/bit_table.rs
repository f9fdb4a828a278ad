//! A table whose rows are sets of bits.

use crate::model::ones;

/// Callers are inlined with a constant number of `words` where that is usual, so that loops unroll.
pub(super) struct BitTable {
    bits: Vec<u64>,
    words: usize,
}

impl BitTable {
    #[inline(always)]
    pub fn new(rows: usize, words: usize) -> Self {
        Self { bits: vec![0; rows * words], words }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.bits[row * self.words..][..self.words]
    }

    #[inline(always)]
    pub fn insert(&mut self, row: usize, bit: usize) {
        self.bits[row * self.words + bit / 64] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub fn add(&mut self, row: usize, bits: &[u64]) {
        let own = &mut self.bits[row * self.words..][..self.words];
        own.iter_mut().zip(bits).for_each(|(own, word)| *own |= word);
    }

    /// Adds one of its rows to another, and returns whether that grew.
    #[inline(always)]
    pub fn add_row(&mut self, row: usize, other: usize) -> bool {
        let mut gained = 0;
        for word in 0..self.words {
            let (theirs, own) =
                (self.bits[other * self.words + word], &mut self.bits[row * self.words + word]);
            gained |= theirs & !*own;
            *own |= theirs;
        }
        gained != 0
    }
}

/// Calls `each` on the members of a set of so many `words`, which are worked out one by one.
#[inline(always)]
pub(super) fn for_each_bit(words: usize, word: impl Fn(usize) -> u64, mut each: impl FnMut(usize)) {
    for at in 0..words {
        for bit in ones(word(at)) {
            each(64 * at + bit);
        }
    }
}
