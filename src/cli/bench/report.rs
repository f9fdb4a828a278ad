//! Measurements as tables and a plot.

use indicatif::HumanCount;
use ninefold::presentation::{Axis, Series, Table, dot_rows};

use super::peers::Race;
use super::record::{Measure, Record};
use super::timing::median;
use super::verdict::Verdict;
use crate::cli::exit::Exit;
use crate::cli::messages::{counted, duration, limit_text};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Table,
    Markdown,
}

pub fn text(record: &Record, verdict: Option<&Verdict>, race: &Race, format: Format) -> String {
    let render = match format {
        Format::Table => Table::to_text,
        Format::Markdown => Table::to_markdown,
    };
    let mut text = render(&own_table(record, verdict)) + "\n";
    if !race.names.is_empty() {
        text += &(render(&race_table(race)) + "\n");
    }
    let (build, settings) = (&record.build, &record.settings);
    let samples = record.corpora.first().map_or(0, |corpus| corpus.times(Measure::Solving).len());
    let mut lines = vec![
        format!("Best of {samples} samples; the spread is how much slower the median was."),
        format!(
            "ninefold {}{}; {}; {}",
            build.ninefold,
            if build.is_debug { " (debug build)" } else { "" },
            record.cpu,
            counted(settings.threads as u64, "thread")
        ),
        format!("strategy {}, limit {}", settings.strategy, limit_text(settings.limit)),
    ];
    lines.extend(race.faults.iter().map(|fault| format!("not timed: {fault}")));
    if let Some(verdict) = verdict {
        lines.extend(verdict.unchecked.iter().map(|what| format!("not checked: {what}")));
        lines.extend(verdict.regressions.iter().map(|fault| format!("regression: {fault}")));
        lines.extend(
            verdict
                .doubt
                .iter()
                .filter(|_| verdict.exit() == Exit::Inconclusive)
                .map(|why| format!("inconclusive: answers and guesses hold, but {why}")),
        );
        lines.extend(
            (verdict.exit() == Exit::Success)
                .then(|| "pass: no regression in answers, guesses or time".to_owned()),
        );
    }
    text + &lines.join(if matches!(format, Format::Markdown) { "  \n" } else { "\n" }) + "\n"
}

fn own_table(record: &Record, verdict: Option<&Verdict>) -> Table {
    let header =
        ["corpus", "puzzles", "guesses", "engine", "measure", "per puzzle", "spread", "per second"];
    let mut table = Table::new(
        header.into_iter().chain(verdict.iter().flat_map(|_| ["before", "change in time"])),
    );
    for (index, corpus) in record.corpora.iter().enumerate() {
        for (row, measure) in Measure::BOTH.into_iter().enumerate() {
            let (audit, best) = (&corpus.audit, corpus.best(measure));
            let middle = median(corpus.times(measure)).unwrap_or(f64::NAN);
            let about = [
                corpus.name.clone(),
                HumanCount(audit.puzzles).to_string(),
                format!("{:.2}", audit.guesses as f64 / audit.puzzles as f64),
                audit.backend.clone(),
            ];
            let percent = |ratio: f64| format!("{:+.1}%", 100.0 * (ratio - 1.0));
            let figures = [
                measure.name().into(),
                duration(best),
                percent(middle / best),
                HumanCount((1e9 / best) as u64).to_string(),
            ];
            let change = verdict.iter().flat_map(|verdict| match &verdict.changes[index] {
                None => ["-".into(), "not checked".into()],
                Some(changes) => [
                    duration(changes[row].best_before),
                    changes[row].ratio.map_or("inconclusive".into(), |ratio| {
                        let [estimate, low, high] =
                            [ratio.estimate, ratio.low, ratio.high].map(percent);
                        format!("{estimate} ({low} to {high})")
                    }),
                ],
            });
            table.push(
                about
                    .into_iter()
                    .map(|cell| if row == 0 { cell } else { String::new() })
                    .chain(figures)
                    .chain(change),
            );
        }
    }
    table
}

fn race_table(race: &Race) -> Table {
    let mut table = Table::new(
        ["whole process, per puzzle"].into_iter().chain(race.names.iter().map(String::as_str)),
    );
    for (corpus, times) in race.corpora.iter().zip(&race.times) {
        let cells = times.iter().enumerate().map(|(solver, time)| match (*time, times[0]) {
            (None, _) => "failed".into(),
            (Some(time), Some(ours)) if solver > 0 => {
                format!("{} ({:.1}x)", duration(time), time / ours)
            }
            (Some(time), _) => duration(time),
        });
        table.push([corpus.clone()].into_iter().chain(cells));
    }
    table
}

/// The race if there was one, otherwise our own two measures.
pub fn plot(record: &Record, race: &Race) -> String {
    let raced = race.names.iter().enumerate().map(|(solver, name)| Series {
        name: name.clone(),
        values: race.times.iter().map(|times| times[solver].map(|nanos| nanos / 1e3)).collect(),
    });
    let own = Measure::BOTH.map(|measure| Series {
        name: measure.name().into(),
        values: record
            .corpora
            .iter()
            .map(|corpus| corpus.times(measure).first().map(|nanos| nanos / 1e3))
            .collect(),
    });
    let series: Vec<_> = if race.names.is_empty() { own.into() } else { raced.collect() };
    let own_labels = Vec::from_iter(record.corpora.iter().map(|corpus| corpus.name.clone()));
    let labels = if race.names.is_empty() { &own_labels } else { &race.corpora };
    let axis = Axis { title: "microseconds per puzzle (less is better)", has_zero: false };
    dot_rows(labels, &series, axis).svg
}
