//! Outcomes to bytes and statistics.

mod distribution;
mod draw;
mod options;
mod rows;
mod summary;
mod text;
mod usual;

pub use distribution::Distribution;
pub use draw::{draw, draw_cells};
pub use options::{Column, OutputFormat, WriteOptions};
pub(crate) use rows::{Row, RowBuffer, RowWriter};
pub use summary::Summary;
pub use text::csv_row;
