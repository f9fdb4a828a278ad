//! A workload as any solver can be given it.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::config::Config;
use crate::copies;
use crate::expected::{Checked, Expected};
use crate::scratch::Scratch;
use crate::workload::Workload;

/// By default a process may take this long, or so many times as long as we take if that is longer.
const LEAST_TIMEOUT: Duration = Duration::from_secs(30);
const MOST_TIMES_OURS: u64 = 20_000;

pub struct Course<'a> {
    pub workload: &'a Workload,
    /// The workload's file, or if that has solutions, a copy without them.
    pub puzzles: PathBuf,
    /// A file of just the first puzzle, for timing start-up.
    pub first_puzzle: PathBuf,
    pub expected: Expected,
    pub timeout: Duration,
}

impl<'a> Course<'a> {
    /// `index` is the workload's place in the run.
    pub fn new(
        workload: &'a Workload,
        index: usize,
        config: &Config,
        scratch: &Scratch,
    ) -> Result<Self> {
        let Workload { name, path, audit, nanos, .. } = workload;
        let read = &config.options.read;
        let expected = Expected::of(name, path, &config.options)?;

        // Some solvers go by the extension.
        let file_name = path.file_name().unwrap_or_default().display();
        let mut puzzles = path.clone();
        if copies::has_solutions(path, read)? {
            puzzles = scratch.file(&format!("puzzles-{index}-{file_name}"));
            copies::write_without_solutions(path, &puzzles, read)?;
        }
        ensure!(
            matches!(expected.check(&puzzles)?, Checked::Wrong(_)),
            "{name}: a solver could copy the solutions from it; give the puzzles alone"
        );
        let first_puzzle = scratch.file(&format!("first-{index}-{file_name}"));
        copies::write_sample(&puzzles, &first_puzzle, 1, audit.puzzles, read)?;

        let usual_timeout =
            Duration::from_nanos(nanos.saturating_mul(MOST_TIMES_OURS)).max(LEAST_TIMEOUT);
        let timeout = config.timeout.unwrap_or(usual_timeout);
        Ok(Self { workload, puzzles, first_puzzle, expected, timeout })
    }
}
