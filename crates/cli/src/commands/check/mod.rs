//! `ninefold check`.

mod report;

use std::path::PathBuf;

use anyhow::Result;
use formats::sink::OutputFormat;
use jobs::Check;

use crate::exit::Exit;
use crate::flags::{
    Files, InputFlags, MeasureFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag, check_named,
    format_among, is_table,
};
use crate::inputs::Inputs;
use crate::messages::say;
use crate::output::{Output, in_format};

const EXAMPLES: &str = "\
Examples:
  ninefold check train.csv --clean sound.csv -o faults.csv
  ninefold check puzzles.txt --answers answers.txt
  ninefold check replies.jsonl --solution-column reply --by grade --scores scores.csv";

/// List the puzzles that are not unique, and the stored solutions that are wrong.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write the offending records [default: by the output's name, or else csv]
    #[arg(long, value_parser = format_among(is_table))]
    format: Option<OutputFormat>,
    /// Take the solutions from FILE, such as another solver's output
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Write the summary, with each group of --by, to FILE as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Write the verdict, mistake and share of every record to FILE, as CSV or as its name asks
    #[arg(long, value_name = "FILE")]
    scores: Option<PathBuf>,
    /// Write the header and the good records, as they were, to FILE
    #[arg(long, value_name = "FILE")]
    clean: Option<PathBuf>,
    /// Also score the stored solutions for each value of COLUMN, ours or the input's
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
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
        let console = self.run.console();
        let options = self.solver.options(&self.strategy.strategy)?;
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        check_named(self.report.as_deref(), &["json"])?;
        let mut outputs = inputs.outputs(self.answers.as_slice());
        // The progress bar stays even if this is the terminal, since offending rows are few.
        let offenders = in_format(outputs.open(&self.output)?, self.format)?;
        let json = outputs.open_if_named(self.report.as_deref())?;
        let clean = outputs.open_if_named(self.clean.as_deref())?;

        let mut job = Check::new(offenders, clean, &options)?;
        job.by.clone_from(&self.by);
        job.measures = self.measures.options();
        if let Some(scores) = outputs.open_if_named(self.scores.as_deref())? {
            job.write_scores(scores)?;
        }
        if let Some(path) = &self.answers {
            job.load_answers(path, &inputs.read)?;
            // `--solution-column` named a column of the answers, which the puzzles need not have.
            inputs.read.solution_column = None;
        }
        inputs.for_each(|corpus| job.run(corpus))?;
        let (audit, mut written) = job.close()?;
        if let Some(mut json) = json {
            json.put(report::to_json(&audit, self.by.as_deref()).as_bytes())?;
            written.push(json);
        }
        Output::finish_all(written)?;

        if let Some(by) = &self.by {
            say(report::scores_by_value(&audit, by).to_text().trim_end());
        }
        console.say(report::summary(&audit, self.answers.as_deref()));
        if let Some(mismatch) = &audit.mismatch {
            say(format!("ninefold: {mismatch}"));
        }
        Ok(Exit::findings_if(audit.offending > 0 || audit.mismatch.is_some()))
    }
}
