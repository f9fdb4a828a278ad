//! The vector operations that kernels are written against, and a thin file for each instruction set.
//!
//! Start with the traits [`Boxes`], for one search, and [`Vector`], for hundreds at once. A kernel is
//! generic over one of them, and [`run`] picks the [`Backend`]. The macro [`pass!`] compiles a piece of
//! it with that back end's target features.
//!
//! Each back end keeps its vector type private, and lets it out only to a [`Generic`] job, after
//! checking the CPU. That is why its `unsafe` blocks may rely on the instructions being there.

#![allow(unsafe_code)]

pub mod array;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod boxes;
#[cfg(target_arch = "x86_64")]
mod boxes_x86;
mod declare;
mod features;
pub mod grid;
#[cfg(target_arch = "aarch64")]
mod neon;
mod plane;
mod portable;
mod prefetch;
mod probe;

pub use self::backend::Backend;
pub use self::boxes::Boxes;
pub use self::features::{Features, called_once, text_pass};
pub use self::plane::{Generic, Vector};
pub use self::prefetch::prefetch;
pub use self::probe::probe;

/// Does `job` on `backend`, if that is a vector back end and this CPU can run it.
pub fn run<Job: Generic>(backend: Backend, job: Job) -> Option<Job::Output> {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512 => avx512::run(job),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => avx2::run(job),
        #[cfg(target_arch = "aarch64")]
        Backend::Neon => neon::run(job),
        Backend::Portable => Some(portable::run(job)),
        _ => None,
    }
}
