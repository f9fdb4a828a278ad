//! Work on every core: chunks in, results out in order, in bounded memory.
//!
//! Everything here runs on the caller's rayon pool.

pub(crate) mod ordered;
mod pace;
mod process;

pub(crate) use ordered::{EarlyOutput, WEIGHT_PER_PUZZLE};
pub(crate) use pace::Aim;
pub(crate) use process::process;
