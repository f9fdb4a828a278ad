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
//! | filter, check, deduplicate or shuffle files | [`jobs`](mod@jobs), [`Outputs`] |
//! | describe another shape | [`Layout`] |
//! | compare heuristics, yours too | [`compare`], [`Report`], [`Strategy`], [`Rule`], [`Branching`] |
//! | follow a solve | [`explain`] |
//! | hunt near known puzzles | [`Hunt`] |
//! | make and clean corpora | [`generate`], [`canon`], [`Puzzle::shuffled`], [`draw`] |
//! | colour a graph | [`color`] |
//!
//! Whatever runs in parallel uses the caller's rayon pool. The library never prints or exits.

pub use ::jobs::{
    ClueSymmetry, Coloring, Column, ColumnType, CompareOptions, Comparison, Condition, Corpus,
    Difference, End, Found, GenerateOptions, Generated, Hunt, HuntOptions, HuntProgress,
    HuntTotals, MeasureOptions, Neighbourhood, Pattern, PlotKind, Quarry, Ranking, Rating, Ratings,
    Report, StrategyResult, Summary, Versus, WriteOptions, color, compare, generate, solve_corpus,
    solve_file,
};
pub use engine::{Removal, SolveOptions, Solver, Step, Timing, canon, explain, solve, solve_batch};
pub use formats::files::{Output, Outputs};
pub use formats::input::{InputFormat, MayMap, ReadOptions, Shard};
pub use formats::records::{Batch, Record};
pub use formats::shapes::{load_graph, load_layout};
pub use formats::sink::OutputFormat;
pub use formats::writing::draw;
pub use model::{
    Branching, Cancel, Candidates, Counters, Error, Grade, Graph, Grid, Layout, LayoutBuilder,
    Message, Outcome, Position, Puzzle, Reason, Result, Rule, Split, Status, Strategy, Symbols,
    Variant,
};
pub use reports::Distribution;
pub use vector::Backend;

/// What the subcommands do.
///
/// A job is made with its outputs, run on any number of inputs, and finished.
///
/// ```
/// use ninefold::{Corpus, Output, ReadOptions, SolveOptions, jobs};
///
/// let input = "id,puzzle\na,1.....2..3.....4\nb,................\n";
/// let mut kept = Vec::new();
/// let mut filter = jobs::Filter::new(Output::to_writer(&mut kept), &SolveOptions::default());
/// filter.conditions.push("status=unique".parse()?);
/// filter.run(&mut Corpus::from_reader("example", input.as_bytes(), &ReadOptions::default())?)?;
/// filter.finish()?;
/// assert_eq!(kept, b"id,puzzle\na,1.....2..3.....4\n");
/// # Ok::<(), ninefold::Error>(())
/// ```
pub mod jobs {
    pub use ::jobs::{
        Audit, Canon, Check, Dedupe, Duplicates, Filter, Score, Shuffle, Solve, Steps, Tally,
    };
}

/// Makes the manual's examples into tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
