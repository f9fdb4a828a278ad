//! Sets of slots, for the scalar code that does not know the vector type.

use std::ops::{BitAnd, Not};

use vector::Vector;

pub(super) type Slot = usize;

/// Laid out like the widest plane.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct SlotSet([u32; 16]);

impl SlotSet {
    #[inline(always)]
    pub fn of<V: Vector>(plane: V) -> Self {
        let mut set = Self::default();
        set.0[..V::LANES].copy_from_slice(plane.lanes());
        set
    }

    #[inline(always)]
    pub fn to_plane<V: Vector>(self) -> V {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&self.0[..V::LANES]))
    }

    #[inline(always)]
    pub fn contains(&self, slot: Slot) -> bool {
        self.0[slot / 32] >> (slot % 32) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: Slot) {
        self.0[slot / 32] |= 1 << (slot % 32);
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: Slot) {
        self.0[slot / 32] &= !(1 << (slot % 32));
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|lane| lane.count_ones() as usize).sum()
    }

    pub fn first(&self) -> Option<Slot> {
        let lane = self.0.iter().position(|&lane| lane != 0)?;
        Some(32 * lane + self.0[lane].trailing_zeros() as usize)
    }

    /// Lists the slots in `buffer`. A loop over that list ends once, where one over each lane's
    /// bits would end, unpredictably, in every lane.
    #[inline(always)]
    pub fn list<'a>(&self, buffer: &'a mut SlotList) -> &'a [u16] {
        let mut length = 0;
        for (index, lanes) in self.0.as_chunks().0.iter().enumerate() {
            let &[low, high] = lanes;
            let mut bits = u64::from(low) | u64::from(high) << 32;
            let end = length + bits.count_ones() as usize;
            while length < end {
                for slot in &mut buffer[length..][..16] {
                    *slot = (64 * index as u32 + bits.trailing_zeros()) as u16;
                    bits &= bits.wrapping_sub(1);
                }
                length += 16;
            }
            length = end;
        }
        &buffer[..length]
    }
}

/// Room for every slot, and for writing past the last.
pub(super) type SlotList = [u16; 512 + 16];

impl BitAnd for SlotSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] & other.0[lane]))
    }
}

impl Not for SlotSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|lane| !lane))
    }
}
