//! 512 slots in a plain array, so that any machine tests the generic code at its full width.

use std::array::from_fn;

use super::boxes::Boxes;
use super::declare::vector_type;
use super::features::Features;
use super::plane::{Generic, Vector};

pub fn run<Job: Generic>(job: Job) -> Job::Output {
    job.run::<Array>()
}

vector_type! {
    Array([u32; 16]):
    BitAnd<Self>::bitand = |a, b| from_fn(|lane| a.0[lane] & b.0[lane]);
    BitOr<Self>::bitor = |a, b| from_fn(|lane| a.0[lane] | b.0[lane]);
    BitXor<Self>::bitxor = |a, b| from_fn(|lane| a.0[lane] ^ b.0[lane]);
    Shl<u32>::shl = |a, bits| a.0.map(|lane| lane << bits);
    Shr<u32>::shr = |a, bits| a.0.map(|lane| lane >> bits);
}

// SAFETY: it names no features.
unsafe impl Vector for Array {
    type Boxes = ArrayBoxes;

    const FEATURES: Features = Features::Baseline;

    fn splat(word: u32) -> Self {
        Self([word; 16])
    }

    fn transpose(rows: &mut [Self]) {
        let columns: [Self; 16] = from_fn(|column| Self(from_fn(|row| rows[row].0[column])));
        rows.copy_from_slice(&columns);
    }

    fn is_empty(self) -> bool {
        self.0 == [0; 16]
    }
}

vector_type! {
    ArrayBoxes([u16; 16]):
    BitAnd<Self>::bitand = |a, b| from_fn(|lane| a.0[lane] & b.0[lane]);
    BitOr<Self>::bitor = |a, b| from_fn(|lane| a.0[lane] | b.0[lane]);
    BitXor<Self>::bitxor = |a, b| from_fn(|lane| a.0[lane] ^ b.0[lane]);
    Add<Self>::add = |a, b| from_fn(|lane| a.0[lane].wrapping_add(b.0[lane]));
    Sub<Self>::sub = |a, b| from_fn(|lane| a.0[lane].wrapping_sub(b.0[lane]));
    Mul<Self>::mul = |a, b| from_fn(|lane| a.0[lane].wrapping_mul(b.0[lane]));
    Shl<u32>::shl = |a, bits| a.0.map(|lane| lane << bits);
    Shr<u32>::shr = |a, bits| a.0.map(|lane| lane >> bits);
}

// SAFETY: it names no features.
unsafe impl Boxes for ArrayBoxes {
    const FEATURES: Features = Features::Baseline;

    fn equals(self, other: Self) -> Self {
        Self(from_fn(|lane| if self.0[lane] == other.0[lane] { !0 } else { 0 }))
    }

    fn min(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].min(other.0[lane])))
    }

    fn max(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].max(other.0[lane])))
    }

    fn next_in_band(self) -> Self {
        Self::new(from_fn(|index| self.get(index / 3 * 3 + (index + 1) % 3)))
    }

    fn next_in_stack(self) -> Self {
        Self::new(from_fn(|index| self.get((index + 3) % 9)))
    }

    fn bytes_at(self, places: Self) -> Self {
        let [bytes, places]: [[[u8; 16]; 2]; 2] = bytemuck::cast([self, places]);
        let byte = |half: usize, place: u8| bytes[half].get(usize::from(place)).copied();
        bytemuck::cast([0, 1].map(|half| places[half].map(|place| byte(half, place).unwrap_or(0))))
    }

    fn is_empty(self) -> bool {
        self.0 == [0; 16]
    }
}
