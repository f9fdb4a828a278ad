//! What a check found: as a summary, as the table of `--by`, and as the JSON of `--report`.

use std::collections::BTreeSet;
use std::path::Path;

use indicatif::HumanCount;
use jobs::{Audit, Score};
use model::Grade;
use reports::figures::counted;
use reports::table::Table;
use serde_json::{Value, json};

const JSON_VERSION: u32 = 1;

/// The lines that end a run. `answers` is the file that the solutions came from, if any.
pub fn summary(audit: &Audit, answers: Option<&Path>) -> String {
    let Score { stored, missing, right, blanks, right_blanks } = audit.score;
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
        if audit.unsolvable > 0 {
            let puzzles = counted(audit.unsolvable, "puzzle");
            lines.push(format!("{puzzles} with no solution, for which no answer counts as right"));
        }
        if missing > 0 {
            lines.push(format!(
                "{} with no stored solution: wrong, but left out of the share of blank cells",
                counted(missing, "record")
            ));
        }
    }
    lines.push(format!(
        "{} and {} checked: {} offending",
        counted(audit.records, "record"),
        counted(stored, "stored solution"),
        audit.offending
    ));
    lines.join("\n")
}

/// A row for each value of the column `by`. It has none if no solution was stored.
pub fn scores_by_value(audit: &Audit, by: &str) -> Table {
    let mut table = Table::new([by, "solutions", "right", "share right", "blank cells right"]);
    if audit.score.stored == 0 {
        return table;
    }
    for (value, score) in groups(audit) {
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

/// The file of `--report`.
pub fn to_json(audit: &Audit, by: Option<&str>) -> String {
    let mut group_objects = Vec::new();
    for (value, score) in groups(audit) {
        let mut object = score_object(audit, score);
        object["value"] = json!(value);
        group_objects.push(object);
    }
    let mut whole = score_object(audit, &audit.score);
    whole["version"] = json!(JSON_VERSION);
    whole["offending"] = json!(audit.offending);
    whole["mismatch"] = json!(audit.mismatch);
    whole["checked_columns"] = json!(audit.checked_columns);
    whole["unchecked_columns"] = json!(audit.unchecked_columns);
    whole["by"] = json!(by);
    whole["groups"] = json!(group_objects);
    format!("{whole:#}\n")
}

/// The fields that the whole audit and each of its groups have.
fn score_object(audit: &Audit, score: &Score) -> Value {
    let Score { stored, missing, right, blanks, right_blanks } = *score;
    let records = stored + missing;
    // With no stored solution anywhere, nothing was scored, which is not the same as all wrong.
    let share_right = if audit.score.stored > 0 { share(right, records) } else { None };
    json!({
        "records": records,
        "stored": stored,
        "missing": missing,
        "right": right,
        "blanks": blanks,
        "right_blanks": right_blanks,
        "share_right": share_right,
        "share_right_blanks": share(right_blanks, blanks),
    })
}

/// Each value of the column `--by` with its score, in the order to show them in.
fn groups(audit: &Audit) -> Vec<(&String, &Score)> {
    let mut groups = Vec::from_iter(&audit.scores_by_value);
    groups.sort_by(|(a, _), (b, _)| sort_key(a).total_cmp(&sort_key(b)));
    groups
}

/// Grades go by difficulty and numbers by size. Other values come last.
fn sort_key(value: &str) -> f64 {
    match value.parse::<Grade>() {
        Ok(grade) => Grade::ALL.partition_point(|&easier| easier < grade) as f64,
        Err(_) => value.parse().unwrap_or(f64::INFINITY),
    }
}

fn share(part: u64, whole: u64) -> Option<f64> {
    if whole == 0 { None } else { Some(part as f64 / whole as f64) }
}

/// A share with two decimals. One that is short of the whole is never rounded up to 100%.
fn percent(part: u64, whole: u64) -> String {
    if whole == 0 {
        return "-".into();
    }
    let percent = 100.0 * part as f64 / whole as f64;
    format!("{:.2}%", if part < whole { percent.min(99.99) } else { percent })
}

/// The names in quotes, joined by "and".
fn listed(names: &BTreeSet<String>) -> String {
    Vec::from_iter(names.iter().map(|name| format!("{name:?}"))).join(" and ")
}
