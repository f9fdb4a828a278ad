//! `ninefold solve`.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use engine::SolveOptions;
use formats::sink::OutputFormat;
use indicatif::HumanCount;
use jobs::{Summary, WriteOptions};
use model::Status;
use reports::figures::{counted, duration, limit_text};

use crate::exit::Exit;
use crate::flags::{
    Blank, Files, InputFlags, LongRunFlags, MeasureFlags, OutputFlag, PerPageFlag, RankingFlags,
    RunFlags, SolverFlags, StrategyFlag, WhereFlag, columns_help, deciding_rows, one_of,
};
use crate::inputs::Inputs;
use crate::messages::{Console, say_undecided};
use crate::output::{Output, fit_for};
use crate::{Invocation, statistics};

const EXAMPLES: &str = "\
Examples:
  ninefold solve puzzles.txt -o stats.csv
  ninefold solve train.csv --append grade,guesses -o rated.parquet
  ninefold solve puzzles.txt --columns puzzle,se --top 10 --by se
  ninefold solve puzzles.txt --columns +se -o rated.csv --resume";

/// Solve every puzzle, and write a row for each in input order.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{EXAMPLES}\n\n{}", columns_help()))]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write results [default: by the output's name, or else csv]
    #[arg(long, value_parser = one_of(OutputFormat::ALL, OutputFormat::name))]
    format: Option<OutputFormat>,
    /// The columns to write; +A,B adds to the default ones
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
    #[command(flatten)]
    ranking: RankingFlags,
    /// Answer each line of a pipe as it comes
    #[arg(long, conflicts_with_all = ["resume", "end"])]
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
        let options = self.solve_options()?;
        let write = self.write_options()?;
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        inputs.read.keep.clone_from(&self.keep);
        inputs.read.shard = self.long_run.shard;
        inputs.read.line_buffered = self.line_buffered;
        let out = if self.line_buffered || write.ranking.is_some() {
            inputs.open_for_rows(&self.output, write.format)?
        } else {
            let rows = ("solve", deciding_rows(&options), &write);
            fit_for(
                inputs.open_resumable(&self.output, self.long_run.resume, &rows, invocation)?,
                write.format,
            )?
        };
        solve(&inputs, out, &options, &write, self.run.console())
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
        options.ranking = self.ranking.ranking(&self.long_run)?;
        options.per_page = self.per_page.for_format(Some(options.format))?;
        options.select_columns(if options.append { &self.append } else { &self.columns })?;

        let format = options.format;
        let chooses_columns = options.append || !self.columns.is_empty() || !self.keep.is_empty();
        if chooses_columns && !format.has_columns() {
            bail!("--format {format} has no columns to choose or keep");
        }
        let is_document = matches!(format, OutputFormat::Json | OutputFormat::Html);
        if self.line_buffered && (format.is_binary() || is_document) {
            bail!("the format {format} has no lines for --line-buffered");
        }
        Ok(options)
    }
}

/// Writes the rows of all `inputs` to `out`, and reports on them.
pub(super) fn solve(
    inputs: &Inputs<'_>,
    out: Output,
    options: &SolveOptions,
    write: &WriteOptions,
    console: Console,
) -> Result<Exit> {
    let start = Instant::now();
    let mut job = jobs::Solve::new(out, options, write);
    let earlier = job.summary().records() + job.summary().left_out;
    // A header that needs nothing from the input is sent at once, since a caller may wait for it.
    if write.line_buffered && inputs.read.keep.is_empty() && !write.append {
        job.write_header()?;
    }
    inputs.for_each(|corpus| job.run(corpus).map(drop))?;
    let total = job.summary().clone();
    job.finish()?;

    console.warn_of_unreadable(&total);
    say_undecided(total.undecided);
    console.say(speed_and_statuses(&total, earlier, start.elapsed()));
    console.say(details(&total, options));
    Ok(Exit::findings_if_invalid(&total).unless_undecided(total.undecided))
}

/// The lines that end a run, after the first.
fn details(total: &Summary, options: &SolveOptions) -> String {
    let mut lines = Vec::from_iter(statistics::of_guesses(&total.guesses));
    lines.extend(statistics::of_ratings(&total.ratings));
    if total.handed_over > 0 {
        let puzzles = counted(total.handed_over, "puzzle");
        lines.push(format!("{puzzles} handed to the SAT solver, and left out of the guesses"));
    }
    lines.push(settings(total, options));
    lines.join("\n")
}

/// `earlier` is how many of the records were done before the run was resumed.
fn speed_and_statuses(total: &Summary, earlier: u64, elapsed: Duration) -> String {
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
    let records = total.records() + total.left_out - earlier;
    let rate = HumanCount((records as f64 / elapsed.as_secs_f64()) as u64);
    let time = duration(elapsed.as_nanos() as f64);
    let before =
        if earlier > 0 { format!(", after {} before", HumanCount(earlier)) } else { String::new() };
    format!("{} in {time}, {rate} per second{before}: {counts}", counted(records, "puzzle"))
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
