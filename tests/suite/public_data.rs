//! Checks on public puzzle sets, which are not ours to ship.
//!
//! They run when `NINEFOLD_PUBLIC_DATA` names a folder with `corpora`, `field` and `shapes` in it,
//! and are otherwise skipped with a word on standard error.

use std::collections::HashSet;
use std::fs;
use std::io::Write;

use sha2::{Digest, Sha256};

use crate::checker::solves;
use crate::support::*;

#[test]
fn public_sets_give_their_published_answers() {
    let Ok(root) = std::env::var("NINEFOLD_PUBLIC_DATA") else {
        writeln!(
            std::io::stderr(),
            "public puzzle sets not checked: NINEFOLD_PUBLIC_DATA is not set"
        )
        .unwrap();
        return;
    };
    corpora(&format!("{root}/corpora"));
    seventeen_clues(&format!("{root}/corpora/17-clue.txt"));
    field(&format!("{root}/field"));
    shapes(&format!("{root}/shapes"));
}

fn corpora(folder: &str) {
    for (name, count, status) in [
        ("kaggle-20k.csv", 20_000, "unique"),
        ("controlled-bias.txt", 21_375, "unique"),
        ("17-clue.txt", 49_158, "unique"),
        ("diabolical.txt", 39_719, "unique"),
        ("top1465.txt", 1_465, "unique"),
        ("hardest-11plus.txt", 48_766, "unique"),
        ("hardest-1106.txt", 375, "unique"),
        ("serg-multiple.txt", 10_000, "multiple"),
    ] {
        let rows =
            run(&["solve", &format!("{folder}/{name}"), "--columns", "puzzle,status,solution"])
                .exits(0)
                .rows();
        assert_eq!(
            rows.iter()
                .filter(|row| row["status"] == status
                    && solves(&row["puzzle"], &row["solution"], (3, 3)))
                .count(),
            count,
            "{name}"
        );
    }
    assert!(
        run(&["check", &format!("{folder}/kaggle-20k.csv")])
            .exits(0)
            .err
            .contains("20,000 stored solutions")
    );

    let counted = run(&[
        "solve",
        &format!("{folder}/solution-counts.txt"),
        "--limit",
        "10000",
        "--keep",
        "2",
    ]);
    assert_eq!(counted.column("solutions"), counted.column("column2"));

    let golf = run(&[
        "solve",
        &format!("{folder}/codegolf-hard.txt"),
        "--columns",
        "puzzle,solution",
        "--no-header",
        "--blank",
        "0",
    ]);
    let hash: String = Sha256::digest(format!("10000\n{}", golf.out))
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    assert_eq!(hash, "b3df4de0e6f9d94b923ff2474db4da792c37e17ed4ad8dca2537fb4d65d35c83");
}

fn seventeen_clues(file: &str) {
    let table = run(&["compare", file, "--strategy", "singles", "--strategy", "locked"]).out;
    assert!(table.contains("44.6%") && table.contains("76.0%"), "{table}");
    let forms = |text: String| text.lines().map(str::to_owned).collect::<HashSet<_>>();
    let own = forms(run(&["canon", file]).out);
    assert_eq!(own.len(), 49_158);
    assert!(own == forms(run_on(run(&["shuffle", file, "--seed", "1"]).out, &["canon"]).out));
}

fn field(folder: &str) {
    for expected in rows(&fs::read_to_string(format!("{folder}/EXPECTED.csv")).unwrap()) {
        let (name, rows) =
            (&expected["file"], run(&["solve", &format!("{folder}/{}", expected["file"])]).rows());
        assert_eq!(rows.len().to_string(), expected["puzzles"], "{name}");
        for status in ["unique", "multiple", "unsolvable", "invalid"] {
            assert_eq!(
                rows.iter().filter(|row| row["status"] == status).count().to_string(),
                expected[status],
                "{name}"
            );
        }
        assert!(
            expected["first_solution"].is_empty()
                || rows[0]["solution"] == expected["first_solution"],
            "{name}"
        );
    }
}

fn shapes(folder: &str) {
    for entry in fs::read_dir(folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some(kind) = name.strip_suffix(".csv") else { continue };
        let flags = match kind.split_once('-') {
            Some(("box", "5x5")) => vec!["--limit", "1"],
            Some(("box", shape)) => vec!["--box", &shape[..3]],
            Some(("jigsaw", "diagonal")) => vec!["--variant", "diagonal"],
            Some(("jigsaw", _)) => vec![],
            _ => vec!["--variant", kind],
        };
        for row in
            run(&[&["solve", &format!("{folder}/{name}"), "--keep", "status,solution"], &flags[..]]
                .concat())
            .exits(0)
            .rows()
        {
            assert_eq!(row["status"], row["input_status"], "{name}");
            assert!(
                row["status"] != "unique" || row["solution"] == row["input_solution"],
                "{name}"
            );
        }
    }
    let graphs = [
        ("myciel3", 4),
        ("myciel4", 5),
        ("myciel5", 6),
        ("queen5_5", 5),
        ("queen6_6", 7),
        ("queen7_7", 7),
        ("queen8_12", 12),
        ("anna", 11),
        ("huck", 11),
    ];
    for (name, colors) in graphs {
        assert!(
            run(&["color", &format!("{folder}/graphs/{name}.col")])
                .exits(0)
                .out
                .starts_with(&format!("{colors}\n")),
            "{name}"
        );
    }
}
