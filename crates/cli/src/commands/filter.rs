//! `ninefold filter`.

use anyhow::Result;
use formats::sink::OutputFormat;
use indicatif::HumanCount;
use jobs::WriteOptions;
use reports::figures::counted;

use crate::exit::Exit;
use crate::flags::{
    Files, InputFlags, LongRunFlags, MeasureFlags, OutputFlag, PerPageFlag, RankingFlags, RunFlags,
    SolverFlags, StrategyFlag, WhereFlag, columns_help, deciding_rows, format_among,
};
use crate::inputs::Inputs;
use crate::messages::say_undecided;
use crate::output::in_format;
use crate::{Invocation, statistics};

const EXAMPLES: &str = "\
Examples:
  ninefold filter puzzles.txt --where 'guesses>=2' --where status=unique
  ninefold filter train.csv --top 100 --by braid -o hardest.csv
  ninefold filter puzzles.txt --where 'se<=4' -o book.html";

/// Write the records that meet every condition, as they were.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{EXAMPLES}\n\n{}", columns_help()))]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// Convert the records, or make a book of them [default: by the output's name, or else as they are]
    #[arg(long, value_parser = format_among(|format| !format.extensions().is_empty()))]
    format: Option<OutputFormat>,
    #[command(flatten)]
    conditions: WhereFlag,
    #[command(flatten)]
    ranking: RankingFlags,
    #[command(flatten)]
    long_run: LongRunFlags,
    #[command(flatten)]
    per_page: PerPageFlag,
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
    pub fn run(self, invocation: &Invocation) -> Result<Exit> {
        let options = self.solver.options(&self.strategy.strategy)?;
        let ranking = self.ranking.ranking(&self.long_run)?;
        let is_named_as_book = self.output.is_named(OutputFormat::Html.extensions());
        let format = self.format.or(is_named_as_book.then_some(OutputFormat::Html));
        let per_page = self.per_page.for_format(format)?;
        let conditions = self.conditions.conditions;
        let measures = self.measures.options();
        let console = self.run.console();

        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        inputs.read.shard = self.long_run.shard;
        let out = if ranking.is_some() {
            inputs.open_for_records(&self.output)?
        } else {
            let rows = ("filter", deciding_rows(&options), &conditions, &measures, format);
            inputs.open_resumable(&self.output, self.long_run.resume, &rows, invocation)?
        };
        let out = in_format(out, format)?;

        // A book needs the solutions. Its captions are the input's columns, and any of ours that ranks it.
        if format == Some(OutputFormat::Html) {
            let ours = ranking.iter().filter_map(|ranking| ranking.by.parse().ok());
            let columns = ours.collect();
            let format = OutputFormat::Html;
            let book = WriteOptions {
                format,
                columns,
                append: true,
                conditions,
                measures,
                ranking,
                per_page,
                ..WriteOptions::default()
            };
            return super::solve::solve(&inputs, out, &options, &book, console);
        }

        let mut job = jobs::Filter::new(out, &options);
        job.conditions = conditions;
        job.measures = measures;
        if let Some(ranking) = &ranking {
            job.rank(ranking);
        }
        inputs.for_each(|corpus| job.run(corpus))?;
        let tally = job.finish()?;

        console.warn_of_unreadable(&tally.unreadable);
        say_undecided(tally.undecided);
        for line in statistics::of_ratings(&tally.ratings) {
            console.say(line);
        }
        console.say(format!(
            "kept {} of {}",
            HumanCount(tally.written),
            counted(tally.read, "record")
        ));
        Ok(Exit::findings_if_invalid(&tally.unreadable).unless_undecided(tally.undecided))
    }
}
