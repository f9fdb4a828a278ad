//! The plain data that every other crate of ninefold shares, and what can be told from it without
//! a search. Nothing here reads a file or solves a puzzle.
//!
//! Start with [`Layout`], which says which cells must differ, and [`Puzzle`], which is clues on one.
//!
//! | what | types |
//! |---|---|
//! | a puzzle and its shape | [`Puzzle`], [`Grid`], [`Layout`], [`Graph`], [`Symbols`], [`Symmetry`] |
//! | how to search | [`Strategy`]; and for heuristics of a user's own, [`Rule`], [`Branching`] and [`Position`] |
//! | what a search found | [`Outcome`], [`Status`], [`Counters`] |
//! | many of those, as columns | [`PuzzleList`], [`OutcomeList`] |

mod cancel;
mod candidates;
mod error;
mod graph;
mod grid;
mod heuristic;
mod layout;
mod lists;
mod message;
mod named;
mod order;
mod outcome;
mod parse;
mod position;
mod positions;
mod puzzle;
mod random;
mod reason;
mod strategy;
mod symbols;
mod symmetry;

pub use cancel::Cancel;
pub use candidates::{Candidates, ones};
pub use error::{Error, Result};
pub use graph::Graph;
pub use grid::{Grid, Repeats, check_plain_grids};
pub use heuristic::{Branching, Rule, Split};
pub use layout::{
    Boxes, Cell, Crossing, Geometry, Layout, LayoutBuilder, MAX_CELLS, MAX_VALUES, Variant,
};
pub use lists::{GridList, OutcomeList, PuzzleList, as_range, those};
pub use message::{Message, Setting};
pub use named::{nearest_name, unknown_name};
pub use order::Order;
pub use outcome::{Counters, Grade, Outcome, Status};
pub use position::{Position, keep_cells};
pub use positions::{BatchBranching, BatchRule, Positions};
pub use puzzle::Puzzle;
pub use random::Random;
pub use reason::Reason;
pub use strategy::{Branch, BuiltInRule, Method, RuleSet, Strategy};
pub use symbols::{Symbols, spell_digits};
pub use symmetry::Symmetry;
