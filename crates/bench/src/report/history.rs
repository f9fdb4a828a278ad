//! Saved runs side by side, as a table and as a trend.

use std::path::{Path, PathBuf};

use anyhow::Result;
use reports::figures::duration;
use reports::plot::{self, Axis, Estimate, Series};
use reports::table::Table;
use serde_json::json;

use super::data::{self, Row};
use super::{Style, tables};
use crate::record::{Corpus, Measure, Record};
use crate::timing::{self, Ratio};
use crate::verdict::{self, Conclusion, Rules};

const SHORT_COMMIT: usize = 7;
const NOTES: [&str; 2] = [
    "Time is per puzzle and end to end: the median of each round's best, and its interval.",
    "The change and the verdict are those that --baseline would give with the corpus's run before.",
];

/// Saved runs, oldest first.
pub struct History {
    runs: Vec<Run>,
    rules: Rules,
}

struct Run {
    file: PathBuf,
    record: Record,
}

/// One run on one corpus.
struct Point<'a> {
    /// The run's place in the history.
    place: usize,
    run: &'a Run,
    corpus: &'a Corpus,
    /// Against the last run before it that has the corpus: end-to-end time, and all that is judged.
    ratio: Option<Ratio>,
    conclusion: Option<Conclusion>,
}

impl History {
    /// Reads baselines. Those without a date come first, and ties keep their order. `threshold` is the
    /// share by which time may grow.
    ///
    /// # Errors
    /// If a file cannot be read, or is no baseline.
    pub fn load(files: &[PathBuf], threshold: f64, allow_more_guesses: bool) -> Result<Self> {
        let mut runs = Vec::new();
        for file in files {
            runs.push(Run { file: file.clone(), record: Record::load(file)? });
        }
        runs.sort_by(|a, b| a.record.origin.date.cmp(&b.record.origin.date));
        Ok(Self { runs, rules: Rules { threshold, allow_more_guesses, is_interleaved: false } })
    }

    pub fn render(&self, style: Style) -> String {
        let points = self.by_corpus().into_iter().flatten();
        match style {
            Style::Text => format!("{}\n{}\n", table(points).to_text(), NOTES.join("\n")),
            Style::Markdown => format!("{}\n{}\n", table(points).to_markdown(), NOTES.join("  \n")),
            Style::Csv => data::to_csv(&Vec::from_iter(points.map(|point| point.row()))),
            Style::Json => {
                let rows = data::to_objects(points.map(|point| point.row()).collect());
                format!("{:#}\n", json!({ "version": data::VERSION, "rows": rows }))
            }
        }
    }

    /// A panel for each corpus, with the time of each run and its interval.
    pub fn to_svg(&self) -> String {
        let labels = Vec::from_iter(self.runs.iter().map(Run::name));
        let axis = Axis { title: "microseconds per puzzle", has_zero: false };
        let panel = |points: Vec<Point<'_>>| {
            let mut all_series = Vec::new();
            for measure in Measure::BOTH {
                let mut values = vec![None; labels.len()];
                for point in &points {
                    values[point.place] = point.time(measure).map(|time| time.scaled(1e-3));
                }
                if values.iter().any(Option::is_some) {
                    all_series.push(Series { name: measure.name().into(), values });
                }
            }
            (points[0].corpus.name.clone(), plot::trend(&labels, &all_series, axis))
        };
        plot::stack(self.by_corpus().into_iter().map(panel))
    }

    /// For each corpus, the runs that have it. Corpora are told apart by their puzzles, and by their names
    /// where one run has the same puzzles twice.
    fn by_corpus(&self) -> Vec<Vec<Point<'_>>> {
        let mut all: Vec<Vec<Point<'_>>> = Vec::new();
        for (place, run) in self.runs.iter().enumerate() {
            for corpus in &run.record.corpora {
                let mut point = Point { place, run, corpus, ratio: None, conclusion: None };
                let is_its_own = |points: &&mut Vec<Point<'_>>| {
                    let Corpus { name, audit, .. } = points[0].corpus;
                    points.last().is_some_and(|last| last.place < place)
                        && run
                            .record
                            .corpus_like(name, audit)
                            .is_some_and(|like| like.name == corpus.name)
                };
                match all.iter_mut().find(is_its_own) {
                    Some(points) => {
                        point.judge(&points[points.len() - 1], self.rules);
                        points.push(point);
                    }
                    None => all.push(vec![point]),
                }
            }
        }
        all
    }
}

impl Run {
    fn short_commit(&self) -> Option<String> {
        Some(self.record.origin.commit.as_ref()?.chars().take(SHORT_COMMIT).collect())
    }

