//! The techniques that are no chains.
//!
//! Each scans in the original's order, since the first instance wins. It may skip whatever has not
//! changed since it last found nothing. Those that chains use as added rules pass every instance
//! to `take`, and stop when that returns one.

pub(super) mod bug;
pub(super) mod exclusion;
pub(super) mod fish;
pub(super) mod intersections;
pub(super) mod loops;
pub(super) mod sets;
pub(super) mod singles;
mod subsets;
pub(super) mod wings;

use super::deduction::Deduction;

pub(super) type Take<'a> = &'a mut dyn FnMut(Deduction) -> Option<Deduction>;
