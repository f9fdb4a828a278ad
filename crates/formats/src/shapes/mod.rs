//! Files that describe a shape, and hold no puzzles.

mod dimacs;
mod layout_file;

pub use dimacs::load_graph;
pub use layout_file::load_layout;

/// The largest layout file or graph.
const MOST_MEBIBYTES: u64 = 256;
