//! The path that Nicolas Juillerat's Sudoku Explainer 1.2.1 takes through a classic puzzle, and the
//! ratings that come of it. `docs/difficulty.md` has the scale.
//!
//! A rating depends on which instance of a technique is taken, so every scan and every tie follows
//! the original. The speed comes from finding that instance with less work.
//!
//! Start with [`Path`], which takes one step at a time, and [`rate`], which follows it to the end.
//!
//! | file | job |
//! |---|---|
//! | `path` | the techniques in order, and the main loop |
//! | `patterns`, `chains` | the techniques |
//! | `technique`, `deduction`, `words` | a step, and its reason |
//! | `ratings`, `budget` | the three ratings, and the bound on work |
//! | `geometry`, `board` | the grid |

mod board;
mod budget;
mod chains;
mod deduction;
mod geometry;
mod path;
mod patterns;
mod ratings;
mod technique;
mod words;

pub use deduction::Action;
pub use path::{End, Path, Resources};
pub use ratings::{Bound, Ratings, rate};
pub use technique::Technique;
pub use words::Words;
