//! Values as text: CSV, JSON and drawings.

mod decimal;
mod draw;
mod program;
mod rows;
mod side_by_side;
mod text;

pub use draw::{draw, draw_cells};
pub use program::{Program, Scratch};
pub use rows::{Objects, Syntax, tenths_text, value_text};
pub use side_by_side::SideBySide;
pub use text::{csv_row, strict_json};
