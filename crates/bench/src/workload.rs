//! The puzzles to measure on: whole corpora for the exact checks, and samples of them for timing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use vector::Backend;

use crate::copies::write_sample;
use crate::job::{Audited, Job};
use crate::record::{Audit, Record};
use crate::scratch::Scratch;
use crate::suite::{Entry, Scope};
use crate::task::{Options, Task};

/// How long a sample should take. Short ones fit between bursts of noise.
const SAMPLE_NANOS: u64 = 4_000_000;
/// The kernel solves many puzzles at once, and needs this many to keep its vectors full.
const FEWEST_ON_KERNEL: u64 = 4_096;
const FEWEST_ON_GENERAL: u64 = 8;
const MOST_SAMPLED: u64 = 16_384;

/// A file of puzzles, what to do with them, and what this build makes of them.
pub struct Workload {
    pub name: String,
    pub path: PathBuf,
    pub task: Option<Task>,
    /// This build's answers and counters for the whole file.
    pub audit: Audit,
    /// The time that this build took to solve the whole file.
    pub nanos: u64,
    /// Whether other solvers are given it too.
    pub suits_any_solver: bool,
    /// How many puzzles the file at `sample_path` has.
    pub sampled: u64,
    pub sample_path: PathBuf,
    /// The hash of the right answers to the sample.
    pub sample_answers: String,
}

/// Where puzzles come from: a user's file, or an entry of the built-in suite.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    File(&'a Path),
    Suite(&'static Entry),
}

impl Source<'_> {
    fn name(self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Suite(entry) => entry.name.to_owned(),
        }
    }

    fn task(self) -> Option<Task> {
        match self {
            Self::File(_) => None,
            Self::Suite(entry) => entry.task,
        }
    }

    fn suits_any_solver(self) -> bool {
        match self {
            Self::File(_) => true,
            Self::Suite(entry) => entry.scope == Scope::Classic,
        }
    }

    /// A regular file with the puzzles. An entry of the suite is written to `scratch` for that.
    fn regular_file(self, scratch: &Scratch) -> Result<PathBuf> {
        match self {
            Self::File(path) => {
                let name = self.name();
                ensure!(
                    name != "-" && fs::metadata(path).context(name.clone())?.is_file(),
                    "{name}: a benchmark reads its input many times, so it needs a regular file"
                );
                Ok(path.to_owned())
            }
            Self::Suite(entry) => {
                let path = scratch.file(&format!("{}.txt", entry.name));
                fs::write(&path, entry.file()?).context(path.display().to_string())?;
                Ok(path)
            }
        }
    }
}

impl Workload {
    /// Solves the source once, and writes its sample. `index` is its place among the run's sources.
    pub fn prepare(
        source: Source<'_>,
        index: usize,
        scratch: &Scratch,
        options: &Options,
        baseline: Option<&Record>,
    ) -> Result<Self> {
        let name = source.name();
        let path = source.regular_file(scratch)?;
        let is_built_in = matches!(source, Source::Suite(_));
        let options = options.for_task(source.task())?;
        let job = Job::new(&options)?;
        let Audited { audit, nanos } = job.audit(&path)?;
        ensure!(audit.puzzles > 0, "{name}: a benchmark needs at least one puzzle");

        let mut sampled = sample_size(&audit, nanos);
        if let Some(baseline) = baseline {
            match baseline.corpus_like(&name, &audit) {
                // Whole processes are timed on whole files, so their baseline has no sample size.
                Some(_) if baseline.is_whole_process() => {}
                Some(before) => sampled = before.sampled,
                // An older or a quick baseline lacks some of the suite, but never its first entry.
                None if is_built_in && index > 0 => {}
                None => bail!("{name}: the baseline has no corpus with these puzzles"),
            }
        }
        let mut sample_path = path.clone();
        if !is_built_in || sampled < audit.puzzles {
            sample_path = scratch.file(&format!("sample-{index}"));
            write_sample(&path, &sample_path, sampled, audit.puzzles, &options.read)?;
        }
        let sample_answers = job.audit(&sample_path)?.audit.answers;
        Ok(Self {
            name,
            path,
            task: source.task(),
            audit,
            nanos,
            suits_any_solver: source.suits_any_solver(),
            sampled,
            sample_path,
            sample_answers,
        })
    }
}

/// How many puzzles a sample has, given the time that all of them took.
fn sample_size(audit: &Audit, nanos: u64) -> u64 {
    let is_general = audit.backend == Backend::General.name();
    let fewest = if is_general { FEWEST_ON_GENERAL } else { FEWEST_ON_KERNEL };
    (SAMPLE_NANOS * audit.puzzles / nanos.max(1))
        .clamp(fewest, MOST_SAMPLED)
        .next_power_of_two()
        .min(audit.puzzles)
}
