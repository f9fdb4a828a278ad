//! The engines and instruction sets that a caller can ask for.

use super::named_enum;

named_enum! {
    /// The code that solves puzzles. All give the same results and counters.
    pub enum Backend as "back end" {
        /// The fastest that this CPU has.
        Auto = "auto",
        /// The vector kernel on AVX-512, as in Intel's Skylake servers, AMD's Zen 4 and later.
        Avx512 = "avx512",
        /// The vector kernel on AVX2.
        Avx2 = "avx2",
        /// The vector kernel on 64-bit Arm.
        Neon = "neon",
        /// The vector kernel on whatever every CPU of the target has.
        Portable = "portable",
        /// The plain engine, which also runs whatever the vector kernel cannot.
        General = "general",
    }
}
