//! `ninefold completions` and `ninefold man`, both made from the definitions of the flags.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Command;

use crate::exit::Exit;
use crate::output;

/// Print the completion script for a shell.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold completions bash > ninefold.bash")]
pub struct CompletionsArgs {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    pub fn run(self, mut program: Command) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "ninefold", &mut script);
        output::print(script)?;
        Ok(Exit::Success)
    }
}

/// Print the man page, or write one for each subcommand too.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold man > ninefold.1\n  ninefold man man1")]
pub struct ManArgs {
    /// The folder to write all the pages to
    folder: Option<PathBuf>,
}

impl ManArgs {
    pub fn run(self, program: Command) -> Result<Exit> {
        if let Some(folder) = self.folder {
            let name = folder.display().to_string();
            std::fs::create_dir_all(&folder).context(name.clone())?;
            clap_mangen::generate_to(program, &folder).context(name)?;
        } else {
            let mut page = Vec::new();
            clap_mangen::Man::new(program).render(&mut page)?;
            output::print(page)?;
        }
        Ok(Exit::Success)
    }
}
