//! A batch solver for huge Sudoku corpora.
mod model;
pub use model::*;
