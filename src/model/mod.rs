//! The data that every other module shares, and what can be told from it without a search.

mod backend;
mod cancel;
mod candidates;
mod error;
mod graph;
mod grid;
mod heuristic;
mod layout;
mod named;
mod outcome;
mod position;
mod puzzle;
mod random;
mod reason;
mod record;
mod strategy;
mod symbols;
mod symmetry;
mod value;

pub use backend::Backend;
pub use cancel::Cancel;
pub use candidates::Candidates;
pub(crate) use candidates::ones;
pub use error::{Error, Result};
pub use graph::Graph;
pub use grid::Grid;
pub(crate) use grid::Repeats;
#[cfg(feature = "parquet")]
pub(crate) use grid::check_plain_grids;
pub use heuristic::{Branching, Rule, Split};
pub(crate) use layout::{Boxes, Cell, Crossing, Geometry, MAX_CELLS, MAX_VALUES};
pub use layout::{Layout, LayoutBuilder, Variant};
pub(crate) use named::{named_enum, unknown_name};
pub use outcome::{Counters, Grade, Outcome, Status};
pub use position::Position;
pub(crate) use position::keep_cells;
pub use puzzle::Puzzle;
pub(crate) use random::Random;
pub use reason::Reason;
pub use record::{Batch, Record};
pub(crate) use record::{Origin, Place, Rewriting, StoredSolution};
pub use strategy::Strategy;
pub(crate) use strategy::{Branch, BuiltInRule, Method, RuleSet};
pub use symbols::Symbols;
pub(crate) use symmetry::{Flip, Symmetry};
pub(crate) use value::{FieldType, Fields, Notation, Value, real};
