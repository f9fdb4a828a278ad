//! `ninefold filter`.

use anyhow::Result;
use indicatif::HumanCount;
use reports::figures::counted;

use crate::exit::Exit;
use crate::flags::{
    Files, InputFlags, MeasureFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag, WhereFlag,
    columns_help,
};
use crate::inputs::Inputs;
use crate::messages::say_undecided;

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
        let out = inputs.open_for_records(&self.output)?;

        let mut job = jobs::Filter::new(out, &options);
        job.conditions = self.conditions.conditions;
        job.measures = self.measures.options();
        inputs.for_each(|corpus| job.run(corpus))?;
        let tally = job.finish()?;

        let console = self.run.console();
        console.warn_of_unreadable(&tally.unreadable);
        say_undecided(tally.undecided);
        console.say(format!(
            "kept {} of {}",
            HumanCount(tally.written),
            counted(tally.read, "record")
        ));
        Ok(Exit::findings_if_invalid(&tally.unreadable).unless_undecided(tally.undecided))
    }
}
