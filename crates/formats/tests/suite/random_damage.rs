//! Random corpora in every layout, whole and with one line damaged.

use formats::input::ReadOptions;
use model::Puzzle;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::samples::{layouts, layouts_of};
use crate::support::*;

/// Each record's line and its puzzle or fault, and the error that ended the run, if one did.
type Reading = (Vec<(u64, Result<Puzzle, String>)>, Option<String>);

/// Whole records take the slow path, where plain ones may take a fast one.
fn read(text: &str, chunk_bytes: usize, whole_records: bool) -> Reading {
    let (mut options, mut records) = (ReadOptions::default(), Vec::new());
    options.whole_records = whole_records;
    let mut read_all =
        || -> model::Result<()> {
            let mut input = open(text, &options)?;
            input.limit_chunks(chunk_bytes)?;
            while let Some(batch) = input.next_batch()? {
                records.extend(batch.records().map(|record| {
                    (record.line(), record.puzzle().cloned().map_err(str::to_owned))
                }));
            }
            Ok(())
        };
    let error = read_all().err().map(|error| error.to_string());
    (records, error)
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    Drop,
    Double,
    AddEmpty,
    AddWords,
    Cut,
    AddQuote,
}

fn damaged(line: &str, damage: Damage, place: Index) -> String {
    let at = line.floor_char_boundary(place.index(line.trim_end().len() + 1));
    match damage {
        Damage::Drop => String::new(),
        Damage::Double => format!("{}\n{line}", line.trim_end_matches('\n')),
        Damage::AddEmpty => format!("\n{line}"),
        Damage::AddWords => format!("some more words\n{line}"),
        Damage::Cut => format!("{}\n", &line[..at]),
        Damage::AddQuote => format!("{}\"{}", &line[..at], &line[at..]),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(cases(600)) })]

    #[test]
    fn damage_stays_in_its_record_and_chunks_change_nothing(
        seed: u64,
        count in prop_oneof![3 => 10..30_usize, 1 => 60..130_usize],
        layout in 0..layouts().len(),
        damage in prop::sample::select(&[Damage::Drop, Damage::Double, Damage::AddEmpty, Damage::AddWords, Damage::Cut, Damage::AddQuote][..]),
        (line, place) in any::<(Index, Index)>(),
        chunk_bytes in 1..3000_usize,
    ) {
        let records = random_records(seed, count);
        let (name, detected, text) = layouts_of(&records).swap_remove(layout);
        let puzzles = Vec::from_iter(records.iter().map(|(puzzle, _)| puzzle.parse::<Puzzle>().unwrap()));
        let (whole, error) = read(&text, chunk_bytes, false);
        prop_assert_eq!(error, None, "{}", name);
        prop_assert!(whole.iter().map(|(_, puzzle)| puzzle.as_ref().ok()).eq(puzzles.iter().map(Some)), "{}: {:?}", name, whole);

        let mut lines = Vec::from_iter(text.split_inclusive('\n').map(str::to_owned));
        let at = line.index(lines.len());
        lines[at] = damaged(&lines[at], damage, place);
        let (text, case) = (lines.concat(), format!("{name}, {damage:?} of line {}: {:?}", at + 1, lines[at]));
        let (found, error) = read(&text, 1 << 20, false);
        prop_assert!((&found, &error) == (&read(&text, chunk_bytes, true).0, &read(&text, chunk_bytes, false).1), "{}", case);

        // Only a document whose brackets or tags no longer match may be refused.
        prop_assert!(error.is_none() || ["JSON", "OpenSudoku XML"].contains(&detected), "{}: {:?}", case, error);

        let shown = Vec::from_iter(found.iter().filter_map(|(_, puzzle)| puzzle.as_ref().ok()));
        prop_assert!(shown.iter().all(|puzzle| puzzles.contains(puzzle)), "{}: a puzzle was made up: {:?}", case, found);
        let lost = Vec::from_iter((0..count).filter(|&index| !shown.contains(&&puzzles[index])));
        let own = whole.iter().rposition(|(line, _)| *line <= at as u64 + 1).unwrap_or(0);
        // With nothing between grids, chance can leave it open which neighbour lost a row.
        let reach = if ["bare rows", "floats"].contains(&name) { 3 } else { 1 };
        let is_contained = lost.len() <= reach && lost.iter().all(|&index| index.abs_diff(own) <= reach);
        let shares_line = lost.iter().all(|&index| whole[index].0 == at as u64 + 1);
        prop_assert!(error.is_some() || is_contained || shares_line, "{}: lost {:?} around {}: {:?}", case, lost, own, found);
        // Only a record that was a single line can go without a trace.
        let is_reported = error.is_some() || shown.len() < found.len();
        prop_assert!(lost.is_empty() || is_reported || detected != "grids", "{}: lost {:?} in silence", case, lost);
    }
}
