//! `ninefold filter`.

use anyhow::Result;
use indicatif::HumanCount;

use super::exit::Exit;
use super::flags::{
    Files, InputFlags, MeasureFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag, WhereFlag,
    columns_help,
};
use super::inputs::Inputs;
use super::messages::{counted, warning_of_undecided};

const EXAMPLES: &str = "\
Examples:
  ninefold filter puzzles.txt --where 'guesses>=10' --where status=unique
  ninefold filter train.parquet --where 'grade>=fish' --where source=forum -o hard.parquet";

/// Write the records that meet every condition, as they were. Any of our columns or the input's will do.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES, after_help = columns_help())]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    conditions: WhereFlag,
    #[command(flatten)]
    strategy: StrategyFlag,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    measures: MeasureFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let options = self.solver.options(&self.strategy.strategy)?;
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        let out = inputs.outputs(&[]).open(self.output.output.as_deref())?;
        inputs.stream_to(&out);
        let mut job = jobs::Filter::new(out, &options);
        (job.conditions, job.measures) = (self.conditions.conditions, self.measures.options());
        inputs.for_each(|corpus| job.run(corpus))?;
        let tally = job.finish()?;
        let has_unreadable = self.run.warn_of_unreadable(&tally.unreadable);
        warning_of_undecided(tally.undecided).inspect(|warning| self.run.say(warning));
        self.run.say(format!(
            "kept {} of {}",
            HumanCount(tally.written),
            counted(tally.read, "record")
        ));
        Ok(Exit::findings_if(has_unreadable))
    }
}
