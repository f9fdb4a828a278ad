//! Random corpora in every layout, with lines missing.

use formats::input::ReadOptions;
use model::Puzzle;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::samples::{layouts, layouts_of};
use crate::support::*;

/// The puzzles that are shown, the number of invalid rows, and whether every line is accounted for.
fn read(text: &str, is_strict: bool) -> Option<(Vec<Puzzle>, usize, bool)> {
    let (mut options, mut all, mut in_records) = (ReadOptions::default(), Vec::new(), 0);
    (options.strict, options.whole_records) = (is_strict, true);
    let mut input = open(text, &options).ok()?;
    let count = |text: &str| text.replace("\r\n", "\n").replace('\r', "\n").lines().count();
    let (mut covered, mut end) = (0, 0);
    while let Some(batch) = input.next_batch().ok()? {
        for record in batch.records() {
            let lines = count(&String::from_utf8_lossy(record.text()));
            (in_records, covered) =
                (in_records + lines, covered + usize::from(record.line() > end));
            end = record.line();
            all.push(record.puzzle().ok().cloned());
        }
    }
    // Records of JSON and XML may share lines. A drawn grid's text has the skipped lines above it.
    let (skipped, lines, kind) =
        (input.meter().skipped_lines() as usize, count(text), input.to_string());
    let is_whole = match () {
        () if kind.contains("JSON,") || kind.contains("XML") => true,
        () if kind.contains("grids") => in_records + skipped >= lines && covered + skipped <= lines,
        () => in_records + skipped == lines,
    };
    let invalid = all.iter().filter(|puzzle| puzzle.is_none()).count();
    Some((all.into_iter().flatten().collect(), invalid, is_whole))
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(600) })]

    #[test]
    fn two_lost_lines_invent_no_puzzle_and_every_line_is_counted(
        seed: u64,
        layout in prop_oneof![2 => 0..layouts().len(), 1 => Just(layouts().iter().position(|own| own.0 == "bare rows").unwrap())],
        places: [Index; 2],
        is_strict: bool,
    ) {
        let records = random_records(seed, 24);
        let (name, detected, text) = layouts_of(&records).swap_remove(layout);
        let mut lines = Vec::from_iter(text.split_inclusive('\n'));
        for place in places.iter().take(lines.len() / 12) {
            lines.remove(place.index(lines.len()));
        }
        let found = read(&lines.concat(), is_strict);
        // Only a document that has lost a bracket or a tag may be refused.
        prop_assert!(found.is_some() || ["JSON", "OpenSudoku XML"].contains(&detected), "{}", name);
        if let Some((shown, invalid, is_whole)) = found {
            let puzzles = Vec::from_iter(records.iter().map(|(puzzle, _)| puzzle.parse::<Puzzle>().unwrap()));
            prop_assert!(shown.iter().all(|puzzle| puzzles.contains(puzzle)), "{}: a puzzle was made up", name);
            prop_assert!(is_whole, "{}: a line is in no record, and not counted as skipped", name);
            // A lost bracket can join the records up to the next one into one that is invalid.
            prop_assert!(shown.len() >= 18 || detected == "JSON" && invalid > 0 || is_strict && shown.len() + invalid >= 22, "{}: only {} were read", name, shown.len());
        }
    }
}
