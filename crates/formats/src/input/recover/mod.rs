//! What to make of text that is no record as the dialect has them.
//!
//! | file | it finds |
//! |---|---|
//! | `prose` | the puzzle in a prompt |
//! | `line` | the puzzle on a line that has it in another place, or damaged |
//! | `titles` | whether a line with no puzzle is a title, or what is left of a puzzle |
//! | `pieces` | the stretches of a line that could each be a grid |
//!
//! A record that stays in doubt is invalid. Under `strict`, so is a title, and a line that has its
//! puzzle in another place.

pub(super) mod line;
pub(super) mod pieces;
pub(super) mod prose;
pub(super) mod titles;
