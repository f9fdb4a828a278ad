//! `ninefold shuffle`.

use anyhow::Result;

use crate::exit::Exit;
use crate::flags::{ConvertFlag, Files, InputFlags, OutputFlag, RunFlags, SeedFlag};
use crate::inputs::Inputs;
use crate::output::in_format;

const EXAMPLES: &str = "\
Examples:
  ninefold shuffle puzzles.txt --copies 100 --seed 1 -o big.txt
  ninefold shuffle train.csv --copies 8 --seed 1 -o augmented.csv";

/// Write random equivalents of each puzzle. Stored solutions follow suit; other columns stay.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    convert: ConvertFlag,
    /// How many to write for each puzzle
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        let out = in_format(inputs.open_for_records(&self.output)?, self.convert.format)?;

        let mut job = jobs::Shuffle::new(out, self.copies, self.seed.resolve());
        inputs.for_each(|corpus| job.run(corpus))?;
        let tally = job.finish()?;

        self.run.console().warn_of_unreadable(&tally.unreadable);
        Ok(Exit::findings_if_invalid(&tally.unreadable))
    }
}
