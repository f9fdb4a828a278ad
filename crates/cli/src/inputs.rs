//! Taking a job through its input files, with a progress bar and a line on each.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use formats::files::{Identity, Resumption};
use formats::input::ReadOptions;
use formats::sink::OutputFormat;
use jobs::Corpus;
use reports::figures::counted;

use crate::Invocation;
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

    /// Opens the one output of a job that keeps its work if it is interrupted, and goes on from such work
    /// if that `is_asked_for`. `options` are all that decide its rows, besides how the inputs are read.
    pub fn open_resumable(
        &mut self,
        flag: &OutputFlag,
        is_asked_for: bool,
        options: &dyn Debug,
        invocation: &Invocation,
    ) -> Result<Output> {
        if let Some(pipe) =
            self.files.iter().find(|path| *path == Path::new("-") || !path.is_file())
        {
            ensure!(
                !is_asked_for,
                "{}: --resume needs a regular file, which can be read again",
                pipe.display()
            );
            return self.open_for_records(flag);
        }
        // A map of regions may stand in the flag itself.
        let shapes = Vec::from_iter(self.shape.paths());
        let read = ReadOptions { map: None, ..self.read.clone() };
        let options = format!("{:?}", (options, self.files, &shapes, read));
        let files =
            self.files.iter().map(PathBuf::as_path).chain(shapes).filter(|path| path.is_file());
        let identity =
            Identity::new(invocation.command(), options, &invocation.code, &Vec::from_iter(files))?;

        let out = self.outputs(&[]).open_resumable(flag, Resumption { identity, is_asked_for })?;
        if let Some(checkpoint) = out.resumed() {
            self.console.say(format!("going on after {}", counted(checkpoint.rows, "row")));
        } else if out.unfinished().is_some_and(|work| work.has_earlier_work) {
            self.console.warn(
                "starting afresh, though an interrupted run has left work; \
                to go on from that, stop within ten seconds and add --resume",
            );
        }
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
