//! Finding the puzzle, the stored solutions and the regions among a table's columns.
//!
//! One rule picks the puzzle in every format: a flag; then a usual name; then the column whose grids
//! another completes; then the one whose clues clash least. Full grids come only after all that.
//!
//! | file | job |
//! |---|---|
//! | `roles` | finds the columns that hold grids; start here |
//! | `claim` | ranks the columns that could hold the puzzles |
//! | `census` | counts the puzzles, full grids and region maps in a column |
//! | `names` | the usual names of columns, and finding one that a user named |
//! | `types` | the type of each column |

mod census;
mod claim;
mod names;
mod roles;
mod types;

pub(super) use census::Census;
pub(super) use claim::likeliest;
pub(in crate::input) use names::{find, is_puzzle_name};
#[cfg(feature = "parquet")]
pub(in crate::input) use names::{is_label_name, is_telling_name};
pub(super) use roles::choose;
pub(super) use types::describe;
