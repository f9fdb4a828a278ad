//! `ninefold explain`.

mod json;
mod prose;
mod story;

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use ninefold::{Corpus, OutputFormat, Puzzle, Symbols};

use self::json::Json;
use self::prose::Prose;
use self::story::{Story, Teller};
use super::exit::Exit;
use super::flags::{InputFlags, OutputFlag, SolverFlags, StrategyFlag};
use super::output::Outputs;

const EXAMPLES: &str = "\
Examples:
  ninefold explain 1.....2..3.....4
  ninefold explain puzzles.txt --line 12 --strategy singles --brief
  ninefold explain puzzles.txt --format jsonl -o trace.jsonl";

/// Print one solve step by step: each rule, each guess and each backtrack.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// A puzzle, or a file of them
    #[arg(value_name = "PUZZLE|FILE", allow_hyphen_values = true)]
    source: String,
    /// The line of FILE on which the puzzle starts [default: the first puzzle]
    #[arg(long, value_name = "N")]
    line: Option<u64>,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write the steps [default: jsonl if the name after -o ends so, otherwise text]
    #[arg(long)]
    format: Option<Format>,
    /// Show only placements, guesses and backtracks
    #[arg(long)]
    brief: bool,
    #[command(flatten)]
    strategy: StrategyFlag,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    input: InputFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let options = self.solver.options(&self.strategy.strategy)?;
        let (puzzle, symbols) = self.puzzle()?;
        let mut out = Outputs::reading([&self.source.clone().into()], &self.input.shape)
            .open(self.output.output.as_deref())?;
        let by_name = self.output.output.as_ref().map(OutputFormat::for_name);
        let is_json =
            self.format.map_or(by_name == Some(OutputFormat::Jsonl), |own| own == Format::Jsonl);
        let teller: &dyn Teller = if is_json { &Json } else { &Prose };
        let mut story = Story::new(&puzzle, &symbols, self.brief);
        writeln!(out, "{}", teller.start(&story, &options))?;

        let mut written = Ok(());
        let outcome = ninefold::explain(&puzzle, &options, |step| {
            if written.is_ok() && story.follow(step) {
                written = writeln!(out, "{}", teller.step(&story, step))
                    .inspect_err(|_| options.cancel.cancel());
            }
        });
        written?;
        out.finish_with(teller.end(&story, &outcome?) + "\n")?;
        Ok(Exit::Success)
    }

    fn puzzle(&self) -> Result<(Puzzle, Symbols)> {
        let read = self.input.options()?;
        let source = self.source.as_str();
        let is_file = source == "-" || Path::new(source).exists();
        let (source, mut corpus) = if is_file {
            (source, Corpus::open(source, &read)?)
        } else {
            let corpus = Corpus::from_reader("the puzzle", Cursor::new(source.to_owned()), &read);
            (
                "the puzzle",
                corpus.with_context(|| format!("{source} is neither a file nor a puzzle"))?,
            )
        };
        let wanted = self.line.unwrap_or(0);
        while let Some(batch) = corpus.next_batch()? {
            let Some(record) = batch.records().find(|record| record.line() >= wanted) else {
                continue;
            };
            if self.line.is_some_and(|line| line != record.line()) {
                bail!(
                    "{source}:{wanted}: no puzzle starts on this line; the next is on line {}",
                    record.line()
                );
            }
            let puzzle =
                record.puzzle().map_err(|cause| anyhow!("{source}:{}: {cause}", record.line()))?;
            return Ok((puzzle.clone(), batch.symbols().clone()));
        }
        bail!("{source}:{wanted}: no puzzle starts on this line or after it")
    }
}
