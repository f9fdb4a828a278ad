//! 128 slots on 64-bit Arm.

use std::arch::aarch64::*;

use super::declare::vector_type;
use super::features::Features;
use super::plane::{Generic, Vector};
use super::portable::PortableBoxes;

pub(super) fn run<Job: Generic>(job: Job) -> Option<Job::Output> {
    std::arch::is_aarch64_feature_detected!("neon").then(|| job.run::<Neon>())
}

vector_type! {
    Neon(uint32x4_t):
    BitAnd<Self>::bitand = |a, b| vandq_u32(a.0, b.0);
    BitOr<Self>::bitor = |a, b| vorrq_u32(a.0, b.0);
    BitXor<Self>::bitxor = |a, b| veorq_u32(a.0, b.0);
    Shl<u32>::shl = |a, bits| vshlq_u32(a.0, vdupq_n_s32(bits as i32));
    Shr<u32>::shr = |a, bits| vshlq_u32(a.0, vdupq_n_s32(-(bits as i32)));
}

// SAFETY: it names no features, and only `run` lets it out, after checking for NEON.
unsafe impl Vector for Neon {
    /// `wide` makes NEON instructions of it.
    type Boxes = PortableBoxes;

    const FEATURES: Features = Features::Baseline;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        bytemuck::cast([word; 4])
    }

    /// Interleaving the first half of the rows with the second, twice over, transposes them.
    #[inline(always)]
    fn transpose(rows: &mut [Self]) {
        for _ in 0..2 {
            let [a, b, c, d] = [rows[0].0, rows[1].0, rows[2].0, rows[3].0];
            // SAFETY: `run` checked the CPU.
            let zipped =
                unsafe { [vzip1q_u32(a, c), vzip2q_u32(a, c), vzip1q_u32(b, d), vzip2q_u32(b, d)] };
            rows.copy_from_slice(&zipped.map(Self));
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: `run` checked the CPU.
        unsafe { vmaxvq_u32(self.0) == 0 }
    }

    #[inline(always)]
    fn blend(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: `run` checked the CPU.
        Self(unsafe { vbslq_u32(self.0, then.0, otherwise.0) })
    }

    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a ^ b).blend(c, a)
    }
}
