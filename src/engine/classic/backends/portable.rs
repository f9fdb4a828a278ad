//! Four lanes in safe code. `wide` maps them to whatever every CPU of the target has.

use wide::u32x4;

use crate::engine::classic::Kernel;
use crate::engine::classic::driver::Driver;
use crate::engine::classic::vector::Vector;

pub(super) fn kernel() -> Box<dyn Kernel> {
    Driver::<u32x4>::boxed()
}

impl Vector for u32x4 {
    const LANES: usize = 4;

    #[inline(never)]
    fn with_features<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::from([word; 4])
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        Self::from([words[0], words[1], words[2], words[3]])
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..4].copy_from_slice(&self.to_array());
    }

    #[inline(always)]
    fn transpose(rows: &mut [Self]) {
        let columns = u32x4::transpose([rows[0], rows[1], rows[2], rows[3]]);
        rows.copy_from_slice(&columns);
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        self.simd_eq(Self::ZERO).to_bitmask() ^ 0b1111
    }

    #[inline(always)]
    fn if_nonzero(self, then: Self, otherwise: Self) -> Self {
        Vector::blend(self.simd_eq(Self::ZERO), otherwise, then)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        let twos = self - ((self >> 1_u32) & Self::splat(0x5555_5555));
        let fours =
            (twos & Self::splat(0x3333_3333)) + ((twos >> 2_u32) & Self::splat(0x3333_3333));
        let bytes = (fours + (fours >> 4_u32)) & Self::splat(0x0f0f_0f0f);
        let halves = bytes + (bytes >> 8_u32);
        (halves + (halves >> 16_u32)) & Self::splat(0x3f)
    }
}
