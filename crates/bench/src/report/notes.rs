//! The lines under the tables.

use reports::figures::{counted, limit_text};

use crate::record::{Measure, Record};
use crate::verdict::{Conclusion, Verdict};

/// What was measured, how often, and on what machine.
pub fn on_conditions(record: &Record) -> Vec<String> {
    let Record { build, settings, cpu, .. } = record;
    let samples = record.corpora.iter().map(|corpus| corpus.times(Measure::Solving).len());
    let debug = if build.is_debug { " (debug build)" } else { "" };
    let threads = counted(settings.threads as u64, "thread");
    let mut lines = Vec::from_iter(samples.min().map(|samples| {
        format!("Best of {samples} samples or more; the spread is how much slower the median was.")
    }));
    lines.push(format!("ninefold {}{debug}; {cpu}; {threads}", build.ninefold));
    lines.push(match &record.command {
        Some(name) => format!("measured: {name}; start-up is its time for one puzzle"),
        None => format!("strategy {}, limit {}", settings.strategy, limit_text(settings.limit)),
    });
    lines
}

/// How to read the changes, what was not checked, and the verdict itself.
pub fn on_verdict(record: &Record, verdict: &Verdict) -> Vec<String> {
    let who = record.name();
    let mut lines = Vec::new();
    if !verdict.changes.is_empty() {
        let how = if verdict.is_interleaved {
            "samples that were taken side by side"
        } else {
            "all rounds, and allows for the CPU's clock speed"
        };
        lines.push(format!("The change does not come from the best times. It compares {how}."));
    }
    if !record.peers.is_empty() {
        lines.push(format!(
            "The verdict is about {who} alone; to gate a peer, give it as --solver."
        ));
    }
    lines.extend(verdict.unchecked.iter().map(|what| format!("not checked: {what}")));

    // The guesses of a whole process are not known.
    match verdict.conclusion() {
        Conclusion::Fail => {
            for fault in &verdict.regressions {
                lines.push(format!("regression: {fault} ({who})"));
            }
        }
        Conclusion::Inconclusive => {
            let what = if record.is_whole_process() { "answers" } else { "answers and guesses" };
            let why = verdict.doubt.as_deref().unwrap_or_default();
            lines.push(format!("not sure of the time on: {}", verdict.unclear.join(", ")));
            lines.push(format!("inconclusive: {what} hold, but {why} ({who})"));
        }
        Conclusion::Pass => {
            let what = if record.is_whole_process() { "answers" } else { "answers, guesses" };
            lines.push(format!("pass: no regression in {what} or time ({who})"));
        }
    }
    lines
}
