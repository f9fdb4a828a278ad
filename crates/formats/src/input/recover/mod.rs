//! All leniency: what to make of text that is no record as the dialect has them.
//!
//! | file | it finds |
//! |---|---|
//! | `titles` | whether a line with no puzzle is a title, or what is left of one |
//! | `line` | the puzzle on a line that has it in another place, or damaged |
//! | `alignment` | the next drawn grid, after a row was lost or added |
//! | `prose` | the puzzle in a prompt |
//! | `maps` | the records of a JSON document that has no array of them |
//!
//! Where it is in doubt, the record is invalid. Under `strict`, what the first two find is too.

pub(super) mod alignment;
pub(super) mod line;
pub(super) mod maps;
pub(super) mod prose;
pub(super) mod titles;
