//! The library's outputs, with their unfinished files made known to the signal handler.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use formats::files::Resumption;
use formats::sink::OutputFormat;

use crate::flags::{OutputFlag, ShapeFlags};
use crate::signals;

pub type Output = formats::files::Output<'static>;

/// Opens the outputs of one run, and refuses any that would replace an input or another output.
#[derive(Default)]
pub struct Outputs(formats::files::Outputs);

impl Outputs {
    /// Outputs that may not replace any of `inputs`.
    pub fn sparing(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        Self(formats::files::Outputs::sparing(inputs))
    }

    /// Outputs that may not replace any of `files`, nor a file that the `shape` flags name.
    pub fn reading<'a>(
        files: impl IntoIterator<Item = &'a PathBuf>,
        shape: &'a ShapeFlags,
    ) -> Self {
        Self::sparing(files.into_iter().map(PathBuf::as_path).chain(shape.paths()))
    }

    /// Opens the main output: the file of `-o`, or else standard output.
    pub fn open(&mut self, flag: &OutputFlag) -> Result<Output> {
        self.open_path(flag.path())
    }

    /// Opens the main output, and refuses to write a binary format to a terminal.
    pub fn open_for(&mut self, flag: &OutputFlag, format: OutputFormat) -> Result<Output> {
        fit_for(self.open(flag)?, format)
    }

    /// Opens the main output of a job that can go on from where it was interrupted.
    pub fn open_resumable(&mut self, flag: &OutputFlag, resumption: Resumption) -> Result<Output> {
        Ok(watched(self.0.open_resumable(flag.path(), resumption)?))
    }

    /// Opens an extra output, if its flag was given. A closed pipe there does not end the run.
    pub fn open_if_named(&mut self, path: Option<&Path>) -> Result<Option<Output>> {
        if path.is_none() {
            return Ok(None);
        }
        Ok(Some(self.open_path(path)?.outliving_reader()))
    }

    /// Opens the file at `path`, or standard output for none or `-`.
    fn open_path(&mut self, path: Option<&Path>) -> Result<Output> {
        Ok(watched(self.0.open(path)?))
    }
}

fn watched(output: Output) -> Output {
    if let Some(temporary) = output.temporary() {
        signals::remove_on_signal(temporary);
    }
    if let (Some(work), Some(path)) = (output.unfinished(), output.path()) {
        let name = path.display();
        let advice = format!(
            "\nninefold: the work on {name} is kept; to go on, repeat the command with --resume"
        );
        signals::keep_on_signal(work, &advice);
    }
    output
}

/// Refuses to write a binary format to a terminal.
pub fn fit_for(out: Output, format: OutputFormat) -> Result<Output> {
    ensure!(
        !format.is_binary() || !out.is_terminal(),
        "the format {format} is not for a terminal; give -o FILE"
    );
    Ok(out)
}

/// For a job that goes by the name of its output, unless `--format` is given.
pub fn in_format(mut out: Output, format: Option<OutputFormat>) -> Result<Output> {
    let Some(format) = format else { return Ok(out) };
    format.give_to(&mut out);
    fit_for(out, format)
}

/// Writes `text` to standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    Ok(Outputs::default().open_path(None)?.finish_with(text)?)
}
