//! The engines and instruction sets that a caller can ask for.

use model::{Error, Result, named_enum};

use crate::{Generic, Vector};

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

impl Backend {
    /// Whether this CPU can run it.
    pub fn is_available(self) -> bool {
        struct Nothing;
        impl Generic for Nothing {
            type Output = ();

            fn run<V: Vector>(self) {}
        }
        matches!(self, Self::Auto | Self::General) || crate::run(self, Nothing).is_some()
    }

    /// Itself, or for `Auto` the best that is available.
    pub fn resolve(self) -> Result<Self> {
        let mut available = Self::ALL[1..].iter().copied().filter(|backend| backend.is_available());
        match self {
            Self::Auto => Ok(available.next().unwrap_or(Self::General)),
            _ if self.is_available() => Ok(self),
            _ => {
                let names = available.map(Self::name).collect::<Vec<_>>().join(", ");
                Err(Error::invalid(format!(
                    "this CPU cannot run the {self} back end; it has {names}"
                )))
            }
        }
    }
}
