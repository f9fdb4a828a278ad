//! `ninefold solve`.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use engine::SolveOptions;
use formats::input::Shard;
use formats::sink::OutputFormat;
use indicatif::HumanCount;
use jobs::{Summary, WriteOptions};
use model::Status;

use super::exit::Exit;
use super::flags::{
    Files, InputFlags, MeasureFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag, WhereFlag,
    columns_help, one_of,
};
use super::inputs::Inputs;
use super::messages::{counted, duration, figure, limit_text, warning_of_undecided};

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
    #[arg(long, default_value = ".", value_parser = [".", "0"])]
    blank: String,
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
        let mut options = self.solver.options(&self.strategy.strategy)?;
        if self.all {
            options.limit = self.solver.limit.unwrap_or(u64::MAX);
        }
        let (write, mut inputs) =
            (self.write_options()?, Inputs::new(&self.files, &self.input, &self.run)?);
        (inputs.read.keep, inputs.read.shard) = (self.keep.clone(), self.shard);
        inputs.read.line_buffered = self.line_buffered;
        let out = inputs.open(&self.output, write.format)?;
        let mut job = jobs::Solve::new(out, &options, &write);
        if self.line_buffered && self.keep.is_empty() && !write.append {
            job.write_header()?;
        }
        let mut total = Summary::default();
        inputs.for_each(|corpus| job.run(corpus).map(|summary| total.merge(&summary)))?;
        job.finish()?;

        let has_unreadable = self.run.warn_of_unreadable(&total);
        warning_of_undecided(total.undecided).inspect(|warning| self.run.say(warning));
        self.run.say(summary(&total, start.elapsed(), &options));
        Ok(Exit::findings_if(has_unreadable))
    }

    fn write_options(&self) -> Result<WriteOptions> {
        let mut options = WriteOptions::default();
        options.format = self.output.format(self.format, options.format)?;
        options.header = !self.no_header;
        options.zero_blanks = self.blank == "0";
        options.all_solutions = self.all;
        options.append = !self.append.is_empty();
        options.conditions.clone_from(&self.conditions.conditions);
        options.measures = self.measures.options();
        options.line_buffered = self.line_buffered;
        options.select_columns(if options.append { &self.append } else { &self.columns })?;
        let chooses_columns = options.append || !self.columns.is_empty() || !self.keep.is_empty();
        ensure!(
            options.format.has_columns() || !chooses_columns,
            "--format {} has no columns to choose or keep",
            options.format
        );
        ensure!(
            !(options.format.is_binary() || options.format == OutputFormat::Json)
                || !self.line_buffered,
            "the format {} has no lines for --line-buffered",
            options.format
        );
        Ok(options)
    }
}

fn summary(total: &Summary, elapsed: Duration, options: &SolveOptions) -> String {
    let counts = Status::ALL.iter().filter(|&&status| total.count(status) > 0);
    let mut counts: Vec<String> =
        counts.map(|&status| format!("{} {status}", HumanCount(total.count(status)))).collect();
    counts.extend((counts.is_empty() && total.left_out == 0).then(|| "none".to_owned()));
    counts.extend(
        (total.left_out > 0).then(|| format!("{} left out by --where", HumanCount(total.left_out))),
    );
    let records = total.records() + total.left_out;
    let rate = HumanCount((records as f64 / elapsed.as_secs_f64()) as u64);
    let time = duration(elapsed.as_nanos() as f64);
    let mut lines = vec![format!(
        "{} in {time}, {rate} per second: {}",
        counted(records, "puzzle"),
        counts.join(", ")
    )];

    let guesses = &total.guesses;
    let figures = [
        guesses.mean(),
        guesses.median(),
        guesses.percentile(99),
        guesses.max(),
        guesses.zero_share(),
    ];
    if let [Some(mean), Some(median), Some(high), Some(max), Some(none)] = figures {
        let mean = figure(mean, 2);
        lines.push(format!("guesses: mean {mean}, median {median}, 99th percentile {high}, maximum {max}; {:.1}% with no guess", 100.0 * none));
    }
    if total.handed_over > 0 {
        lines.push(format!(
            "{} handed to the SAT solver, and left out of the guesses",
            counted(total.handed_over, "puzzle")
        ));
    }
    let limit = limit_text(options.limit);
    let mut backends: Vec<&str> = total.backends.iter().map(|backend| backend.name()).collect();
    backends.extend(backends.is_empty().then_some("none"));
    let threads = counted(rayon::current_num_threads() as u64, "thread");
    lines.push(format!(
        "strategy {}, limit {limit}, back end {}, {threads}",
        options.strategy.name(),
        backends.join(" and ")
    ));
    lines.join("\n")
}
