//! The readers on mangled input. `NINEFOLD_FUZZ_CASES` makes it run longer.

use std::sync::LazyLock;

use formats::input::{InputFormat, ReadOptions};
use formats::writing::draw;
use model::{Puzzle, Symbols};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::samples::layouts;
use crate::support::*;

const SPLICES: [&[u8]; 30] = [
    b"\n",
    b"\r",
    b"\r\n",
    b"\"",
    b"'",
    b",",
    b";",
    b"\t",
    b" ",
    b"|",
    b"[",
    b"]",
    b"{",
    b"}",
    b"<",
    b">",
    b":",
    b"\\",
    b"#",
    b"=",
    b"+",
    b"0",
    b"G",
    b"-1",
    b"\0",
    b"\xff",
    b"\xe2\x94",
    b"\xef\xbb\xbf",
    b"<game data='",
    b"4.3E+78",
];

static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(seeds);

fn seeds() -> Vec<Vec<u8>> {
    let first_lines = |corpus: &str| Vec::from_iter(corpus.lines().take(6)).join("\n");
    let shapes = [corpora::SIDE_4, corpora::SIDE_16, corpora::JIGSAW].map(first_lines);
    let mut drawn = String::new();
    for line in corpora::SIDE_12.lines().take(2) {
        let puzzle: Puzzle = line.parse().unwrap();
        drawn += &(draw(puzzle.layout(), puzzle.clues(), &Symbols::standard(12)) + "\n");
    }
    layouts()
        .into_iter()
        .map(|(_, _, text)| text)
        .chain(shapes)
        .chain([drawn])
        .map(String::into_bytes)
        .collect()
}

fn mangle(text: &mut Vec<u8>, (kind, at, length, splice): (u8, Index, usize, Index)) {
    let start = at.index(text.len() + 1);
    let span = start..text.len().min(start + length);
    match kind {
        0 => text.truncate(start),
        1 => drop(text.drain(..start)),
        2 => drop(text.drain(span)),
        3 => drop(text.splice(start..start, text[span].to_vec())),
        4 => drop(text.splice(start..start, splice.get(&SPLICES).repeat(length))),
        5 => {
            let old = text.get(start).copied();
            *text = text
                .iter()
                .flat_map(|byte| {
                    if Some(*byte) == old {
                        splice.get(&SPLICES)
                    } else {
                        std::slice::from_ref(byte)
                    }
                })
                .copied()
                .collect();
        }
        _ => drop(text.splice(start..start, splice.get(&SPLICES).iter().copied())),
    }
}

proptest! {
    #![proptest_config(seeded(std::env::var("NINEFOLD_FUZZ_CASES").map_or(1500, |cases| cases.parse().unwrap())))]

    #[test]
    fn mangled_input_gives_records_in_order_or_an_error(
        seed in any::<Index>(),
        edits in prop::collection::vec((0..9_u8, any::<Index>(), 1..120_usize, any::<Index>()), 1..6),
        format in prop::option::weighted(0.3, prop::sample::select(InputFormat::ALL)),
        keep in prop::option::weighted(0.2, 1..3_u8),
    ) {
        let mut text = seed.get(&SEEDS).clone();
        edits.into_iter().for_each(|edit| mangle(&mut text, edit));
        let mut options = ReadOptions::default();
        (options.format, options.whole_records) = (format, text.len() % 2 == 0);
        options.keep.extend(keep.map(|column| column.to_string()));
        let Ok(mut input) = open(&text, &options) else { return Ok(()) };
        let (mut line, most_lines) = (1, 1 + text.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64);
        while let Ok(Some(batch)) = input.next_batch() {
            for record in batch.records() {
                prop_assert!((line..=most_lines).contains(&record.line()));
                line = record.line();
                match record.puzzle() {
                    Ok(puzzle) => {
                        let stored = record.stored_solution().and_then(Result::ok);
                        prop_assert_eq!(formats::rewrite::edits(record, puzzle, [stored.cloned()].into_iter()).is_empty(), !options.whole_records);
                    }
                    Err(cause) => prop_assert!(!cause.is_empty()),
                }
            }
        }
    }
}
