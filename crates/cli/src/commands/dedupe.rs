//! `ninefold dedupe`.

use std::path::PathBuf;

use anyhow::Result;
use jobs::Dedupe;
use reports::figures::counted;

use crate::exit::Exit;
use crate::flags::{ConvertFlag, Files, InputFlags, OutputFlag, RunFlags};
use crate::inputs::Inputs;
use crate::output::in_format;

const EXAMPLES: &str = "\
Examples:
  ninefold dedupe puzzles.txt -o distinct.txt
  ninefold dedupe test.csv --exclude train.csv --dropped leaks.csv -o unseen.csv";

/// Keep the first of each class of equivalent classic 9x9 puzzles, with its record as it was.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    convert: ConvertFlag,
    /// Also drop the puzzles that are equivalent to one in TRAIN; may be repeated
    #[arg(long, value_name = "TRAIN")]
    exclude: Vec<PathBuf>,
    /// Write a CSV row for each dropped record, with the record that it matched, to FILE
    #[arg(long, value_name = "FILE")]
    dropped: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        let mut outputs = inputs.outputs(&self.exclude);
        let out = in_format(outputs.open(&self.output)?, self.convert.format)?;
        let dropped = outputs.open_if_named(self.dropped.as_deref())?;
        inputs.stream_to(&out);

        let mut job = Dedupe::new(out, dropped)?;
        for path in &self.exclude {
            let excluded = Dedupe::open_excluded(path, &inputs.read)?;
            inputs.run_on(excluded, |corpus| job.exclude(corpus))?;
        }
        inputs.for_each(|corpus| job.run(corpus))?;
        let counts = job.finish()?;

        let console = self.run.console();
        console.warn_of_unreadable(&counts.unreadable);
        console.say(format!(
            "kept {}; dropped {}, {} excluded and {} invalid",
            counted(counts.kept, "record"),
            counted(counts.duplicates, "duplicate"),
            counts.excluded,
            counts.invalid
        ));
        Ok(Exit::findings_if_invalid(&counts.unreadable))
    }
}
