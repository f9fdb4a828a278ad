//! Choosing the guess, in every slot at once.

pub(super) mod cell;
pub(super) mod chute;
mod cover;
mod order;
mod split;

pub(super) use self::split::{Removal, Split};
