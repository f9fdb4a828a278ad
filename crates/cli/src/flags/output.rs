//! The flag `-o`, and the format that its file name asks for.

use std::path::{Path, PathBuf};

use anyhow::Result;
use formats::files::{check_name, is_named};
use formats::sink::OutputFormat;

use super::values::format_among;

#[derive(clap::Args)]
pub struct OutputFlag {
    /// Write to FILE; .gz and .zst compress it
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputFlag {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// The format that was `given`, or else the one that the name asks for, or else the `usual` one.
    pub fn format(&self, given: Option<OutputFormat>, usual: OutputFormat) -> Result<OutputFormat> {
        let named = self.path().map(OutputFormat::named).transpose()?.flatten();
        Ok(given.or(named).unwrap_or(usual))
    }

    /// Whether the name ends in one of these extensions.
    pub fn is_named(&self, extensions: &[&str]) -> bool {
        self.path().is_some_and(|path| is_named(path, extensions))
    }

    /// Refuses a name that promises a format, unless it has one of the `fitting` extensions.
    pub fn check_name(&self, fitting: &[&str]) -> Result<()> {
        check_named(self.path(), fitting)
    }
}

#[derive(clap::Args)]
pub struct ConvertFlag {
    /// Convert the records to this format [default: by the output's name, or else as they are]
    #[arg(long, value_parser = format_among(|format| is_table(format) || format == OutputFormat::Npy))]
    pub format: Option<OutputFormat>,
}

/// Whether a format can hold any columns.
pub fn is_table(format: OutputFormat) -> bool {
    format.has_columns() && format != OutputFormat::Html
}

/// Refuses the name of an output, if its flag was given, that promises another format than it gets.
pub fn check_named(path: Option<&Path>, fitting: &[&str]) -> Result<()> {
    if let Some(path) = path {
        check_name(path, fitting)?;
    }
    Ok(())
}
