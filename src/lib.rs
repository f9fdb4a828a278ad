//! A batch solver for huge Sudoku corpora.
mod corpus;
pub use corpus::*;
mod engine;
mod model;
pub use engine::*;
pub use model::*;
