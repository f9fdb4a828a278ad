//! What to make of text that is no record as the dialect has them.
//!
//! | file | it finds |
//! |---|---|
//! | `prose` | the puzzle in a prompt |
//! | `line` | the puzzle on a line that has it in another place, or damaged |
//! | `titles` | whether a line with no puzzle is a title, or what is left of a puzzle |
//! | `pieces` | the stretches of a line that could each be a grid |
//!
//! Where it is in doubt, the record is invalid. Under `strict`, what `line` and `titles` find is too.

pub(super) mod line;
pub(super) mod pieces;
pub(super) mod prose;
pub(super) mod titles;
