//! Taking a job through its input files, with a progress bar and a line on each.

use std::path::PathBuf;

use anyhow::Result;
use formats::input::ReadOptions;
use formats::sink::OutputFormat;
use jobs::Corpus;

use crate::flags::{Files, InputFlags, OutputFlag, RunFlags, ShapeFlags};
use crate::messages::Console;
use crate::output::{Output, Outputs};
use crate::progress::Progress;

/// The files of a run, and how to read them.
pub struct Inputs<'a> {
    pub read: ReadOptions,
    files: &'a [PathBuf],
    shape: &'a ShapeFlags,
    console: Console,
    progress: Progress,
}

impl<'a> Inputs<'a> {
    /// Resolves the flags, checks that the files exist, and starts the threads.
    pub fn new(files: &'a Files, flags: &'a InputFlags, run: &RunFlags) -> Result<Self> {
        let read = flags.options()?;
        let files = files.checked()?;
        run.start_threads()?;
        let console = run.console();
        let progress = Progress::new(console, None);
        Ok(Self { read, files, shape: &flags.shape, console, progress })
    }

    /// Outputs that may replace neither these inputs nor `other_inputs`.
    pub fn outputs(&self, other_inputs: &[PathBuf]) -> Outputs {
        Outputs::reading(self.files.iter().chain(other_inputs), self.shape)
    }

    /// Opens the one output of a job that writes rows in `format`.
    pub fn open_for_rows(&mut self, flag: &OutputFlag, format: OutputFormat) -> Result<Output> {
        let out = self.outputs(&[]).open_for(flag, format)?;
        self.stream_to(&out);
        Ok(out)
    }

    /// Opens the one output of a job that writes records in the format of its input.
    pub fn open_for_records(&mut self, flag: &OutputFlag) -> Result<Output> {
        let out = self.outputs(&[]).open(flag)?;
        self.stream_to(&out);
        Ok(out)
    }

    /// Says where results go while the job runs. If that is a terminal, there is no progress bar.
    pub fn stream_to(&mut self, out: &Output) {
        self.progress = Progress::new(self.console, Some(out));
    }

    /// Runs `job` on each file in turn.
    pub fn for_each(&self, mut job: impl FnMut(&mut Corpus) -> model::Result<()>) -> Result<()> {
        for path in self.files {
            self.run_on(Corpus::open(path, &self.read)?, &mut job)?;
        }
        Ok(())
    }

    /// Runs `job` on one corpus, and then describes that.
    pub fn run_on(
        &self,
        mut corpus: Corpus,
        job: impl FnOnce(&mut Corpus) -> model::Result<()>,
    ) -> Result<()> {
        self.progress.reading(&mut corpus, job)?;
        self.console.describe_input(&corpus);
        Ok(())
    }
}
