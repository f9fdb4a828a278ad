//! The flags that say which files to read, and how.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use formats::input::{InputFormat, ReadOptions};

use super::shape::ShapeFlags;
use super::values::one_of;
use crate::signals;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// The format, instead of detecting it
    #[arg(long, value_name = "FORMAT", value_parser = one_of(InputFormat::ALL, InputFormat::name))]
    input_format: Option<InputFormat>,
    /// The column that holds the puzzle, by name or by number from 1
    #[arg(long, value_name = "COLUMN")]
    puzzle_column: Option<String>,
    /// The column that holds the stored solution, or a model's prediction of it
    #[arg(long, value_name = "COLUMN")]
    solution_column: Option<String>,
    /// A column whose meaning does not matter, though it may look like a rule or name cells; may be repeated
    #[arg(long, value_name = "NAME")]
    ignore_column: Vec<String>,
    /// The encoding of text that is neither UTF-8 nor UTF-16, such as latin1
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Take an input with no puzzle as zero records, and not as an error
    #[arg(long)]
    allow_empty: bool,
    /// Give an invalid row to every line that is no record like the first, header, comment or empty line
    #[arg(long)]
    strict: bool,
    /// Read files instead of mapping them into memory
    #[arg(long)]
    no_mmap: bool,
    #[command(flatten)]
    pub shape: ShapeFlags,
}

impl InputFlags {
    pub fn options(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.format = self.input_format;
        options.puzzle_column.clone_from(&self.puzzle_column);
        options.solution_column.clone_from(&self.solution_column);
        options.ignore_columns.clone_from(&self.ignore_column);
        options.encoding.clone_from(&self.encoding);
        options.allow_empty = self.allow_empty;
        options.strict = self.strict;
        if !self.no_mmap {
            options.map = Some(signals::may_map());
        }
        self.shape.apply_to(&mut options)?;
        Ok(options)
    }
}

#[derive(clap::Args)]
pub struct Files {
    /// Files of puzzles in any format; - or none is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
}

impl Files {
    /// The files, once all are known to exist: a typo in the last name should not cost a long run.
    pub fn checked(&self) -> Result<&[PathBuf]> {
        for path in self.files.iter().filter(|path| *path != Path::new("-")) {
            if std::fs::metadata(path).context(path.display().to_string())?.is_dir() {
                bail!("{}: is a directory", path.display());
            }
        }
        Ok(&self.files)
    }
}
