//! The plain engine: safe, one puzzle at a time, on any layout.
//!
//! It follows the definitions in `docs/strategies.md` closely, with one file for each rule.

mod backtrack;
mod branching;
mod chutes;
mod conflicts;
mod observer;
mod opening;
mod own;
mod propagate;
mod rules;
mod search;

pub(super) use backtrack::backtrack;
pub(super) use observer::Observer;
pub(super) use propagate::after_singles;
pub(super) use rules::ByPosition;
pub(super) use search::Searcher;
