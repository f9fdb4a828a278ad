//! Four lanes on 64-bit Arm.

use std::arch::aarch64::*;

use crate::engine::classic::Kernel;
use crate::engine::classic::driver::Driver;
use crate::engine::classic::vector::Vector;

pub(super) fn kernel() -> Option<Box<dyn Kernel>> {
    std::arch::is_aarch64_feature_detected!("neon").then(Driver::<Neon>::boxed)
}

#[target_feature(enable = "neon")]
#[inline(never)]
fn enabled<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy)]
struct Neon(uint32x4_t);

super::operators! {
    Neon:
    BitAnd<Self>::bitand = |a, b| vandq_u32(a.0, b.0);
    BitOr<Self>::bitor = |a, b| vorrq_u32(a.0, b.0);
    BitXor<Self>::bitxor = |a, b| veorq_u32(a.0, b.0);
    Add<Self>::add = |a, b| vaddq_u32(a.0, b.0);
    Sub<Self>::sub = |a, b| vsubq_u32(a.0, b.0);
    Shl<u32>::shl = |a, bits| vshlq_u32(a.0, vdupq_n_s32(bits as i32));
    Shr<u32>::shr = |a, bits| vshlq_u32(a.0, vdupq_n_s32(-(bits as i32)));
}

impl Vector for Neon {
    const LANES: usize = 4;

    #[inline(always)]
    fn with_features<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `kernel` checked the CPU for the feature that `enabled` names.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe { vdupq_n_u32(word) })
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        // SAFETY: `kernel` checked the CPU, and the slice has the 4 words that are read.
        Self(unsafe { vld1q_u32(words[..4].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: `kernel` checked the CPU, and the slice has the 4 words that are written.
        unsafe { vst1q_u32(words[..4].as_mut_ptr(), self.0) }
    }

    /// Interleaving the first half of the rows with the second, twice over, transposes them.
    #[inline(always)]
    fn transpose(rows: &mut [Self]) {
        for _ in 0..2 {
            let [a, b, c, d] = [rows[0].0, rows[1].0, rows[2].0, rows[3].0];
            // SAFETY: `kernel` checked the CPU.
            let zipped =
                unsafe { [vzip1q_u32(a, c), vzip2q_u32(a, c), vzip1q_u32(b, d), vzip2q_u32(b, d)] };
            rows.copy_from_slice(&zipped.map(Self));
        }
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        // SAFETY: `kernel` checked the CPU.
        unsafe { vaddvq_u32(self.if_nonzero(Self::load(&[1, 2, 4, 8]), Self::zero()).0) }
    }

    #[inline(always)]
    fn if_nonzero(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe { vtstq_u32(self.0, self.0) }).blend(then, otherwise)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe { vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(self.0)))) })
    }

    #[inline(always)]
    fn blend(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: `kernel` checked the CPU.
        Self(unsafe { vbslq_u32(self.0, then.0, otherwise.0) })
    }
}
