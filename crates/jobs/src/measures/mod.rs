//! What can be told about each puzzle of a batch, and choosing records by it.
//!
//! A job makes a `Plan` from the [`Column`]s that it writes and the [`Condition`]s that it was
//! given. Each thread then has a `Measurer`, which takes a batch through the plan and gives a
//! `RowSet`: the records that passed, with their values.
//!
//! Each file uses only those in the rows below its own:
//!
//! | file | job |
//! |---|---|
//! | `chosen`, `ratings` | the column that records are grouped or ranked by; the distribution of each rating |
//! | `measurer` | follows a plan, batch by batch |
//! | `plan`, `explained` | what to find out, cheapest first; the fields of the `se` columns |
//! | `sieve` | which rows pass a condition, and which stay open |
//! | `selection`, `side` | a condition, tied to the columns of one input; how well their values are known |
//! | `row_set` | some rows, with all that was measured of them |
//! | `subject`, `measured` | the column that a name means; the fields that were worked out |
//! | `columns`, `steps` | the columns of a puzzle, and those of a step |
//! | `measure`, `condition` | what defines a column; a condition as users write it |
//! | `options`, `goal`, `operator`, `number` | the parts of those two |
//!
//! # Adding a column
//!
//! 1. Write `columns/NAME.rs` with a `pub(super) const MEASURE: Measure`. `columns/grade.rs` is the
//!    shortest to copy. Give it:
//!    - `value_type`, a [`ColumnType`];
//!    - `help`, its line in `--help`;
//!    - `source`, a `Source::Batch` with a `cost` in solves per puzzle, a `scope` that says which
//!      puzzles have a value, and a `function`. The function gets many puzzles at once, and returns
//!      one `Measured` for each, in their order.
//! 2. Add `Variant = "name" => NAME,` to the `optional` list in `columns/mod.rs`. That line also
//!    declares the module.
//! 3. Only if the type is [`ColumnType::Name`]: give the length of its longest name in
//!    [`name_width`](crate::arrays::name_width), from which Python sizes its array.
//!
//! Every output format, `--columns`, `--where`, the help and Python learn of it from that list.

mod chosen;
mod columns;
mod condition;
mod explained;
mod goal;
mod measure;
mod measured;
mod measurer;
mod number;
mod operator;
mod options;
mod plan;
mod ratings;
mod row_set;
mod selection;
mod side;
mod sieve;
mod steps;
mod subject;

pub(crate) use chosen::{ChosenColumn, Standing};
pub use columns::Column;
pub use condition::Condition;
pub use measure::ColumnType;
pub(crate) use measurer::{Measurer, PROVING_LIMIT, proving_uniqueness};
pub(crate) use number::Number;
pub use options::MeasureOptions;
pub(crate) use plan::Plan;
pub use ratings::{Rating, Ratings};
pub(crate) use row_set::RowSet;
pub(crate) use selection::Test;
pub use steps::StepColumn;
pub(crate) use steps::StepList;
pub(crate) use subject::{Subject, selected};
