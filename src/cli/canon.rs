//! `ninefold canon`.

use anyhow::Result;
use ninefold::jobs;

use super::exit::Exit;
use super::flags::{Files, InputFlags, OutputFlag, RunFlags};
use super::inputs::Inputs;
use super::output::check_name;

const EXAMPLES: &str = "\
Examples:
  ninefold canon puzzles.txt
  ninefold canon puzzles.txt | sort -u | wc -l";

/// Write the smallest equivalent of each classic 9x9 puzzle (minlex), one on each line.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let content = "canon writes lines; use `ninefold solve --columns canon`";
        check_name(self.output.output.as_deref(), content)?;
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        let out = inputs.outputs(&[]).open(self.output.output.as_deref())?;
        inputs.stream_to(&out);
        let mut job = jobs::Canon::new(out);
        inputs.for_each(|corpus| job.run(corpus))?;
        Ok(Exit::findings_if(self.run.warn_of_unreadable(&job.finish()?.unreadable)))
    }
}
