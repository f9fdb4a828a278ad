//! The benchmark behind `ninefold bench`. It measures a solver's speed, checks every timed answer,
//! and judges whether either got worse. `docs/benchmark.md` has the method.
//!
//! Start with `benchmark.rs`. A [`Config`] says what to measure, [`Benchmark::prepare`] writes the
//! files to measure on, and [`Benchmark::measure`] gives a [`Report`]. The program that runs it
//! describes itself in a [`Host`], and is started again to [`serve`] or to [`solve_once`].
//!
//! A *workload* is a file of puzzles and what to do with them. A *sample* is one timed pass over
//! it, and a *round* is a few samples of each workload. A *record* holds all that was measured of
//! one solver, and a *baseline* is a record that was saved. The *probe* is a fixed piece of work
//! that is timed around each sample, to tell how busy the machine was.
//!
//! Each module uses only those below it here, or beside it:
//!
//! | module | job |
//! |---|---|
//! | `benchmark` | the steps of a run |
//! | `report` | the tables, notes, data and plots, of one run or of a history |
//! | `sampling`, `race` | the two kinds of contest: builds of ninefold in worker processes, and any commands as whole processes |
//! | `contest`, `config` | how many rounds to take, and what a run is told |
//! | `verdict`, `timing` | judging one record against another, and the statistics for that |
//! | `course`, `workload`, `suite`, `copies` | the files to measure on: as any solver gets them, as our builds do, the built-in ones, and samples |
//! | `worker`, `job`, `task` | the process that times its own build, and the work that it times |
//! | `script`, `process` | a user's command line, and timing a process |
//! | `written`, `expected` | checking our own output, and another solver's |
//! | `record`, `origin`, `puzzles`, `machine`, `scratch`, `host` | the saved format, and small things that the others share |
//!
//! Builds of different releases are compared with each other. So the worker's protocol, the format
//! of a record, the suite's puzzles and the probe must stay as they are.

mod benchmark;
mod config;
mod contest;
mod copies;
mod course;
mod expected;
mod host;
mod job;
mod machine;
mod origin;
mod process;
mod puzzles;
mod race;
mod record;
mod report;
mod sampling;
mod scratch;
mod script;
mod suite;
mod task;
#[cfg(test)]
mod test_records;
mod timing;
mod verdict;
mod worker;
mod workload;
mod written;

pub use benchmark::Benchmark;
pub use config::{Baseline, Config, Reference};
pub use host::Host;
pub use race::solve_once;
pub use record::describe_build;
pub use report::{History, Report, Style};
pub use script::Script;
pub use task::Options;
pub use verdict::Conclusion;
pub use worker::serve;
