//! `ninefold canon`.

use anyhow::Result;
use formats::sink::OutputFormat;

use crate::exit::Exit;
use crate::flags::{Files, InputFlags, OutputFlag, RunFlags, format_among};
use crate::inputs::Inputs;

const EXAMPLES: &str = "\
Examples:
  ninefold canon puzzles.txt
  ninefold canon puzzles.txt | sort -u | wc -l";

/// Write the smallest equivalent of each classic 9x9 puzzle (minlex), one on each line.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write them [default: by the output's name, or else lines]
    #[arg(long, value_parser = format_among(|format| !matches!(format, OutputFormat::Grid | OutputFormat::Html)))]
    format: Option<OutputFormat>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let format = self.output.format(self.format, OutputFormat::Lines)?;
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        let out = inputs.open_for_rows(&self.output, format)?;

        let mut job = jobs::Canon::new(out, format);
        inputs.for_each(|corpus| job.run(corpus))?;
        let tally = job.finish()?;

        self.run.console().warn_of_unreadable(&tally.unreadable);
        Ok(Exit::findings_if_invalid(&tally.unreadable))
    }
}
