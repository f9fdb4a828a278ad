//! The jobs of ninefold: everything that is made of many solves.
//!
//! Start with `pipeline/filter.rs`, the shortest job. Each module uses only those below it here:
//!
//! | module | job |
//! |---|---|
//! | [`arrays`] | puzzles in memory as one more source, and a caller's arrays as one more sink |
//! | `hunt` | the puzzles near known ones, and the minimal ones among their clues |
//! | `pipeline` | the jobs that walk a corpus: [`Solve`], [`Filter`], [`Check`], [`Dedupe`], [`Shuffle`], [`Canon`] and [`Steps`] |
//! | `compare`, `generate`, `color` | comparing strategies, making puzzles, and colouring graphs |
//! | [`measures`] | the columns, and conditions on them |
//! | `batch` | chunks in, rayon, results out in order, in bounded memory |
//! | `corpus`, `summary` | an input with the solver that its reader needs, and the totals of a run |
//! | `rules` | refusing a record that states a rule which would not be applied |

pub mod arrays;
mod batch;
mod color;
mod compare;
mod corpus;
mod generate;
mod hunt;
pub mod measures;
mod pipeline;
mod rules;
mod summary;

pub use color::{Coloring, color};
pub use compare::{
    CompareOptions, Comparison, Counts, Difference, PlotKind, Report, StrategyResult, Versus,
    compare, compare_with_counts,
};
pub use corpus::{Corpus, is_quickly_unique};
pub use generate::{ClueSymmetry, GenerateOptions, Generated, Pattern, generate};
pub use hunt::{Found, Hunt, HuntOptions, HuntProgress, HuntTotals, Neighbourhood, Quarry};
pub use measures::{Column, ColumnType, Condition, MeasureOptions, Rating, Ratings};
pub use pipeline::{
    Audit, Canon, Check, Dedupe, Duplicates, End, Filter, Ranking, Score, Shuffle, Solve, Steps,
    Tally, WriteOptions, solve_corpus, solve_file,
};
pub use rules::check_fields;
pub use summary::Summary;
