//! Measurements as tables and a plot.

use indicatif::HumanCount;
use reports::plot::{Axis, Series, dot_rows};
use reports::table::Table;

use super::record::{Measure, Record};
use super::timing::{self, Ratio, median};
use super::verdict::Verdict;
use crate::exit::Exit;
use crate::messages::{counted, duration, limit_text};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Table,
    Markdown,
}

/// `failures` are those of peers, and `old` is what the verdict compared with.
pub fn text(
    record: &Record,
    old: Option<&Record>,
    verdict: Option<&Verdict>,
    failures: &[String],
    format: Format,
) -> String {
    let render = match format {
        Format::Table => Table::to_text,
        Format::Markdown => Table::to_markdown,
    };
    let mut text = render(&own_table(record, verdict)) + "\n";
    if !record.peers.is_empty() {
        text += &(render(&race_table(&record.peers, old.map_or(&[], |old| &old.peers))) + "\n");
    }
    let (build, settings) = (&record.build, &record.settings);
    let samples = record.corpora.iter().map(|corpus| corpus.times(Measure::Solving).len());
    let samples = samples.min().unwrap_or(0);
    let mut lines = vec![
        format!("Best of {samples} samples or more; the spread is how much slower the median was."),
        format!(
            "ninefold {}{}; {}; {}",
            build.ninefold,
            if build.is_debug { " (debug build)" } else { "" },
            record.cpu,
            counted(settings.threads as u64, "thread")
        ),
        match &record.command {
            Some(name) => format!("measured: {name}; start-up is its time for one puzzle"),
            None => format!("strategy {}, limit {}", settings.strategy, limit_text(settings.limit)),
        },
    ];
    lines.extend(failures.iter().map(|fault| format!("not timed: {fault}")));
    if let Some(verdict) = verdict {
        let (who, what) =
            (record.name(), if record.command.is_some() { "answers" } else { "answers, guesses" });
        lines.extend((!verdict.changes.is_empty()).then(|| match verdict.is_interleaved {
            true => "The change is the median over samples taken side by side, so it need not be that of the two bests.".into(),
            false => "The change is at equal clock speed and over all rounds, so it need not be that of the two bests.".into(),
        }));
        lines.extend((!record.peers.is_empty()).then(|| {
            format!("The verdict is about {who} alone; to gate a peer, give it as --solver.")
        }));
        lines.extend(verdict.unchecked.iter().map(|what| format!("not checked: {what}")));
        lines
            .extend(verdict.regressions.iter().map(|fault| format!("regression: {fault} ({who})")));
        lines.extend(match (verdict.exit(), &verdict.doubt) {
            (Exit::Success, _) => Some(format!("pass: no regression in {what} or time ({who})")),
            (Exit::Inconclusive, Some(why)) => {
                Some(format!("inconclusive: {} hold, but {why} ({who})", what.replace(",", " and")))
            }
            _ => None,
        });
    }
    text + &lines.join(if matches!(format, Format::Markdown) { "  \n" } else { "\n" }) + "\n"
}

fn percent(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}

fn own_table(record: &Record, verdict: Option<&Verdict>) -> Table {
    let about = if record.command.is_some() {
        ["start-up", "per puzzle after it"]
    } else {
        ["guesses", "engine"]
    };
    let header =
        ["corpus", "puzzles", about[0], about[1], "measure", "per puzzle", "spread", "per second"];
    let change = |verdict: &Verdict| {
        if verdict.is_interleaved { "change side by side" } else { "change at equal clock" }
    };
    let mut table = Table::new(
        header
            .into_iter()
            .chain(verdict.into_iter().flat_map(|verdict| ["best before", change(verdict)])),
    );
    for (index, corpus) in
        record.corpora.iter().enumerate().filter(|(_, corpus)| !corpus.rounds.is_empty())
    {
        for (row, &measure) in record.measures().iter().enumerate() {
            let (audit, best) = (&corpus.audit, corpus.best(measure));
            let middle = median(corpus.times(measure)).unwrap_or(f64::NAN);
            let [third, fourth] = match corpus.start_up.map(|nanos| nanos as f64) {
                Some(start_up) => [
                    duration(start_up),
                    duration((best - start_up / audit.puzzles as f64).max(0.0)),
                ],
                None if record.command.is_some() => ["-".into(), "-".into()],
                None => [
                    format!("{:.2}", audit.guesses as f64 / audit.puzzles as f64),
                    audit.backend.clone(),
                ],
            };
            let about = [corpus.name.clone(), HumanCount(audit.puzzles).to_string(), third, fourth];
            let figures = [
                measure.name().into(),
                duration(best),
                percent(middle / best),
                HumanCount((1e9 / best) as u64).to_string(),
            ];
            let change = verdict.iter().flat_map(|verdict| {
                match verdict.changes.get(index).and_then(Option::as_ref) {
                    None => ["-".into(), "not checked".into()],
                    Some(changes) => [
                        duration(changes[row].best_before),
                        changes[row].ratio.map_or("inconclusive".into(), |ratio| {
                            let [estimate, low, high] =
                                [ratio.estimate, ratio.low, ratio.high].map(percent);
                            format!("{estimate} ({low} to {high})")
                        }),
                    ],
                }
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

/// Each one's best time, its ratio to the first's with an interval, and its best in `before`.
pub(super) fn race_table(race: &[Record], before: &[Record]) -> Table {
    let mut table =
        Table::new(["whole process, per puzzle"].into_iter().chain(race.iter().map(Record::name)));
    for (index, first) in race[0].corpora.iter().enumerate() {
        let cells = race.iter().enumerate().map(|(solver, record)| {
            let own = &record.corpora[index];
            let ratio = match timing::paired(first, own, Measure::EndToEnd) {
                _ if solver == 0 || first.rounds.is_empty() => String::new(),
                Some(Ratio { estimate, low, high }) => {
                    format!(" ({estimate:.2}x, {low:.2} to {high:.2})")
                }
                None => " (too noisy for a ratio)".into(),
            };
            let old = before
                .iter()
                .find(|old| old.name() == record.name())
                .and_then(|old| old.corpus_like(&own.name, &own.audit));
            let old = old
                .filter(|old| !old.rounds.is_empty())
                .map(|old| format!(", before {}", duration(old.best(Measure::EndToEnd))));
            match own.rounds.is_empty() {
                true => "failed".into(),
                false => duration(own.best(Measure::EndToEnd)) + &ratio + &old.unwrap_or_default(),
            }
        });
        table.push([first.name.clone()].into_iter().chain(cells));
    }
    table
}

/// The race if there was one, otherwise the record's own measures.
pub fn plot(record: &Record) -> String {
    let series = |record: &Record, measure: Measure, name: &str| Series {
        name: name.into(),
        values: record
            .corpora
            .iter()
            .map(|corpus| corpus.times(measure).first().map(|nanos| nanos / 1e3))
            .collect(),
    };
    let series: Vec<_> = match &record.peers[..] {
        [] => record
            .measures()
            .iter()
            .map(|&measure| series(record, measure, measure.name()))
            .collect(),
        race => race.iter().map(|own| series(own, Measure::EndToEnd, own.name())).collect(),
    };
    let corpora = &record.peers.first().unwrap_or(record).corpora;
    let axis = Axis { title: "microseconds per puzzle (less is better)", has_zero: false };
    dot_rows(&Vec::from_iter(corpora.iter().map(|corpus| corpus.name.clone())), &series, axis).svg
}
