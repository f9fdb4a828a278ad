//! A batch solver for huge Sudoku corpora.
mod engine;
mod model;
pub use engine::*;
pub use model::*;
