//! Finding grids that are drawn over several lines.
//!
//! | file | job |
//! |---|---|
//! | `finder` | a frame for each grid, with any solution below it |
//! | `alignment` | which rows make the next grid, also after one was lost or added |
//! | `rows` | the lines that may be rows, and the gaps between them |
//! | `line` | what one line is, judged by itself |
//! | `cells` | the cells of one line |
//! | `style`, `labels` | how a file draws its grids, and the labels of rows and columns |

mod alignment;
mod cells;
mod finder;
mod labels;
mod line;
mod rows;
mod style;

pub(super) use self::finder::{Checks, GridFinder};
pub(super) use self::labels::label_line;
pub(super) use self::line::{is_full_row, is_letter};
pub(super) use self::style::{Margins, Style};
