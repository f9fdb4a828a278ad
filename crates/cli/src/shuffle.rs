//! `ninefold shuffle`.

use anyhow::Result;

use super::exit::Exit;
use super::flags::{Files, InputFlags, OutputFlag, RunFlags, SeedFlag};
use super::inputs::Inputs;

const EXAMPLES: &str = "\
Examples:
  ninefold shuffle hard.txt --copies 100 --seed 1 -o big.txt
  ninefold shuffle train.csv --copies 8 --seed 1 -o augmented.csv";

/// Write random equivalents of each puzzle. Stored solutions follow suit; other columns stay.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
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
        let out = inputs.outputs(&[]).open(self.output.output.as_deref())?;
        inputs.stream_to(&out);
        let mut job = jobs::Shuffle::new(out, self.copies, self.seed.resolve());
        inputs.for_each(|corpus| job.run(corpus))?;
        Ok(Exit::findings_if(self.run.warn_of_unreadable(&job.finish()?.unreadable)))
    }
}
