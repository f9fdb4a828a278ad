//! A table whose rows are sets of bits.

use model::ones;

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
    pub fn add_word(&mut self, row: usize, at: usize, word: u64) {
        self.bits[row * self.words + at] |= word;
    }

    #[inline(always)]
    pub fn add(&mut self, row: usize, bits: &[u64]) {
        let own = &mut self.bits[row * self.words..][..self.words];
        own.iter_mut().zip(bits).for_each(|(own, word)| *own |= word);
    }

    /// Grows the first row of each pair until it holds the second. `words` must be even.
    #[inline(always)]
    pub fn close(&mut self, pairs: &mut [[u32; 2]]) {
        let (stride, blocks) = (self.words / 2, self.bits.as_chunks_mut::<2>().0);
        for at in 0..stride {
            let (blocks, mut gained) = (&mut blocks[at..], 1);
            while std::mem::take(&mut gained) != 0 {
                for &[row, other] in &*pairs {
                    let theirs = blocks[other as usize * stride];
                    let own = &mut blocks[row as usize * stride];
                    gained |= theirs[0] & !own[0] | theirs[1] & !own[1];
                    *own = [own[0] | theirs[0], own[1] | theirs[1]];
                }
                // Chains run both ways, so the passes do too.
                pairs.reverse();
            }
        }
    }
}

/// Adds `first` with each member of a set to `pairs`. It writes four at a time and cuts off the
/// excess, since a loop over so few would be mispredicted.
#[inline(always)]
pub(super) fn pair_with_each(
    pairs: &mut Vec<[u32; 2]>,
    first: usize,
    words: usize,
    word: impl Fn(usize) -> u64,
) {
    for at in 0..words {
        let mut bits = word(at);
        let length = pairs.len() + bits.count_ones() as usize;
        loop {
            let mut four = [[first as u32, 64 * at as u32]; 4];
            for [_, member] in &mut four {
                *member += bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            pairs.extend_from_slice(&four);
            if bits == 0 {
                break;
            }
        }
        pairs.truncate(length);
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
