//! Choosing the guess, in every slot at once.

pub(super) mod cell;
pub(super) mod chute;
mod split;

pub(super) use self::split::{Removal, Split};
