//! Taking a job through its input files, with a progress bar and a line on each.

use std::path::PathBuf;

use anyhow::Result;
use formats::input::ReadOptions;
use formats::sink::OutputFormat;
use jobs::Corpus;

use super::flags::{Files, InputFlags, OutputFlag, RunFlags};
use super::messages::detected;
use super::output::{Output, Outputs};
use super::progress::Progress;

pub struct Inputs<'a> {
    files: &'a [PathBuf],
    flags: &'a InputFlags,
    run: &'a RunFlags,
    pub read: ReadOptions,
    pub progress: Progress,
}

impl<'a> Inputs<'a> {
    /// Also starts the threads.
    pub fn new(files: &'a Files, flags: &'a InputFlags, run: &'a RunFlags) -> Result<Self> {
        let (read, files) = (flags.options()?, files.checked()?);
        run.start_threads()?;
        Ok(Self { files, flags, run, read, progress: Progress::new(run, None) })
    }

    /// Outputs that spare these inputs, and `more`.
    pub fn outputs(&self, more: &[PathBuf]) -> Outputs {
        Outputs::reading(self.files.iter().chain(more), &self.flags.shape)
    }

    /// The one output of a job.
    pub fn open(&mut self, output: &OutputFlag, format: OutputFormat) -> Result<Output> {
        let out = self.outputs(&[]).open_for(output, format)?;
        self.stream_to(&out);
        Ok(out)
    }

    /// Leaves a terminal to the results, if they stream to one.
    pub fn stream_to(&mut self, out: &Output) {
        self.progress = Progress::new(self.run, Some(out));
    }

    pub fn for_each(&self, mut job: impl FnMut(&mut Corpus) -> model::Result<()>) -> Result<()> {
        self.files
            .iter()
            .try_for_each(|path| self.take_through(Corpus::open(path, &self.read)?, &mut job))
    }

    pub fn take_through(
        &self,
        mut corpus: Corpus,
        job: impl FnOnce(&mut Corpus) -> model::Result<()>,
    ) -> Result<()> {
        self.progress.reading(&mut corpus, job)?;
        self.run.warn(&corpus);
        self.run.say(detected(&corpus));
        Ok(())
    }
}
