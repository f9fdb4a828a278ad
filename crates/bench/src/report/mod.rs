//! What a benchmark found, and the forms to print or save it in. Nothing here measures.

mod data;
mod history;
mod notes;
mod plot;
mod tables;

pub use history::History;
use reports::table::Table;
use serde_json::json;

use crate::record::{Corpus, Record};
use crate::timing;
use crate::verdict::{Conclusion, Verdict};

/// How to print a report or a history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Tables and notes as plain text.
    Text,
    Markdown,
    /// A row for each figure of the tables.
    Csv,
    /// Those rows, with the verdict and its reasons.
    Json,
}

/// The measurements of a run, and the verdict on them.
pub struct Report {
    pub(crate) record: Record,
    pub(crate) verdict: Option<Verdict>,
    /// The records of the baseline's peers.
    pub(crate) earlier_peers: Vec<Record>,
    /// What went wrong in the race with the peers.
    pub(crate) peer_failures: Vec<String>,
}

impl Report {
    /// What it comes to. A run with nothing to compare with passes, unless a solver failed.
    pub fn conclusion(&self) -> Conclusion {
        if !self.peer_failures.is_empty() {
            return Conclusion::Fail;
        }
        self.verdict.as_ref().map_or(Conclusion::Pass, Verdict::conclusion)
    }

    /// Whether every workload has times. One that the solver failed on has none.
    pub fn is_complete(&self) -> bool {
        self.record.corpora.iter().all(Corpus::has_times)
    }

    /// Whether the times are too noisy to serve as a baseline.
    pub fn is_noisy(&self) -> bool {
        !timing::is_within(&self.record, timing::USABLE)
    }

    /// The measurements with every sample, which [`Baseline`](crate::Baseline) can load.
    pub fn to_baseline(&self) -> String {
        self.record.to_json()
    }

    /// What made it a regression, each with the solver's name.
    pub fn regressions(&self) -> Vec<String> {
        let own = self.verdict.iter().flat_map(|verdict| &verdict.regressions);
        let own = own.map(|fault| format!("{fault} ({})", self.record.name()));
        own.chain(self.peer_failures.iter().cloned()).collect()
    }

    pub fn render(&self, style: Style) -> String {
        match style {
            Style::Text => self.document(Table::to_text, "\n"),
            Style::Markdown => self.document(Table::to_markdown, "  \n"),
            Style::Csv => data::to_csv(&self.rows()),
            Style::Json => self.json(),
        }
    }

    fn rows(&self) -> Vec<data::Row> {
        let mut rows = data::measured(&self.record, self.verdict.as_ref());
        rows.extend(data::peers(&self.record.peers));
        rows
    }

    fn json(&self) -> String {
        let Record { origin, build, cpu, settings, .. } = &self.record;
        let verdict = self.verdict.as_ref();
        let whole = json!({
            "version": data::VERSION,
            "verdict": self.conclusion().name(),
            "regressions": self.regressions(),
            "doubt": verdict.and_then(|verdict| verdict.doubt.as_ref()),
            "unchecked": verdict.map_or(&[][..], |verdict| &verdict.unchecked),
            "date": origin.date,
            "commit": origin.commit,
            "label": origin.label,
            "build": build,
            "cpu": cpu,
            "settings": settings,
            "rows": data::to_objects(self.rows()),
        });
        format!("{whole:#}\n")
    }

    /// A plot of the best times.
    pub fn to_svg(&self) -> String {
        plot::best_times(&self.record)
    }

    fn document(&self, render: fn(&Table) -> String, line_break: &str) -> String {
        let verdict = self.verdict.as_ref();
        let mut parts = Vec::new();
        // A solver that failed at once has no times.
        if !self.record.corpora.is_empty() {
            parts.push(render(&tables::measured(&self.record, verdict)));
        }
        if !self.record.peers.is_empty() {
            parts.push(render(&tables::race(&self.record.peers, &self.earlier_peers)));
        }
        let mut notes = notes::on_conditions(&self.record);
        notes.extend(self.peer_failures.iter().map(|fault| format!("not timed: {fault}")));
        if let Some(verdict) = verdict {
            notes.extend(notes::on_verdict(&self.record, verdict));
        }
        parts.push(notes.join(line_break));
        parts.join("\n") + "\n"
    }
}