    /// Its label, or else its file's name.
    fn name(&self) -> String {
        let stem = self.file.file_stem().map_or(self.file.as_path(), Path::new);
        self.record.origin.label.clone().unwrap_or_else(|| stem.display().to_string())
    }
}

impl Point<'_> {
    fn judge(&mut self, before: &Self, rules: Rules) {
        let [old, new] = [before, &*self].map(|point| &point.run.record);
        if verdict::check_comparable(old, new).is_err() {
            self.conclusion = Some(Conclusion::Inconclusive);
            return;
        }
        let alone = |record: &Record, corpus: &Corpus| Record {
            corpora: vec![corpus.clone()],
            peers: Vec::new(),
            ..record.clone()
        };
        let quiet = verdict::quiet_probe(old, new);
        let (old, new) = (alone(old, before.corpus), alone(new, self.corpus));
        let verdict = verdict::judge_part(&old, &new, quiet, rules);
        self.ratio =
            verdict.changes.iter().flatten().flatten().last().and_then(|change| change.ratio);
        self.conclusion = Some(verdict.conclusion());
    }

    /// In nanoseconds per puzzle.
    fn time(&self, measure: Measure) -> Option<Estimate> {
        if !self.run.record.measures().contains(&measure) {
            return None;
        }
        let (value, interval) = timing::level(self.corpus, measure)?;
        Some(Estimate { value, interval })
    }

    /// Its own guesses per puzzle. Those of a whole process are not known.
    fn mean_guesses(&self) -> Option<f64> {
        let audit = &self.corpus.audit;
        if self.run.record.is_whole_process() {
            None
        } else {
            Some(audit.guesses as f64 / audit.puzzles as f64)
        }
    }

    fn row(&self) -> Row {
        let Run { file, record } = self.run;
        let mut row = vec![
            ("corpus", json!(self.corpus.name)),
            ("file", json!(file.display().to_string())),
            ("label", json!(record.origin.label)),
            ("date", json!(record.origin.date)),
            ("commit", json!(record.origin.commit)),
            ("solver", json!(record.name())),
            ("cpu", json!(record.cpu)),
            ("puzzles", json!(self.corpus.audit.puzzles)),
            ("mean_guesses", data::rounded(self.mean_guesses(), 4)),
        ];
        for (measure, names) in [
            (Measure::EndToEnd, ["nanos", "nanos_low", "nanos_high"]),
            (Measure::Solving, ["solving_nanos", "solving_nanos_low", "solving_nanos_high"]),
        ] {
            let time = self.time(measure);
            let (low, high) = time.and_then(|time| time.interval).unzip();
            let figures = [time.map(|time| time.value), low, high];
            row.extend(names.into_iter().zip(figures.map(|figure| data::rounded(figure, 1))));
        }
        row.extend(data::ratio_fields(self.ratio));
        row.push(("verdict", json!(self.conclusion.map(Conclusion::name))));
        row
    }
}

fn table<'a>(points: impl Iterator<Item = Point<'a>>) -> Table {
    let mut table = Table::new([
        "corpus", "run", "date", "commit", "guesses", "time", "interval", "change", "verdict",
    ]);
    for point in points {
        let time = point.time(Measure::EndToEnd);
        let date = point.run.record.origin.date.as_ref();
        let cells = [
            Some(point.corpus.name.clone()),
            Some(point.run.name()),
            date.map(|date| {
                date.replace('T', " ").chars().take("2026-01-31 12:00".len()).collect()
            }),
            point.run.short_commit(),
            point.mean_guesses().map(|mean| format!("{mean:.2}")),
            time.map(|time| duration(time.value)),
            time.and_then(|time| time.interval)
                .map(|(low, high)| format!("{} to {}", duration(low), duration(high))),
            point.ratio.map(tables::change_text),
            point.conclusion.map(|conclusion| conclusion.name().to_owned()),
        ];
        table.push(cells.map(|cell| cell.unwrap_or_else(|| "-".into())));
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_records::run;

    #[test]
    fn changes_are_those_of_a_baseline_also_when_one_corpus_met_a_busy_machine() {
        let rules = Rules { threshold: 0.05, allow_more_guesses: false, is_interleaved: false };
        let records = [0, 1].map(|half| {
            let mut record = run(half, 1.0, 1.0);
            record.corpora[0] = run(half, 1.5, 1.5).corpora.remove(0);
            record
        });
        let changes = verdict::judge(&records[0], &records[1], rules).changes;
        let runs = records.map(|record| Run { file: PathBuf::new(), record }).into();
        let history = History { runs, rules };
        for (points, changes) in history.by_corpus().iter().zip(changes) {
            let ratio = changes.unwrap().last().unwrap().ratio;
            assert_eq!(points[1].ratio.map(tables::change_text), ratio.map(tables::change_text));
        }
    }
}
