//! The nine boxes in one 256-bit register, for AVX2 and AVX-512.
//!
//! AVX-512 needs no instructions of its own. The compiler merges the logic into three-input
//! instructions, and has twice the registers.

use std::arch::x86_64::*;

use super::boxes::Boxes;
use super::declare::vector_type;
use super::features::Features;

/// Both rotations take four parts in the order 1, 2, 0, 1: the lanes of a row, or the rows.
const NEXT: i32 = 0b01_00_10_01;

macro_rules! boxes_type {
    ($boxes:ident, $features:ident) => {
        vector_type! {
            $boxes(__m256i):
            BitAnd<Self>::bitand = |a, b| _mm256_and_si256(a.0, b.0);
            BitOr<Self>::bitor = |a, b| _mm256_or_si256(a.0, b.0);
            BitXor<Self>::bitxor = |a, b| _mm256_xor_si256(a.0, b.0);
            Add<Self>::add = |a, b| _mm256_add_epi16(a.0, b.0);
            Sub<Self>::sub = |a, b| _mm256_sub_epi16(a.0, b.0);
            Mul<Self>::mul = |a, b| _mm256_mullo_epi16(a.0, b.0);
            Shl<u32>::shl = |a, bits| _mm256_sll_epi16(a.0, _mm_cvtsi32_si128(bits as i32));
            Shr<u32>::shr = |a, bits| _mm256_srl_epi16(a.0, _mm_cvtsi32_si128(bits as i32));
        }

        // SAFETY: other crates reach the type only through the `Vector` with the same features.
        unsafe impl Boxes for $boxes {
            const FEATURES: Features = Features::$features;

            #[inline(always)]
            fn equals(self, other: Self) -> Self {
                // SAFETY: the back end's `run` checked the CPU.
                Self(unsafe { _mm256_cmpeq_epi16(self.0, other.0) })
            }

            #[inline(always)]
            fn min(self, other: Self) -> Self {
                // SAFETY: the back end's `run` checked the CPU.
                Self(unsafe { _mm256_min_epu16(self.0, other.0) })
            }

            #[inline(always)]
            fn max(self, other: Self) -> Self {
                // SAFETY: the back end's `run` checked the CPU.
                Self(unsafe { _mm256_max_epu16(self.0, other.0) })
            }

            #[inline(always)]
            fn next_in_band(self) -> Self {
                // SAFETY: the back end's `run` checked the CPU.
                Self(unsafe {
                    _mm256_shufflehi_epi16::<NEXT>(_mm256_shufflelo_epi16::<NEXT>(self.0))
                })
            }

            #[inline(always)]
            fn next_in_stack(self) -> Self {
                // SAFETY: the back end's `run` checked the CPU.
                Self(unsafe { _mm256_permute4x64_epi64::<NEXT>(self.0) })
            }

            #[inline(always)]
            fn bytes_at(self, places: Self) -> Self {
                // SAFETY: the back end's `run` checked the CPU.
                Self(unsafe { _mm256_shuffle_epi8(self.0, places.0) })
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                // SAFETY: the back end's `run` checked the CPU.
                unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
            }
        }
    };
}

boxes_type!(Avx2Boxes, Avx2);
boxes_type!(Avx512Boxes, Avx512);
