//! The flag `-o`, and the format that its file name asks for.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use formats::sink::OutputFormat;

#[derive(clap::Args)]
pub struct OutputFlag {
    /// Write to FILE, which appears whole or not at all; .gz and .zst compress it
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputFlag {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// The format that was `given`, or else the one that the name asks for, or else the `usual` one.
    pub fn format(&self, given: Option<OutputFormat>, usual: OutputFormat) -> Result<OutputFormat> {
        match given {
            Some(format) => Ok(format),
            None => Ok(self.named_format(OutputFormat::ALL)?.unwrap_or(usual)),
        }
    }

    /// The format that the name asks for, if any. It is an error if that is not `supported`.
    pub fn named_format(&self, supported: &[OutputFormat]) -> Result<Option<OutputFormat>> {
        let Some(path) = &self.output else { return Ok(None) };
        let named = OutputFormat::named(path)?;
        if let Some(format) = named
            && !supported.contains(&format)
        {
            bail!(
                "{}: the name asks for {format}, which this command does not write",
                path.display()
            );
        }
        Ok(named)
    }

    /// For a command that writes only text of its own: refuses a name such as `out.csv`.
    pub fn refuse_named_format(&self) -> Result<()> {
        self.named_format(&[])?;
        Ok(())
    }
}
