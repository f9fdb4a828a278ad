//! Work other than solving a file to CSV with the run's own flags.

use anyhow::Result;
use engine::SolveOptions;
use formats::input::ReadOptions;
use formats::sink::OutputFormat;
use jobs::{Column, WriteOptions};
use model::Variant;
use serde::{Deserialize, Serialize};
use vector::Backend;

/// Builds ask each other for a task by its name, so what a name does must never change.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Crook,
    Chains,
    Backtrack,
    Sat,
    /// The general engine.
    General,
    AntiKnight,
    /// Searches that a limit on solutions cuts off.
    Counting,
    /// Searches that a limit on guesses cuts off.
    CutOff,
    Braid,
    Se,
    Redundant,
    JsonlOut,
    GridOut,
    ParquetOut,
}

/// How to read, solve and write in the work that is timed.
#[derive(Clone, Default)]
pub struct Options {
    pub read: ReadOptions,
    pub solve: SolveOptions,
    pub write: WriteOptions,
}

impl Options {
    /// These options, as changed by a task.
    pub(crate) fn for_task(&self, task: Option<Task>) -> Result<Self> {
        let Self { mut read, mut solve, mut write } = self.clone();
        match task {
            None => {}
            Some(Task::Crook) => solve.strategy = "crook".parse()?,
            Some(Task::Chains) => solve.strategy = "locked+chains".parse()?,
            Some(Task::Backtrack) => solve.strategy = "backtrack".parse()?,
            Some(Task::Sat) => solve.strategy = "sat".parse()?,
            Some(Task::General) => solve.backend = Backend::General,
            Some(Task::AntiKnight) => read.variants.push(Variant::AntiKnight),
            Some(Task::Counting) => solve.limit = 1000,
            Some(Task::CutOff) => {
                solve.strategy = "propagate".parse()?;
                solve.max_guesses = Some(10_000);
            }
            Some(Task::Braid) => write.columns.push(Column::Braid),
            Some(Task::Se) => write.columns.push(Column::Se),
            Some(Task::Redundant) => write.columns.push(Column::Redundant),
            Some(Task::JsonlOut) => write.format = OutputFormat::Jsonl,
            Some(Task::GridOut) => write.format = OutputFormat::Grid,
            Some(Task::ParquetOut) => write.format = OutputFormat::Parquet,
        }
        Ok(Self { read, solve, write })
    }
}
