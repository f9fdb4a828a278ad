//! `ninefold check`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use indicatif::HumanCount;
use ninefold::Grade;
use ninefold::jobs::{Audit, Check, Score};
use ninefold::presentation::Table;

use super::exit::Exit;
use super::flags::{
    Files, InputFlags, MeasureFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag,
};
use super::inputs::Inputs;
use super::messages::{counted, say};

const EXAMPLES: &str = "\
Examples:
  ninefold check train.csv
  ninefold check train.csv --clean sound.csv -o faults.csv
  ninefold check test.csv --solution-column prediction --by grade";

/// List the puzzles that are not unique, and the stored solutions that are wrong.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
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
        let options = self.solver.options(&self.strategy.strategy)?;

        // Offending rows are few, so they do not tear the progress bar much.
        let inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        let mut outputs = inputs.outputs(&[]);
        let out = outputs.open(self.output.output.as_deref())?;
        let mut job = Check::new(out, outputs.open_if_named(self.clean.as_deref())?, &options)?;
        (job.by, job.measures) = (self.by.clone(), self.measures.options());
        inputs.for_each(|corpus| job.run(corpus))?;
        let audit = job.finish()?;

        if let Some(by) = &self.by {
            say(scores_by_value(by, &audit).to_text().trim_end());
        }
        self.run.say(summary(&audit));
        Ok(Exit::findings_if(audit.offending > 0))
    }
}

/// It is 100% only if nothing is missing.
fn percent(part: u64, whole: u64) -> String {
    let share = 100.0 * part as f64 / whole as f64;
    if whole == 0 {
        "-".into()
    } else {
        format!("{:.2}%", if part < whole { share.min(99.99) } else { share })
    }
}

fn summary(audit: &Audit) -> String {
    let Score { stored, right, blanks, right_blanks, .. } = audit.score;
    let listed = |names: &BTreeSet<String>| {
        Vec::from_iter(names.iter().map(|name| format!("{name:?}"))).join(" and ")
    };
    let mut lines = Vec::new();
    if !audit.unchecked_columns.is_empty() {
        lines.push(format!(
            "not checked: {}; choose a column with --solution-column",
            listed(&audit.unchecked_columns)
        ));
    }
    if stored > 0 {
        let place = if audit.checked_columns.is_empty() {
            "beside the puzzles".into()
        } else {
            format!("in {}", listed(&audit.checked_columns))
        };
        lines.push(format!(
            "solutions {place}: {} of {} right ({}), and {} of the blank cells",
            HumanCount(right),
            HumanCount(stored),
            percent(right, stored),
            percent(right_blanks, blanks)
        ));
        let missing = audit.records - stored;
        lines.extend((missing > 0).then(|| {
            format!("not scored: {} with no stored solution", counted(missing, "record"))
        }));
    }
    lines.push(format!(
        "{} and {} checked: {} offending",
        counted(audit.records, "record"),
        counted(stored, "stored solution"),
        audit.offending
    ));
    lines.join("\n")
}

/// Numbers go by size, and grades by difficulty.
fn scores_by_value(by: &str, audit: &Audit) -> Table {
    let rank = |value: &str| {
        value
            .parse::<Grade>()
            .map(|grade| f64::from(grade as u8))
            .or(value.parse())
            .unwrap_or(f64::INFINITY)
    };
    let mut scores = Vec::from_iter(&audit.scores_by_value);
    scores.sort_by(|a, b| rank(a.0).total_cmp(&rank(b.0)));
    let mut table = Table::new([by, "solutions", "right", "share right", "blank cells right"]);
    for (value, score) in scores {
        let value =
            if value.is_empty() { "(empty)".into() } else { value.replace(char::is_control, " ") };
        table.push([
            value,
            score.stored.to_string(),
            score.right.to_string(),
            percent(score.right, score.stored),
            percent(score.right_blanks, score.blanks),
        ]);
    }
    table
}
