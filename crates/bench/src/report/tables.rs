//! The table of the measured solver, and the table of its race with peers.

use reports::figures::{duration, with_commas};
use reports::table::Table;

use crate::record::{Corpus, Measure, Record};
use crate::timing::{self, Ratio, median};
use crate::verdict::{Change, Verdict};

/// A row for each measure of each corpus that has times.
pub fn measured(record: &Record, verdict: Option<&Verdict>) -> Table {
    let mut table = Table::new(header(record, verdict));
    for (index, corpus) in record.corpora.iter().enumerate() {
        if !corpus.has_times() {
            continue;
        }
        for (measure_index, &measure) in record.measures().iter().enumerate() {
            let mut row = corpus_cells(record, corpus, measure);
            if measure_index > 0 {
                row.fill(String::new());
            }
            row.extend(time_cells(corpus, measure));
            if let Some(verdict) = verdict {
                let changes = verdict.changes.get(index).and_then(Option::as_ref);
                row.extend(change_cells(changes.map(|changes| changes[measure_index])));
            }
            table.push(row);
        }
    }
    table
}

fn header(record: &Record, verdict: Option<&Verdict>) -> Vec<&'static str> {
    let mut header = vec!["corpus", "puzzles"];
    if record.is_whole_process() {
        header.extend(["start-up", "per further puzzle"]);
    } else {
        header.extend(["guesses", "engine"]);
    }
    header.extend(["measure", "per puzzle", "spread", "per second"]);
    if let Some(verdict) = verdict {
        let change =
            if verdict.is_interleaved { "change side by side" } else { "change at equal clock" };
        header.extend(["best before", change]);
    }
    header
}

/// The four cells that only the first row of a corpus has.
fn corpus_cells(record: &Record, corpus: &Corpus, measure: Measure) -> Vec<String> {
    let puzzles = corpus.audit.puzzles as f64;
    let mut cells = vec![corpus.name.clone(), with_commas(corpus.audit.puzzles)];
    if let Some(start_up) = corpus.start_up {
        let start_up = start_up as f64;
        let after_start_up = (corpus.best(measure) - start_up / puzzles).max(0.0);
        cells.extend([duration(start_up), duration(after_start_up)]);
    } else if record.is_whole_process() {
        cells.extend(["-".into(), "-".into()]);
    } else {
        let mean_guesses = corpus.audit.guesses as f64 / puzzles;
        cells.extend([format!("{mean_guesses:.2}"), corpus.audit.backend.clone()]);
    }
    cells
}

fn time_cells(corpus: &Corpus, measure: Measure) -> [String; 4] {
    let best = corpus.best(measure);
    let middle = median(corpus.times(measure)).unwrap_or(f64::NAN);
    let per_second = with_commas((1e9 / best) as u64);
    [measure.name().into(), duration(best), percent_change(middle / best), per_second]
}

fn change_cells(change: Option<Change>) -> [String; 2] {
    let Some(Change { best_before, ratio }) = change else {
        return ["-".into(), "not checked".into()];
    };
    [duration(best_before), ratio.map_or("inconclusive".into(), change_text)]
}

/// "+5.0% (+3.1% to +6.0%)".
pub fn change_text(Ratio { estimate, low, high }: Ratio) -> String {
    let [estimate, low, high] = [estimate, low, high].map(percent_change);
    format!("{estimate} ({low} to {high})")
}

/// "+5.0%" for 1.05.
fn percent_change(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}

/// A column for each entrant, with its best time, its ratio to the first's, and its `earlier` best.
pub fn race(entrants: &[Record], earlier: &[Record]) -> Table {
    let mut header = vec!["whole process, per puzzle"];
    header.extend(entrants.iter().map(Record::name));
    let mut table = Table::new(header);
    for (index, first) in entrants[0].corpora.iter().enumerate() {
        let mut row = vec![first.name.clone()];
        for (place, record) in entrants.iter().enumerate() {
            let corpus = &record.corpora[index];
            if !corpus.has_times() {
                row.push("failed".into());
                continue;
            }
            let mut cell = duration(corpus.best(Measure::EndToEnd));
            if place > 0 && first.has_times() {
                cell += &format!(" ({})", ratio_text(first, corpus));
            }
            if let Some(best) = earlier_best(earlier, record.name(), corpus) {
                cell += &format!(", before {}", duration(best));
            }
            row.push(cell);
        }
        table.push(row);
    }
    table
}

fn ratio_text(first: &Corpus, other: &Corpus) -> String {
    match timing::paired(first, other, Measure::EndToEnd) {
        Some(Ratio { estimate, low, high }) => format!("{estimate:.2}x, {low:.2} to {high:.2}"),
        None => "too noisy for a ratio".into(),
    }
}

/// The best time that the entrant of this name had on these puzzles in an earlier race.
fn earlier_best(earlier: &[Record], name: &str, corpus: &Corpus) -> Option<f64> {
    let record = earlier.iter().find(|record| record.name() == name)?;
    let before = record.corpus_like(&corpus.name, &corpus.audit)?;
    if !before.has_times() {
        return None;
    }
    Some(before.best(Measure::EndToEnd))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_records::{recorded, turns, with_rounds};

    #[test]
    fn a_peer_gets_a_ratio_with_an_interval_or_the_reason_for_none() {
        let one_round =
            with_rounds(|index, round| if index == 0 { vec![round[0]] } else { Vec::new() });
        let text = race(&[turns(0, 1.0), turns(0, 2.0), one_round], &[]).to_text();
        for cell in ["(2.00x, 2.00 to 2.00)", "(too noisy for a ratio)"] {
            assert_eq!(text.matches(cell).count(), recorded().corpora.len(), "{text}");
        }
    }
}
