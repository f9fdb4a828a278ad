//! CSV with a header, as the fixtures and the program have it.

use std::collections::BTreeMap;

/// Fields by the names of their columns.
pub type Row = BTreeMap<String, String>;

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}
