//! Values as text: CSV, JSON and drawings.
//!
//! | file | job |
//! |---|---|
//! | `rows` | a value or a row in CSV or JSON, the plain way; start here |
//! | `program` | many rows at once, the fast way |
//! | `text`, `decimal` | quoting, and numbers |
//! | `draw`, `side_by_side` | drawn grids |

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
