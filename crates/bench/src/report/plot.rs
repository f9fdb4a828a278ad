//! The plot of a record.

use reports::plot::{Axis, Series, dot_rows};

use crate::record::{Measure, Record};

/// A row for each corpus, as SVG. It shows the race with the peers if there was one, and otherwise
/// the record's own measures.
pub fn best_times(record: &Record) -> String {
    let mut all_series = Vec::new();
    if record.peers.is_empty() {
        for &measure in record.measures() {
            all_series.push(series(measure.name(), record, measure));
        }
    }
    for peer in &record.peers {
        all_series.push(series(peer.name(), peer, Measure::EndToEnd));
    }
    let corpora = &record.peers.first().unwrap_or(record).corpora;
    let labels: Vec<String> = corpora.iter().map(|corpus| corpus.name.clone()).collect();
    let axis = Axis { title: "microseconds per puzzle (less is better)", has_zero: false };
    dot_rows(&labels, &all_series, axis).svg
}

/// The best microseconds per puzzle for each corpus.
fn series(name: &str, record: &Record, measure: Measure) -> Series<Option<f64>> {
    let bests = record.corpora.iter().map(|corpus| Some(corpus.times(measure).first()? / 1e3));
    Series { name: name.into(), values: bests.collect() }
}
