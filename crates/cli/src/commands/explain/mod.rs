//! `ninefold explain`. A `Story` follows the search of one puzzle, and a `Teller` puts each step
//! into words: `prose` for people, or `json` for programs.

mod json;
mod prose;
mod story;
mod wording;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use engine::SolveOptions;
use formats::sink::OutputFormat;
use jobs::Corpus;

use self::json::Json;
use self::prose::Prose;
use self::story::{Place, Story, Teller};
use crate::exit::Exit;
use crate::flags::{InputFlags, OutputFlag, SolverFlags, StrategyFlag};
use crate::messages::{Console, say};
use crate::output::{Output, Outputs};

const EXAMPLES: &str = "\
Examples:
  ninefold explain 1.....2..3.....4
  ninefold explain puzzles.txt --line 12 --strategy singles --brief
  ninefold explain puzzles.txt --every -o traces.jsonl";

/// Trace a search: each rule, each guess and each backtrack.
///
/// `steps` shows how a person would solve.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let options = self.solver.options(&self.strategy.strategy)?;
        let teller: &'static dyn Teller = match self.format()? {
            Format::Text => &Prose,
            Format::Jsonl => &Json,
        };
        let mut corpus = self.open_source()?;
        let source = PathBuf::from(&self.source);
        let out = Outputs::reading([&source], &self.input.shape).open(&self.output)?;

        let mut tracer = Tracer { teller, options, out };
        let exit = self.trace_chosen(&mut corpus, &mut tracer)?;
        Console::default().pass_on_warnings(corpus.as_ref().warnings());
        tracer.out.finish()?;
        Ok(exit)
    }

    fn format(&self) -> Result<Format> {
        let of_jsonl = OutputFormat::Jsonl.extensions();
        let by_name = if self.output.is_named(of_jsonl) { Format::Jsonl } else { Format::Text };
        // A format that is given may go under the name of its relative.
        match self.format {
            Some(Format::Jsonl) if self.output.is_named(&["json"]) => {}
            _ => self.output.check_name(of_jsonl)?,
        }
        Ok(self.format.unwrap_or(by_name))
    }

    /// Opens the file of that name if there is one, and otherwise reads the argument as a puzzle.
    fn open_source(&self) -> Result<Corpus> {
        let read = self.input.options()?;
        let source = self.source.as_str();
        if source == "-" || Path::new(source).exists() {
            return Ok(Corpus::open(source, &read)?);
        }
        let corpus = Corpus::from_reader("the puzzle", Cursor::new(source.to_owned()), &read);
        corpus.with_context(|| format!("{source} is neither a file nor a puzzle"))
    }

    /// Traces every puzzle, the one on `--line`, or the first.
    fn trace_chosen(&self, corpus: &mut Corpus, tracer: &mut Tracer) -> Result<Exit> {
        let file = corpus.name().to_owned();
        let first_line = self.line.unwrap_or(0);
        let mut found_any = false;
        let mut exit = Exit::Success;
        while let Some(batch) = corpus.next_batch()? {
            for record in batch.records().filter(|record| record.line() >= first_line) {
                if found_any && !self.every {
                    if self.line.is_none() {
                        say(format!(
                            "{file} has more puzzles, and only the first is shown; \
                             give --line N or --every"
                        ));
                    }
                    return Ok(exit);
                }
                found_any = true;
                let line = record.line();
                if self.line.is_some() && line != first_line {
                    bail!(
                        "{file}:{first_line}: no puzzle starts on this line; \
                         the next is on line {line}"
                    );
                }
                match record.puzzle() {
                    Ok(puzzle) => {
                        let mut story = Story::new(puzzle, batch.symbols(), self.brief);
                        if self.every {
                            story.place = Some(Place { file: &file, line });
                        }
                        tracer.trace(story)?;
                    }
                    Err(cause) if self.every => {
                        say(format!("warning: {file}:{line}: {cause}"));
                        exit = Exit::Findings;
                    }
                    Err(cause) => bail!("{file}:{line}: {cause}"),
                }
            }
        }
        ensure!(found_any, "{file}:{first_line}: no puzzle starts on this line or after it");
        Ok(exit)
    }
}

/// Solves puzzles, and writes their steps.
struct Tracer {
    teller: &'static dyn Teller,
    options: SolveOptions,
    out: Output,
}

impl Tracer {
    fn trace(&mut self, mut story: Story<'_>) -> Result<()> {
        let Self { teller, options, out } = self;
        writeln!(out, "{}", teller.start(&story, options))?;
        let mut written = Ok(());
        let outcome = engine::explain(story.puzzle, options, |step| {
            story.count(step);
            if written.is_ok() && story.shows(step) {
                written = writeln!(out, "{}", teller.step(&story, step));
                // This closure cannot return an error, so it stops the search by cancelling it.
                if written.is_err() {
                    options.cancel.cancel();
                }
            }
        });
        written?;
        writeln!(out, "{}", teller.end(&story, &outcome?))?;
        Ok(())
    }
}
