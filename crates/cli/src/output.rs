//! The library's outputs, with their unfinished files made known to the signal handler.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use formats::sink::OutputFormat;

use super::flags::{OutputFlag, ShapeFlags};
use super::signals;

pub type Output = formats::files::Output<'static>;

#[derive(Default)]
pub struct Outputs(formats::files::Outputs);

impl Outputs {
    pub fn sparing(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        Self(formats::files::Outputs::sparing(inputs))
    }

    /// For a run that reads `files` with these flags.
    pub fn reading<'a>(
        files: impl IntoIterator<Item = &'a PathBuf>,
        shape: &'a ShapeFlags,
    ) -> Self {
        Self::sparing(files.into_iter().map(PathBuf::as_path).chain(shape.paths()))
    }

    /// The file at `path`, or standard output for none or `-`.
    pub fn open(&mut self, path: Option<&Path>) -> Result<Output> {
        let output = self.0.open(path)?;
        output.unfinished().inspect(|path| signals::remove_on_signal(path));
        Ok(output)
    }

    pub fn open_for(&mut self, output: &OutputFlag, format: OutputFormat) -> Result<Output> {
        let out = self.open(output.output.as_deref())?;
        ensure!(
            !format.is_binary() || !out.is_terminal(),
            "the format {format} is not for a terminal; give -o FILE"
        );
        Ok(out)
    }

    /// One of several products, so a closed pipe does not end the run.
    pub fn open_if_named(&mut self, path: Option<&Path>) -> Result<Option<Output>> {
        path.map(|path| self.open(Some(path)).map(Output::outliving_reader)).transpose()
    }
}

/// Writes `text` to standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    Ok(Outputs::default().open(None)?.finish_with(text)?)
}
