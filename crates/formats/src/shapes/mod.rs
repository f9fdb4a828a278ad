//! Files that describe a shape, and hold no puzzles.

mod dimacs;
mod layout_file;

pub use dimacs::load_graph;
pub use layout_file::load_layout;
