//! `ninefold solve`.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use engine::SolveOptions;
use formats::input::Shard;
use formats::sink::OutputFormat;
use indicatif::HumanCount;
use jobs::{Summary, WriteOptions};
use model::Status;
use reports::Distribution;
use reports::figures::{counted, duration, figure, limit_text};

use crate::exit::Exit;
use crate::flags::{
    Blank, Files, InputFlags, MeasureFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag,
    WhereFlag, columns_help, one_of,
};
use crate::inputs::Inputs;
use crate::messages::say_undecided;

const EXAMPLES: &str = "\
Examples:
  ninefold solve puzzles.txt -o stats.csv
  ninefold solve kaggle.csv.gz --columns puzzle,solution --keep id
  ninefold solve train.parquet --append grade,guesses -o rated.parquet
  ninefold solve big.txt --shard 3/16 --no-header -o part-3.csv
  ninefold solve x.txt --variant diagonal --format grid";

/// Solve every puzzle, and write a row for each in input order.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES, after_help = columns_help())]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write results [default: by the output's name, or else csv]
    #[arg(long, value_parser = one_of(OutputFormat::ALL, OutputFormat::name))]
    format: Option<OutputFormat>,
    /// The columns to write, or with a + before them, to add to the default ones
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    /// Input columns to carry into the output, by name or by number from 1
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<String>,
    /// Write every input column as it was, and then these of ours
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with_all = ["columns", "keep"])]
    append: Vec<String>,
    #[command(flatten)]
    conditions: WhereFlag,
    /// Answer each line of a pipe as it comes; a header, a comment and an empty line get no answer
    #[arg(long)]
    line_buffered: bool,
    /// Leave out the row of column names
    #[arg(long)]
    no_header: bool,
    /// What to write for a blank cell
    #[arg(long, default_value = ".")]
    blank: Blank,
    /// Write a row for each solution, up to --limit if that is given
    #[arg(long)]
    all: bool,
    /// Solve only the records that start in the I-th of N equal ranges of each file
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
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
        let start = Instant::now();
        let options = self.solve_options()?;
        let write = self.write_options()?;
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        inputs.read.keep.clone_from(&self.keep);
        inputs.read.shard = self.shard;
        inputs.read.line_buffered = self.line_buffered;
        let out = inputs.open_for_rows(&self.output, write.format)?;

        let mut job = jobs::Solve::new(out, &options, &write);
        // A header that needs nothing from the input is sent at once, since a caller may wait for it.
        if self.line_buffered && self.keep.is_empty() && !write.append {
            job.write_header()?;
        }
        let mut total = Summary::default();
        inputs.for_each(|corpus| {
            total.merge(&job.run(corpus)?);
            Ok(())
        })?;
        job.finish()?;

        let console = self.run.console();
        console.warn_of_unreadable(&total);
        say_undecided(total.undecided);
        console.say(summary(&total, start.elapsed(), &options));
        Ok(Exit::findings_if_invalid(&total).unless_undecided(total.undecided))
    }

    fn solve_options(&self) -> Result<SolveOptions> {
        let mut options = self.solver.options(&self.strategy.strategy)?;
        if self.all {
            options.limit = self.solver.limit.unwrap_or(u64::MAX);
        }
        Ok(options)
    }

    fn write_options(&self) -> Result<WriteOptions> {
        let mut options = WriteOptions::default();
        options.format = self.output.format(self.format, options.format)?;
        options.header = !self.no_header;
        options.zero_blanks = self.blank == Blank::Zero;
        options.all_solutions = self.all;
        options.append = !self.append.is_empty();
        options.conditions.clone_from(&self.conditions.conditions);
        options.measures = self.measures.options();
        options.line_buffered = self.line_buffered;
        options.select_columns(if options.append { &self.append } else { &self.columns })?;

        let format = options.format;
        let chooses_columns = options.append || !self.columns.is_empty() || !self.keep.is_empty();
        if chooses_columns && !format.has_columns() {
            bail!("--format {format} has no columns to choose or keep");
        }
        if self.line_buffered && (format.is_binary() || format == OutputFormat::Json) {
            bail!("the format {format} has no lines for --line-buffered");
        }
        Ok(options)
    }
}

/// The lines that end a run.
fn summary(total: &Summary, elapsed: Duration, options: &SolveOptions) -> String {
    let mut lines = vec![speed_and_statuses(total, elapsed)];
    if let Some(line) = guess_statistics(&total.guesses) {
        lines.push(line);
    }
    if total.handed_over > 0 {
        let puzzles = counted(total.handed_over, "puzzle");
        lines.push(format!("{puzzles} handed to the SAT solver, and left out of the guesses"));
    }
    lines.push(settings(total, options));
    lines.join("\n")
}

fn speed_and_statuses(total: &Summary, elapsed: Duration) -> String {
    let mut counts = Vec::new();
    for &status in Status::ALL {
        if total.count(status) > 0 {
            counts.push(format!("{} {status}", HumanCount(total.count(status))));
        }
    }
    if total.left_out > 0 {
        counts.push(format!("{} left out by --where", HumanCount(total.left_out)));
    }
    let counts = if counts.is_empty() { "none".to_owned() } else { counts.join(", ") };
    let records = total.records() + total.left_out;
    let rate = HumanCount((records as f64 / elapsed.as_secs_f64()) as u64);
    let time = duration(elapsed.as_nanos() as f64);
    format!("{} in {time}, {rate} per second: {counts}", counted(records, "puzzle"))
}

/// `None` if no puzzle has a count of guesses.
fn guess_statistics(guesses: &Distribution) -> Option<String> {
    Some(format!(
        "guesses: mean {}, median {}, 99th percentile {}, maximum {}; {:.1}% with no guess",
        figure(guesses.mean()?, 2),
        guesses.median()?,
        guesses.percentile(99)?,
        guesses.max()?,
        100.0 * guesses.zero_share()?
    ))
}

fn settings(total: &Summary, options: &SolveOptions) -> String {
    let backends: Vec<&str> = total.backends.iter().map(|backend| backend.name()).collect();
    let backends = if backends.is_empty() { "none".to_owned() } else { backends.join(" and ") };
    format!(
        "strategy {}, limit {}, back end {backends}, {}",
        options.strategy.name(),
        limit_text(options.limit),
        counted(rayon::current_num_threads() as u64, "thread")
    )
}
