//! The jobs that are made of many solves.

pub mod arrays;
mod batch;
mod color;
mod compare;
mod corpus;
mod generate;
pub mod measures;
mod pipeline;
mod summary;

pub use batch::EarlyOutput;
pub use color::{Coloring, color};
pub use compare::{
    CompareOptions, Comparison, Difference, PlotKind, Report, StrategyResult, Versus, compare,
    compare_records,
};
pub use corpus::{Corpus, is_quickly_unique};
pub use generate::{ClueSymmetry, GenerateOptions, Generated, generate};
pub use measures::{Column, ColumnType, Condition, MeasureOptions};
pub use pipeline::options::WriteOptions;
pub use pipeline::solve::{solve_corpus, solve_file};
pub use pipeline::{
    Audit, Canon, Check, Dedupe, Duplicates, Filter, RecordFile, Score, Sheet, Shuffle, Solve,
    Steps, Tally,
};
pub use summary::Summary;
