//! Work on every core: chunks in, results out in order, in bounded memory.
//!
//! Everything here runs on the caller's rayon pool.

mod corpus;
pub(crate) mod ordered;
mod pace;

pub use corpus::process;
pub use ordered::EarlyOutput;
