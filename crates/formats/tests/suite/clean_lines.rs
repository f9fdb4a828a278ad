//! The reader's fast paths for clean lines, against its slow one.

use formats::input::ReadOptions;
use proptest::prelude::*;

use crate::samples::solutions;
use crate::support::*;

/// So many clean lines come first, to settle the format.
const CLEAN_HEAD: usize = 200;

/// Each record's line, its puzzle or fault, its first `kept` fields, and its text if none is kept.
fn records(text: &str, options: &ReadOptions, kept: usize, chunk_bytes: usize) -> Vec<String> {
    let mut input = open(text, options).unwrap();
    input.limit_chunks(chunk_bytes).unwrap();
    let mut all = Vec::new();
    while let Some(batch) = input.next_batch().unwrap() {
        for record in batch.records() {
            all.push(format!(
                "{} {:?} {:?} {:?}",
                record.line(),
                (options.whole_records && kept == 0).then(|| record.text()),
                record.puzzle(),
                Vec::from_iter((0..kept).map(|field| record.field(field).input_text()))
            ));
        }
    }
    assert!(all.len() >= CLEAN_HEAD, "only {} records were read", all.len());
    all
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn clean_runs_give_what_the_slow_path_gives(
        kinds in prop::collection::vec(0..24_usize, 60),
        ending in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        chunk_bytes in 100..5000_usize,
        whole_records: bool,
    ) {
        let puzzles = Vec::from_iter(corpora::EASY.lines());
        let full = solutions().remove(0);
        let map = "111222333".repeat(3) + &"444555666".repeat(3) + &"777888999".repeat(3);
        let (mut plain, mut table) = (String::new(), format!("id,puzzle,remark{ending}"));
        let mut remarked = String::new();
        for (at, kind) in [23; CLEAN_HEAD].into_iter().chain(kinds).enumerate() {
            let own = puzzles[at];
            let odd = [&own[1..], &own.replacen('.', "x", 1), &own.replacen('.', "?", 1), &full, "", "# a"];
            let puzzle = odd.get(kind).copied().unwrap_or(own);
            let odd = ["\"a, b\"", "\"a\"\"b\"", "\"a\nb\"", "é", "a,b", "", &full, &map, &"a".repeat(40)];
            let remark = odd.get(kind.wrapping_sub(6)).copied().unwrap_or("a");
            let ending = if kind == 15 { "\n" } else { ending };
            plain += &format!("{puzzle}{ending}");
            remarked += &match kind {
                16 => format!("# {at} {puzzle}{ending}"),
                17 => format!("{puzzle}+:123{ending}"),
                18 => format!("{at} {puzzle}7{ending}"),
                19 => format!("{at} {puzzle} {own}{ending}"),
                20 => format!("{puzzle} {at}{ending}"),
                _ => format!("{}{at} {puzzle} {remark}{ending}", ["", "a "][at % 7 / 6]),
            };
            table += &format!("{}{at},{puzzle},{remark}{ending}", if kind == 16 { "# " } else { "" });
        }
        let (mut fast, mut slow) = (ReadOptions::default(), ReadOptions::default());
        // Lines take the slow path if they carry a field, and tables if they are kept whole.
        slow.keep = vec!["1".into()];
        (fast.whole_records, slow.whole_records) = (whole_records, whole_records);
        for text in [plain, remarked] {
            prop_assert_eq!(records(&text, &fast, 0, chunk_bytes), records(&text, &slow, 0, 1 << 20));
        }
        fast.whole_records = false;
        fast.keep = vec!["remark".into(), "id".into()];
        (slow.keep, slow.whole_records) = (fast.keep.clone(), true);
        prop_assert_eq!(records(&table, &fast, 2, chunk_bytes), records(&table, &slow, 2, 1 << 20));
    }
}
