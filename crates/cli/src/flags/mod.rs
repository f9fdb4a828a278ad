//! The flags that several commands share, so that each means one thing everywhere.
//!
//! A command flattens the groups that it takes into its `Args`. A group's methods resolve it into
//! the library's options. The doc comment of each field is its text in `--help`.

mod columns;
mod input;
mod output;
mod rows;
mod run;
mod shape;
mod solver;
mod values;

pub use columns::{MeasureFlags, RatingFlags, WhereFlag, columns_help};
pub use input::{Files, InputFlags};
pub use output::{ConvertFlag, OutputFlag, check_named, is_table};
pub use rows::{LongRunFlags, PerPageFlag, RankingFlags};
pub use run::{RunFlags, SeedFlag};
pub use shape::ShapeFlags;
pub use solver::{BackendFlag, SolverFlags, StrategyFlag, deciding_rows};
pub use values::{Blank, format_among, one_of};
