//! `ninefold explain`.

mod json;
mod prose;
mod story;

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use engine::SolveOptions;
use formats::sink::OutputFormat;
use jobs::Corpus;

use self::json::Json;
use self::prose::Prose;
use self::story::{Story, Teller};
use super::exit::Exit;
use super::flags::{InputFlags, OutputFlag, SolverFlags, StrategyFlag};
use super::messages::{say, with_flags};
use super::output::{Output, Outputs};

const EXAMPLES: &str = "\
Examples:
  ninefold explain 1.....2..3.....4
  ninefold explain puzzles.txt --line 12 --strategy singles --brief
  ninefold explain puzzles.txt --every -o traces.jsonl";

/// Trace a search: each rule, each guess and each backtrack. `steps` shows how a person would solve.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// A puzzle, or a file of them
    #[arg(value_name = "PUZZLE|FILE", allow_hyphen_values = true)]
    source: String,
    /// The line of FILE on which the puzzle starts [default: the first puzzle]
    #[arg(long, value_name = "N")]
    line: Option<u64>,
    /// Trace every puzzle of FILE, one after another
    #[arg(long, conflicts_with = "line")]
    every: bool,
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
        let is_json = match self.format {
            Some(format) => format == Format::Jsonl,
            None => self.output.named(&[OutputFormat::Jsonl])?.is_some(),
        };
        let teller: &dyn Teller = if is_json { &Json } else { &Prose };
        let mut corpus = self.corpus()?;
        let mut out = Outputs::reading([&self.source.clone().into()], &self.input.shape)
            .open(self.output.output.as_deref())?;
        let (source, wanted) = (corpus.name().to_owned(), self.line.unwrap_or(0));
        let (mut told, mut exit) = (0, Exit::Success);
        'records: while let Some(batch) = corpus.next_batch()? {
            for record in batch.records().filter(|record| record.line() >= wanted) {
                let line = record.line();
                if told > 0 && !self.every {
                    if self.line.is_none() {
                        say(format!(
                            "{source} has more puzzles, and only the first is shown; give --line N or --every"
                        ));
                    }
                    break 'records;
                } else if self.line.is_some_and(|wanted| wanted != line) {
                    bail!(
                        "{source}:{wanted}: no puzzle starts on this line; the next is on line {line}"
                    );
                }
                told += 1;
                match record.puzzle() {
                    Ok(puzzle) => {
                        let mut story = Story::new(puzzle, batch.symbols(), self.brief);
                        story.place = self.every.then_some((&source, line));
                        tell(story, teller, &options, &mut out)?;
                    }
                    Err(cause) if self.every => {
                        say(format!("warning: {source}:{line}: {cause}"));
                        exit = Exit::Findings;
                    }
                    Err(cause) => bail!("{source}:{line}: {cause}"),
                }
            }
        }
        ensure!(told > 0, "{source}:{wanted}: no puzzle starts on this line or after it");
        corpus
            .warnings()
            .iter()
            .for_each(|warning| say(format!("warning: {}", with_flags(warning))));
        Ok(out.finish().map(|()| exit)?)
    }

    fn corpus(&self) -> Result<Corpus> {
        let (read, source) = (self.input.options()?, self.source.as_str());
        if source == "-" || Path::new(source).exists() {
            return Ok(Corpus::open(source, &read)?);
        }
        let corpus = Corpus::from_reader("the puzzle", Cursor::new(source.to_owned()), &read);
        corpus.with_context(|| format!("{source} is neither a file nor a puzzle"))
    }
}

fn tell(
    mut story: Story<'_>,
    teller: &dyn Teller,
    options: &SolveOptions,
    out: &mut Output,
) -> Result<()> {
    writeln!(out, "{}", teller.start(&story, options))?;
    let mut written = Ok(());
    let outcome = engine::explain(story.puzzle, options, |step| {
        if written.is_ok() && story.follow(step) {
            written = writeln!(out, "{}", teller.step(&story, step))
                .inspect_err(|_| options.cancel.cancel());
        }
    });
    written?;
    Ok(writeln!(out, "{}", teller.end(&story, &outcome?))?)
}
