//! `ninefold steps`.

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use engine::SolveOptions;
use formats::sink::OutputFormat;
use jobs::Tally;
use jobs::measures::StepColumn;
use model::Status;
use reports::figures::counted;

use crate::Invocation;
use crate::exit::Exit;
use crate::flags::{
    BackendFlag, Blank, Files, InputFlags, LongRunFlags, MeasureFlags, OutputFlag, RunFlags,
    WhereFlag,
};
use crate::inputs::Inputs;
use crate::messages::{Console, say_undecided};
use crate::output::fit_for;

const EXAMPLES: &str = "\
Examples:
  ninefold steps puzzles.txt -o steps.csv
  ninefold steps train.csv --columns +grid -o traces.parquet
  ninefold steps puzzles.txt --hint --format text";

fn columns_help() -> String {
    let mut help = "Columns, besides file, line and the others of `ninefold solve`:".to_owned();
    for column in StepColumn::ALL {
        help += &format!("\n  {column:<12} {}", column.help());
    }
    help
}

/// Parses `--format`. What the library calls `lines` is `text` here.
fn format() -> impl TypedValueParser<Value = OutputFormat> {
    PossibleValuesParser::new(["csv", "tsv", "jsonl", "json", "parquet", "npz", "text"])
        .try_map(|name| if name == "text" { Ok(OutputFormat::Lines) } else { name.parse() })
}

/// Write how a person would solve each puzzle, with a row for each step.
///
/// It always takes the easiest step.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{EXAMPLES}\n\n{}", columns_help()))]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write steps; text is for reading [default: by the output's name, or else csv]
    #[arg(long, value_parser = format())]
    format: Option<OutputFormat>,
    /// The columns to write; +A,B adds to the default ones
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
    #[arg(long, default_value = ".")]
    blank: Blank,
    #[command(flatten)]
    long_run: LongRunFlags,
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
    pub fn run(self, invocation: &Invocation) -> Result<Exit> {
        let format = self.output.format(self.format, OutputFormat::Csv)?;
        let chooses_columns = !self.columns.is_empty() || !self.keep.is_empty();
        if chooses_columns && !format.has_columns() {
            bail!("--format text has no columns to choose or keep");
        }
        let mut options = SolveOptions::default();
        options.backend = self.backend.backend;
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        inputs.read.keep = self.keep;
        inputs.read.shard = self.long_run.shard;
        let measures = self.measures.options();
        let style = (format, self.no_header, self.blank == Blank::Zero);
        let rows =
            ("steps", style, &self.columns, &self.conditions.conditions, &measures, self.hint);
        let out = fit_for(
            inputs.open_resumable(&self.output, self.long_run.resume, &rows, invocation)?,
            format,
        )?;

        let mut job = jobs::Steps::new(out, &options);
        job.format = format;
        job.columns = self.columns;
        job.header = !self.no_header;
        job.conditions = self.conditions.conditions;
        job.measures = measures;
        job.hint = self.hint;
        job.zero_blanks = self.blank == Blank::Zero;
        inputs.for_each(|corpus| job.run(corpus))?;
        let tally = job.finish()?;

        summarise(&tally, self.run.console());
        Ok(Exit::findings_if_invalid(&tally.unreadable).unless_undecided(tally.undecided))
    }
}

/// This job counts a puzzle that has no whole path as invalid, like a record that cannot be read.
fn summarise(tally: &Tally, console: Console) {
    let described = &tally.unreadable.first_invalid;
    for record in described {
        console.warn(record);
    }
    let without_path = tally.unreadable.count(Status::Invalid);
    if without_path > described.len() as u64 {
        console.warn(format!("{} in all had no whole path", counted(without_path, "record")));
    }
    say_undecided(tally.undecided);
    console.say(format!("{} of {}", counted(tally.written, "step"), counted(tally.read, "record")));
}
