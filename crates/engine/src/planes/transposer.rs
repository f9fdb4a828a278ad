//! Between a record of words for each slot, and a plane for each bit of those records.
//!
//! It is two transposes: of words between lanes, and then of bits within each lane.

use vector::Vector;

const MAX_LANES: usize = 16;

/// The planes of one word of the records.
pub(super) type Word<V> = [V; 32];

pub(super) struct Transposer<V> {
    /// Each record is padded to whole vectors.
    records: Vec<V>,
    /// The state between the two transposes. The odd length spreads the words over the cache.
    words: Vec<[V; 33]>,
}

impl<V: Vector> Transposer<V> {
    pub fn new(words: usize) -> Self {
        let padded = words.next_multiple_of(V::LANES);
        Self { records: vec![V::zeroed(); 32 * padded], words: vec![[V::zeroed(); 33]; padded] }
    }

    /// The records end to end, and the words from one to the next.
    #[inline(always)]
    pub fn records(&mut self) -> (&mut [u32], usize) {
        (bytemuck::cast_slice_mut(&mut self.records), self.words.len())
    }

    /// Begins turning the records of `slots` into planes. Other slots get junk.
    #[inline(always)]
    pub fn read_records(&mut self, slots: V) {
        let blocks = self.words.len() / V::LANES;
        for bit in bits_in_any_lane(slots) {
            for (block, words) in self.words.chunks_exact_mut(V::LANES).enumerate() {
                let mut square = [V::none(); MAX_LANES];
                for lane in 0..V::LANES {
                    square[lane] = self.records[(32 * lane + bit) * blocks + block];
                }
                V::transpose(&mut square[..V::LANES]);
                for word in 0..V::LANES {
                    words[word][bit] = square[word];
                }
            }
        }
    }

    /// Finishes that for one word. Each word may be taken once.
    #[inline(always)]
    pub fn take_word(&mut self, word: usize) -> &Word<V> {
        let planes = self.words[word].first_chunk_mut().expect("32 planes");
        for eight in planes.as_chunks_mut().0 {
            *eight = swap_within_bytes(*eight);
        }
        swap_bytes(planes);
        planes
    }

    /// Begins turning planes into one word of the records.
    #[inline(always)]
    pub fn put_word(&mut self, word: usize, from: &Word<V>) {
        let planes = self.words[word].first_chunk_mut().expect("32 planes");
        for (eight, from) in planes.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
            *eight = swap_within_bytes(*from);
        }
        swap_bytes(planes);
    }

    /// Finishes that for all words, in the records of `slots`. Other records may get junk.
    #[inline(always)]
    pub fn write_records(&mut self, slots: V) {
        let blocks = self.words.len() / V::LANES;
        for bit in bits_in_any_lane(slots) {
            for (block, words) in self.words.chunks_exact(V::LANES).enumerate() {
                let mut square = [V::none(); MAX_LANES];
                for word in 0..V::LANES {
                    square[word] = words[word][bit];
                }
                V::transpose(&mut square[..V::LANES]);
                for lane in 0..V::LANES {
                    self.records[(32 * lane + bit) * blocks + block] = square[lane];
                }
            }
        }
    }
}

#[inline(always)]
fn bits_in_any_lane<V: Vector>(slots: V) -> impl Iterator<Item = usize> {
    let bits = slots.lanes().iter().fold(0, |bits, lane| bits | lane);
    model::ones(bits.into()).map(|bit| bit % 32)
}

// Five rounds of block swaps transpose a 32x32 matrix of bits. They go in two sweeps, so that each
// round's operands stay in registers.

#[inline(always)]
fn swap_within_bytes<V: Vector>(mut eight: [V; 8]) -> [V; 8] {
    swap_blocks(&mut eight, 1, 1);
    swap_blocks(&mut eight, 2, 2);
    swap_blocks(&mut eight, 4, 4);
    eight
}

#[inline(always)]
fn swap_bytes<V: Vector>(rows: &mut Word<V>) {
    for first in 0..8 {
        let mut four = [rows[first], rows[first + 8], rows[first + 16], rows[first + 24]];
        swap_blocks(&mut four, 1, 8);
        swap_blocks(&mut four, 2, 16);
        [rows[first], rows[first + 8], rows[first + 16], rows[first + 24]] = four;
    }
}

#[inline(always)]
fn swap_blocks<V: Vector, const N: usize>(rows: &mut [V; N], apart: usize, width: u32) {
    for first in 0..N {
        if first & apart == 0 {
            [rows[first], rows[first + apart]] =
                V::swap_halves(rows[first], rows[first + apart], width);
        }
    }
}
