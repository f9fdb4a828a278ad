//! `ninefold steps`.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use engine::SolveOptions;
use formats::input::Shard;
use formats::sink::OutputFormat;
use jobs::measures::StepColumn;
use model::Status;

use super::exit::Exit;
use super::flags::{BackendFlag, Files, InputFlags, MeasureFlags, OutputFlag, RunFlags, WhereFlag};
use super::inputs::Inputs;
use super::messages::{counted, warning_of_undecided};

const EXAMPLES: &str = "\
Examples:
  ninefold steps puzzles.txt -o steps.csv
  ninefold steps train.parquet --keep id --columns +grid -o traces.parquet
  ninefold steps puzzles.txt --where technique=xy-wing --columns line,candidates,removes
  ninefold steps stuck.txt --hint --format text";

fn columns_help() -> String {
    let lines = StepColumn::ALL.iter().map(|column| format!("\n  {column:<12} {}", column.help()));
    lines.fold(
        "Columns, besides file, line and the others of `ninefold solve`:".to_owned(),
        |help, line| help + &line,
    )
}

fn format() -> impl TypedValueParser<Value = OutputFormat> {
    PossibleValuesParser::new(["csv", "jsonl", "json", "parquet", "text"])
        .map(|name| name.parse().unwrap_or(OutputFormat::Lines))
}

/// Write how a person would solve each puzzle, easiest step first, with a row for each step.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES, after_help = columns_help())]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write steps; text is for reading [default: by the output's name, or else csv]
    #[arg(long, value_parser = format())]
    format: Option<OutputFormat>,
    /// The columns to write, or with a + before them, to add to the default ones
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    /// Input columns to carry into the output, by name or by number from 1
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<String>,
    #[command(flatten)]
    conditions: WhereFlag,
    /// Stop each puzzle at its first placement
    #[arg(long)]
    hint: bool,
    /// Leave out the row of column names
    #[arg(long)]
    no_header: bool,
    /// What to write for a blank cell
    #[arg(long, default_value = ".", value_parser = [".", "0"])]
    blank: String,
    /// Take only the records that start in the I-th of N equal ranges of each file
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    backend: BackendFlag,
    #[command(flatten)]
    measures: MeasureFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let format = self.output.format(self.format, OutputFormat::Csv)?;
        ensure!(
            format.has_columns() || self.columns.is_empty() && self.keep.is_empty(),
            "--format text has no columns to choose or keep"
        );
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        (inputs.read.keep, inputs.read.shard) = (self.keep, self.shard);
        let out = inputs.open(&self.output, format)?;
        let mut job = jobs::Steps::new(
            out,
            &SolveOptions { backend: self.backend.backend, ..SolveOptions::default() },
        );
        (job.format, job.columns, job.header) = (format, self.columns, !self.no_header);
        (job.conditions, job.measures) = (self.conditions.conditions, self.measures.options());
        (job.hint, job.zero_blanks) = (self.hint, self.blank == "0");
        inputs.for_each(|corpus| job.run(corpus))?;
        let tally = job.finish()?;

        let (pathless, described) =
            (tally.unreadable.count(Status::Invalid), &tally.unreadable.first_invalid);
        described.iter().for_each(|record| self.run.say(format!("warning: {record}")));
        if pathless > described.len() as u64 {
            self.run
                .say(format!("warning: {} in all had no whole path", counted(pathless, "record")));
        }
        warning_of_undecided(tally.undecided).inspect(|warning| self.run.say(warning));
        self.run.say(format!(
            "{} of {}",
            counted(tally.written, "step"),
            counted(tally.read, "record")
        ));
        Ok(Exit::findings_if(pathless > 0))
    }
}
