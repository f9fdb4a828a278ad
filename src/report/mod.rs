//! Values to bytes, and outcomes to statistics.

mod decimal;
mod distribution;
mod draw;
pub(crate) mod figures;
pub(crate) mod markup;
pub(crate) mod plot;
mod program;
mod rows;
mod side_by_side;
mod summary;
pub(crate) mod table;
mod text;

pub use distribution::Distribution;
pub use draw::{draw, draw_cells};
pub(crate) use program::{Program, Scratch};
pub(crate) use rows::{Syntax, tenths_text, value_text};
pub(crate) use side_by_side::SideBySide;
pub use summary::Summary;
pub use text::csv_row;
pub(crate) use text::{strict_json, with_tabs};
