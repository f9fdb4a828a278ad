//! Figures as rows of data, in CSV or JSON.

use formats::writing::csv_row;
use serde_json::{Map, Value, json};

use crate::record::{Corpus, Measure, Record};
use crate::timing::{self, Ratio, median};
use crate::verdict::{Change, Verdict};

/// The version of the JSON that `--format json` gives.
pub const VERSION: u32 = 1;

/// The name and the value of each field. All rows of a table have the same names.
pub type Row = Vec<(&'static str, Value)>;

pub fn to_csv(rows: &[Row]) -> String {
    let text = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        number => number.to_string(),
    };
    let mut csv = rows.first().map_or(Vec::new(), |row| csv_row(row.iter().map(|(name, _)| name)));
    for row in rows {
        csv.extend(csv_row(row.iter().map(|(_, value)| text(value))));
    }
    String::from_utf8_lossy(&csv).into_owned()
}

pub fn to_objects(rows: Vec<Row>) -> Value {
    let object =
        |row: Row| Map::from_iter(row.into_iter().map(|(name, value)| (name.into(), value)));
    rows.into_iter().map(object).collect()
}

/// A figure to so many decimals.
pub fn rounded(figure: Option<f64>, decimals: i32) -> Value {
    let scale = 10_f64.powi(decimals);
    json!(figure.map(|figure| (figure * scale).round() / scale))
}

/// New time over old time, and its interval.
pub fn ratio_fields(ratio: Option<Ratio>) -> Row {
    vec![
        ("ratio", rounded(ratio.map(|ratio| ratio.estimate), 4)),
        ("ratio_low", rounded(ratio.map(|ratio| ratio.low), 4)),
        ("ratio_high", rounded(ratio.map(|ratio| ratio.high), 4)),
    ]
}

/// A row for each measure of each corpus, as in the table of the measured solver.
pub fn measured(record: &Record, verdict: Option<&Verdict>) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, corpus) in record.corpora.iter().enumerate() {
        let changes = verdict.and_then(|verdict| verdict.changes.get(index)?.as_ref());
        for (place, &measure) in record.measures().iter().enumerate() {
            let change = changes.map(|changes| changes[place]);
            let before = change.map(|Change { best_before, .. }| best_before);
            rows.push(row(record, corpus, measure, before, change.and_then(|change| change.ratio)));
        }
    }
    rows
}

/// A row for each peer on each corpus. Its ratio is to the measured solver, in the same race.
pub fn peers(entrants: &[Record]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (place, record) in entrants.iter().enumerate() {
        for (first, corpus) in entrants[0].corpora.iter().zip(&record.corpora) {
            let ratio =
                if place > 0 { timing::paired(first, corpus, Measure::EndToEnd) } else { None };
            let mut row = row(record, corpus, Measure::EndToEnd, None, ratio);
            row[MEASURE].1 = json!("whole process");
            rows.push(row);
        }
    }
    rows
}

/// Where a row has the name of its measure.
const MEASURE: usize = 2;

fn row(
    record: &Record,
    corpus: &Corpus,
    measure: Measure,
    before: Option<f64>,
    ratio: Option<Ratio>,
) -> Row {
    let times = corpus.times(measure);
    let best = times.first().copied();
    // The audits of a whole process are ours.
    let audit = if record.is_whole_process() { None } else { Some(&corpus.audit) };
    let mut row = vec![
        ("solver", json!(record.name())),
        ("corpus", json!(corpus.name)),
        ("measure", json!(measure.name())),
        ("puzzles", json!(corpus.audit.puzzles)),
        ("guesses", json!(audit.map(|audit| audit.guesses))),
        ("engine", json!(audit.map(|audit| &audit.backend))),
        ("start_up_nanos", json!(corpus.start_up)),
        ("best_nanos", rounded(best, 1)),
        ("median_nanos", rounded(median(times), 1)),
        ("per_second", json!(best.map(|best| (1e9 / best) as u64))),
        ("best_nanos_before", rounded(before, 1)),
    ];
    row.extend(ratio_fields(ratio));
    row
}
