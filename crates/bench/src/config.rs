//! What a benchmark is told.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::record::Record;
use crate::script::Script;
use crate::task::Options;

/// What to measure, what to compare it with, and how strictly.
pub struct Config {
    /// Files of puzzles. With none, the built-in suite is measured.
    pub files: Vec<PathBuf>,
    /// Whether to measure only a few workloads of the suite, and for a shorter time.
    pub quick: bool,
    /// How to read and solve. They must be what the host's arguments say, since workers get those.
    pub options: Options,
    /// A command to measure in place of this build.
    pub solver: Option<Script>,
    /// What to compare with. With none, there is no verdict.
    pub reference: Option<Reference>,
    /// Commands whose times are shown too, but not judged.
    pub peers: Vec<Script>,
    /// The share by which time may grow, such as 0.05.
    pub threshold: f64,
    /// Whether more guesses than the reference makes are accepted.
    pub allow_more_guesses: bool,
    /// How long to sample for, unless the result is clear sooner. The default depends on the rest.
    pub duration: Option<Duration>,
    /// When to stop a command. The default depends on how long ninefold takes.
    pub timeout: Option<Duration>,
    /// What to call the run in a history.
    pub label: Option<String>,
    /// Whether the result will be saved as a baseline, which takes more samples.
    pub will_be_saved: bool,
}

/// What the measured solver is compared with.
pub enum Reference {
    /// An earlier run.
    Baseline(Baseline),
    /// Another build of ninefold, which takes turns with this one.
    Build(PathBuf),
    /// A command, which takes turns with the measured solver.
    Command(Script),
}

/// The saved measurements of an earlier run.
pub struct Baseline(Box<Record>);

impl Baseline {
    /// Reads a file that holds [`Report::to_baseline`](crate::Report::to_baseline).
    ///
    /// # Errors
    /// If it cannot be read, or is no baseline of a version that this release knows.
    pub fn load(path: &Path) -> Result<Self> {
        Ok(Self(Box::new(Record::load(path)?)))
    }
}

impl Config {
    pub(crate) fn baseline(&self) -> Option<&Record> {
        match &self.reference {
            Some(Reference::Baseline(Baseline(record))) => Some(record),
            _ => None,
        }
    }
}
