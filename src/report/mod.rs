//! Values to bytes, and outcomes to statistics.

mod default_row;
mod distribution;
mod draw;
pub(crate) mod figures;
pub(crate) mod markup;
pub(crate) mod plot;
mod rows;
mod summary;
pub(crate) mod table;
mod text;

pub(crate) use default_row::DefaultRow;
pub use distribution::Distribution;
pub use draw::{draw, draw_cells};
pub(crate) use rows::{RowBuffer, json_keys, value_text, write_csv, write_drawing, write_json};
pub use summary::Summary;
pub use text::csv_row;
