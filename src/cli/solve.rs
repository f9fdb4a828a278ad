//! `ninefold solve`.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use indicatif::HumanCount;
use ninefold::{Corpus, OutputFormat, Shard, SolveOptions, Status, Summary, WriteOptions};

use super::Exit;
use super::flags::{Files, InputFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag, one_of};
use super::messages::{Unreadable, counted, detected, duration, figure};
use super::output::Outputs;
use super::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  ninefold solve puzzles.txt -o stats.csv
  ninefold solve kaggle.csv.gz --columns puzzle,solution --keep id
  ninefold solve big.txt --shard 3/16 --no-header -o part-3.csv
  ninefold solve x.txt --variant diagonal --format grid";

/// Solve every puzzle, and write a row for each in input order.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write results
    #[arg(long, default_value = "csv", value_parser = one_of(OutputFormat::ALL, OutputFormat::name))]
    format: OutputFormat,
    /// The columns to write, or +grade and +canon to add to the usual ones
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    /// Input columns to carry into the output, by name or by number from 1
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<String>,
    /// Leave out the row of column names
    #[arg(long)]
    no_header: bool,
    /// What to write for a blank cell
    #[arg(long, default_value = ".", value_parser = [".", "0"])]
    blank: String,
    /// Write a row for each solution, up to --limit if that is given
    #[arg(long)]
    all: bool,
    /// Solve only the records that start in the I-th of N byte ranges of each file
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    strategy: StrategyFlag,
    #[command(flatten)]
    solver: SolverFlags,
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
        let (mut read, mut write) = (self.input.options()?, self.write_options()?);
        (read.keep, read.shard) = (self.keep.clone(), self.shard);
        let files = self.files.checked()?;
        let mut out =
            Outputs::reading(files, &self.input.shape).open(self.output.output.as_deref())?;
        let progress = Progress::new(&self.run, Some(&out));
        self.run.start_threads()?;

        let (mut total, mut notes) = (Summary::default(), Vec::new());
        for path in files {
            let mut corpus = Corpus::open(path, &read)?;
            let summary = progress.reading(&mut corpus, |corpus| {
                ninefold::solve_corpus(corpus, &options, &write, &mut out)
            })?;
            write.header = false;
            notes.push(detected(&corpus));
            notes.extend(self.other_box(&corpus, &summary));
            total.merge(&summary);
        }
        out.finish()?;

        Unreadable::of(&total).warn(&self.run);
        notes.iter().for_each(|note| self.run.say(note));
        self.run.say(summary(&total, start.elapsed(), &options));
        Ok(Exit::findings_if(total.count(Status::Invalid) > 0))
    }

    fn write_options(&self) -> Result<WriteOptions> {
        let mut options = WriteOptions::default();
        options.format = self.format;
        options.header = !self.no_header;
        options.zero_blanks = self.blank == "0";
        options.all_solutions = self.all;
        options.select_columns(&self.columns)?;
        let has_columns = matches!(self.format, OutputFormat::Csv | OutputFormat::Jsonl);
        if !has_columns && (!self.columns.is_empty() || !self.keep.is_empty()) {
            bail!("--format {} has no columns to choose or keep", self.format);
        }
        Ok(options)
    }

    /// Boxes that are not square could lie either way, and the wrong way makes puzzles unsolvable.
    fn other_box(&self, corpus: &Corpus, summary: &Summary) -> Option<String> {
        let (height, width) =
            corpus.layout()?.box_shape().filter(|_| self.input.shape.box_shape.is_none())?;
        let unsolvable = summary.count(Status::Unsolvable);
        (height != width && unsolvable > 0 && 4 * unsolvable >= summary.records()).then(|| {
            format!("hint: {} came out unsolvable with {height}x{width} boxes; try --box {width}x{height}", counted(unsolvable, "puzzle"))
        })
    }
}

fn summary(total: &Summary, elapsed: Duration, options: &SolveOptions) -> String {
    let counts = Status::ALL.iter().filter(|&&status| total.count(status) > 0);
    let mut counts: Vec<String> =
        counts.map(|&status| format!("{} {status}", HumanCount(total.count(status)))).collect();
    counts.extend(counts.is_empty().then(|| "none".to_owned()));
    let rate = HumanCount((total.records() as f64 / elapsed.as_secs_f64()) as u64);
    let time = duration(elapsed.as_nanos() as f64);
    let mut lines = vec![format!(
        "{} in {time}, {rate} per second: {}",
        counted(total.records(), "puzzle"),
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
    let limit = if options.limit == u64::MAX { "none".into() } else { options.limit.to_string() };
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
