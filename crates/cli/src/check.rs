//! `ninefold check`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::HumanCount;
use jobs::{Audit, Check, Score};
use model::Grade;
use reports::table::Table;
use serde_json::{Value, json};

use super::exit::Exit;
use super::flags::{
    Files, InputFlags, MeasureFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag,
};
use super::inputs::Inputs;
use super::messages::{counted, say, with_flags};

const EXAMPLES: &str = "\
Examples:
  ninefold check train.csv
  ninefold check train.csv --clean sound.csv -o faults.csv
  ninefold check puzzles.txt --answers answers.txt --report score.json
  ninefold check test.csv --solution-column prediction --by grade";

const REPORT_VERSION: u32 = 1;

/// List the puzzles that are not unique, and the stored solutions that are wrong.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// Take the solutions from FILE: matched by puzzle if it has puzzles, and otherwise by order
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Write the summary, with each group of --by, to FILE as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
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
        let mut inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        let mut outputs = inputs.outputs(self.answers.as_slice());
        let out = outputs.open(self.output.output.as_deref())?;
        let report = outputs.open_if_named(self.report.as_deref())?;
        let mut job = Check::new(out, outputs.open_if_named(self.clean.as_deref())?, &options)?;
        (job.by, job.measures) = (self.by.clone(), self.measures.options());
        if let Some(path) = &self.answers {
            for warning in job.load_answers(path, &inputs.read)? {
                self.run.say(format!("warning: {}", with_flags(warning)));
            }
            inputs.read.solution_column = None;
        }
        inputs.for_each(|corpus| job.run(corpus))?;
        let (mismatch, audit) = (job.mismatch(), job.finish()?);

        report
            .map(|report| report.finish_with(self.to_json(&audit, mismatch.as_deref())))
            .transpose()?;
        if let Some(by) = &self.by {
            say(scores_by_value(by, &audit).to_text().trim_end());
        }
        self.run.say(summary(&audit, self.answers.as_deref()));
        mismatch.as_ref().inspect(|mismatch| say(format!("ninefold: {mismatch}")));
        Ok(Exit::findings_if(audit.offending > 0 || mismatch.is_some()))
    }

    fn to_json(&self, audit: &Audit, mismatch: Option<&str>) -> String {
        let share = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
        let scored = |mut object: Value, score: &Score| {
            let Score { stored, missing, right, blanks, right_blanks } = *score;
            let counts = [
                ("records", stored + missing),
                ("stored", stored),
                ("missing", missing),
                ("right", right),
                ("blanks", blanks),
                ("right_blanks", right_blanks),
            ];
            counts.into_iter().for_each(|(name, count)| object[name] = count.into());
            object["share_right"] =
                json!(share(right, stored + missing).filter(|_| audit.score.stored > 0));
            object["share_right_blanks"] = json!(share(right_blanks, blanks));
            object
        };
        let groups = groups(audit)
            .into_iter()
            .map(|(value, score)| scored(json!({ "value": value }), score));
        let whole = json!({
            "version": REPORT_VERSION,
            "offending": audit.offending,
            "mismatch": mismatch,
            "checked_columns": audit.checked_columns,
            "unchecked_columns": audit.unchecked_columns,
            "by": self.by,
            "groups": Vec::from_iter(groups),
        });
        format!("{:#}\n", scored(whole, &audit.score))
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

fn summary(audit: &Audit, answers: Option<&Path>) -> String {
    let Score { stored, missing, right, blanks, right_blanks } = audit.score;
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
        let place = if let Some(path) = answers {
            format!("in {}", path.display())
        } else if audit.checked_columns.is_empty() {
            "beside the puzzles".into()
        } else {
            format!("in {}", listed(&audit.checked_columns))
        };
        lines.push(format!(
            "solutions {place}: {} of {} right ({}), and {} of the blank cells",
            HumanCount(right),
            HumanCount(stored + missing),
            percent(right, stored + missing),
            percent(right_blanks, blanks)
        ));

        lines.extend((missing > 0).then(|| {
            format!(
                "{} with no stored solution: wrong in the first share, and not in the second",
                counted(missing, "record")
            )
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
fn groups(audit: &Audit) -> Vec<(&String, &Score)> {
    let rank = |value: &str| {
        value
            .parse::<Grade>()
            .map(|grade| f64::from(grade as u8))
            .or(value.parse())
            .unwrap_or(f64::INFINITY)
    };
    let mut scores = Vec::from_iter(&audit.scores_by_value);
    scores.sort_by(|a, b| rank(a.0).total_cmp(&rank(b.0)));
    scores
}

fn scores_by_value(by: &str, audit: &Audit) -> Table {
    let mut table = Table::new([by, "solutions", "right", "share right", "blank cells right"]);
    for (value, score) in groups(audit).into_iter().filter(|_| audit.score.stored > 0) {
        let value =
            if value.is_empty() { "(empty)".into() } else { value.replace(char::is_control, " ") };
        table.push([
            value,
            score.stored.to_string(),
            score.right.to_string(),
            percent(score.right, score.stored + score.missing),
            percent(score.right_blanks, score.blanks),
        ]);
    }
    table
}
