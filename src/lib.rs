//! A batch solver for huge Sudoku corpora, with guess counts that are exact enough to publish.
//!
//! ```
//! use ninefold::{Puzzle, SolveOptions, Status};
//!
//! let puzzles: Vec<Puzzle> = ["1.....2..3.....4", "11.............."]
//!     .iter()
//!     .map(|line| line.parse())
//!     .collect::<Result<_, _>>()?;
//! let mut options = SolveOptions::default();
//! options.strategy = "singles".parse()?;
//! let outcomes = ninefold::solve_batch(&puzzles, &options)?;
//! assert_eq!(outcomes[0].status, Status::Unique);
//! assert_eq!(outcomes[1].note.as_deref(), Some("clues r1c1 and r1c2 clash: they are the same"));
//! # Ok::<(), ninefold::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | solve a puzzle, a slice or a file | [`solve`], [`solve_batch`], [`solve_file`], [`solve_corpus`] |
//! | read puzzles in any format | [`Corpus`] |
//! | filter, check, deduplicate or shuffle files | [`jobs`], [`Outputs`] |
//! | describe another shape | [`Layout`] |
//! | compare heuristics, yours too | [`compare`], [`Report`], [`Strategy`], [`Rule`], [`Branching`] |
//! | follow a solve | [`explain`] |
//! | make and clean corpora | [`generate`], [`canon`], [`Puzzle::shuffled`], [`draw`] |
//! | colour a graph | [`color`] |
//!
//! Whatever runs in parallel uses the caller's rayon pool. The library never prints or exits.

// The default build has every caller, and is the one that reports dead code.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program calls some parts"))]

// The command line uses the library by its name, as any other program does.
#[cfg(feature = "cli")]
extern crate self as ninefold;

#[doc(hidden)]
pub mod arrays;
mod batch;
mod canon;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod color;
#[cfg(feature = "parquet")]
mod columnar;
mod compare;
mod corpus;
mod engine;
mod files;
mod generate;
pub mod jobs;
mod measures;
mod model;
mod report;
mod vector;

#[doc(hidden)]
pub use batch::{EarlyOutput, EarlyOutput as Early};
pub use batch::{solve, solve_batch};
pub use canon::canon;
pub use color::{Coloring, color};
#[cfg(feature = "parquet")]
#[doc(hidden)]
pub use columnar::error_behind_panic;
pub use compare::{
    CompareOptions, Comparison, Difference, PlotKind, Report, StrategyResult, Versus, compare,
};
#[doc(hidden)]
pub use corpus::Meter;
pub use corpus::{Corpus, Envelope, InputFormat, ReadOptions, Shard};
#[doc(hidden)]
pub use engine::search_with_patience;
pub use engine::{Removal, SolveOptions, Solver, Step, Timing, explain};
pub use files::OutputFormat;
pub use files::{Output, Outputs};
pub use generate::{ClueSymmetry, GenerateOptions, Generated, generate};
pub use jobs::options::WriteOptions;
pub use jobs::solve::{solve_corpus, solve_file};
pub use measures::{Column, ColumnType, Condition, MeasureOptions};
pub use model::{
    Backend, Batch, Branching, Cancel, Candidates, Counters, Error, Grade, Graph, Grid, Layout,
    LayoutBuilder, Outcome, Position, Puzzle, Reason, Record, Result, Rule, Split, Status,
    Strategy, Symbols, Variant,
};
pub use report::{Distribution, Summary, csv_row, draw, draw_cells};

/// What the program shares with the library's reports. It is no part of the API.
#[doc(hidden)]
pub mod presentation {
    pub use crate::report::figures::{counted, duration, figure, limit_text};
    pub use crate::report::plot::{Axis, Series, dot_rows};
    pub use crate::report::table::Table;
}

/// Makes the manual's examples into tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
