//! Checks on public puzzle sets, which are not ours to ship.
//!
//! They show as ignored. To run them, name a folder with `corpora`, `field`, `faults`, `hunts`, `shapes` and
//! `ratings` in `NINEFOLD_PUBLIC_DATA`, and give `cargo test -- --include-ignored`.

use std::collections::HashSet;
use std::fs;

use sha2::{Digest, Sha256};

use crate::checker::solves;
use crate::support::*;

fn folder(name: &str) -> String {
    let root = std::env::var("NINEFOLD_PUBLIC_DATA").expect("NINEFOLD_PUBLIC_DATA names a folder");
    format!("{root}/{name}")
}

#[test]
#[ignore = "needs NINEFOLD_PUBLIC_DATA"]
fn corpora_give_their_published_answers() {
    let folder = folder("corpora");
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
    assert!(!counted.rows().is_empty());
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

#[test]
#[ignore = "needs NINEFOLD_PUBLIC_DATA"]
fn seventeen_clues_give_the_published_shares_and_distinct_forms() {
    let file = &folder("corpora/17-clue.txt");
    let table = run(&["compare", file, "--strategy", "singles", "--strategy", "locked"]).out;
    assert!(table.contains("44.6%") && table.contains("76.0%"), "{table}");
    let forms = |text: String| text.lines().map(str::to_owned).collect::<HashSet<_>>();
    let own = forms(run(&["canon", file]).out);
    assert_eq!(own.len(), 49_158);
    assert!(own == forms(run_on(run(&["shuffle", file, "--seed", "1"]).out, &["canon"]).out));
}

#[test]
#[ignore = "needs NINEFOLD_PUBLIC_DATA"]
fn files_from_the_field_are_read() {
    let folder = folder("field");
    for expected in expectations(&folder) {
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

#[test]
#[ignore = "needs NINEFOLD_PUBLIC_DATA"]
fn ratings_are_the_published_ones() {
    // The highest take seconds each, so they run only if NINEFOLD_ALL_RATINGS is set.
    let is_whole = std::env::var_os("NINEFOLD_ALL_RATINGS").is_some();
    for (name, column, highest) in
        [("te-depth", "te_depth", 3), ("braid", "braid", 8), ("bxb", "bxb", 4)]
    {
        let all = fs::read_to_string(folder(&format!("ratings/{name}.csv"))).unwrap();
        let is_quick = |(at, line): &(usize, &str)| {
            at % 5 == 0
                && line.split(',').nth(1).unwrap().parse().is_ok_and(|value: u8| value <= highest)
        };
        let chosen =
            all.lines().enumerate().filter(|line| is_whole || line.0 == 0 || is_quick(line));
        let text = String::from_iter(chosen.map(|(_, line)| format!("{line}\n")));
        for text in [run_on(&text, &["shuffle", "--seed", "1"]).out, text] {
            let ran = run_on(text, &["solve", "--append", column]).exits(0);
            assert!(
                ran.rows().len() > 200 && ran.column(column) == ran.column("published"),
                "{name}"
            );
        }
    }
}

fn expectations(folder: &str) -> Vec<Row> {
    let all = rows(&fs::read_to_string(format!("{folder}/EXPECTED.csv")).unwrap());
    assert!(all.len() > 30);
    all
}

#[test]
#[ignore = "needs NINEFOLD_PUBLIC_DATA"]
fn faulty_files_are_read_or_reported() {
    let folder = folder("faults");
    let reports = [
        ("stray-quotes-", "a quoted field runs over"),
        ("late-solutions", "a list of their own"),
        ("grids-4x4-", "a 4x4 grid among 9x9"),
        ("4x4-lines-first", "4x4 puzzles need a file of their own"),
        ("mixed-sizes", "each size needs a file of its own"),
        ("100-wide", "the limit is 64"),
        ("lfs-", "Git LFS"),
    ];
    for expected in expectations(&folder) {
        let (name, ran) =
            (&expected["file"], run(&["solve", &format!("{folder}/{}", expected["file"])]));
        if let Some((_, cause)) = reports.iter().find(|(start, _)| name.starts_with(start)) {
            assert!(
                expected["must"] != "read" && ran.code > 0 && ran.err.contains(cause),
                "{name}: {}",
                ran.err
            );
            continue;
        }
        for status in ["unique", "multiple", "unsolvable", "invalid"] {
            let count = ran.column("status").iter().filter(|own| *own == status).count();
            assert_eq!(count.to_string(), expected[status], "{name}: {}", ran.err);
        }
        ran.exits((expected["invalid"] != "0").into());
    }
    let path = |name: &str| format!("{folder}/{name}");
    let joined =
        run(&["dedupe", &path("join/bands-a.txt"), &path("join/bands-b.txt")]).exits(0).out;
    assert_eq!(run_on(joined, &["solve"]).column("status"), ["unique"; 40]);
    for (command, a, b) in
        [("dedupe", "order-a.csv", "order-b.csv"), ("dedupe", "keys-a.jsonl", "keys-b.jsonl")]
    {
        let ran = run(&[command, &path(&format!("join/{a}")), &path(&format!("join/{b}"))]);
        assert!(ran.exits(2).err.contains("cannot go in one file"));
    }
    run(&["solve", &path("join/names-a.csv"), &path("join/names-b.csv"), "--keep", "1"]).exits(2);
    for (name, flags, wrong) in [
        ("with-blanks", &[][..], 30),
        ("beside-answer", &[], 0),
        ("beside-answer", &["--solution-column", "prediction"], 10),
        // The short one in record 71, and the next, whose last two digits are exchanged.
        ("late-solution", &[], 2),
    ] {
        let ran = run(&[&["check", &path(&format!("predictions/{name}.csv"))], flags].concat());
        assert_eq!(ran.out.matches("wrong-solution").count(), wrong, "{name}");
        assert!(ran.err.contains("solutions in \""), "{}", ran.err);
    }
    for name in ["graphs/geometry-lines.col", "graphs/self-loop.col"] {
        assert!(run(&["color", &path(name)]).exits(0).out.starts_with("2\n"));
    }
}

#[test]
#[ignore = "needs NINEFOLD_PUBLIC_DATA"]
fn shapes_and_graphs_give_their_answers() {
    let folder = folder("shapes");
    assert!(fs::read_dir(&folder).unwrap().count() > 10);
    for entry in fs::read_dir(&folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some(kind) = name.strip_suffix(".csv") else { continue };
        let flags = match kind.split_once('-') {
            Some(("box", "5x5")) => vec!["--limit", "1"],
            Some(("box", shape)) => vec!["--box", &shape[..3]],
            Some(("jigsaw", "diagonal")) => vec!["--variant", "diagonal"],
            Some(("jigsaw", _)) => vec![],
            _ => vec!["--variant", kind],
        };
        let arguments = ["solve", &format!("{folder}/{name}"), "--keep", "status,solution"];
        let rows = run(&[&arguments, &flags[..]].concat()).exits(0).rows();
        assert!(!rows.is_empty(), "{name}");
        for row in rows {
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

#[test]
#[ignore = "needs NINEFOLD_PUBLIC_DATA"]
fn sudoku_explainer_ratings_are_the_published_ones() {
    let (corpora, ratings) = (folder("corpora"), folder("ratings"));
    let ours =
        run(&["solve", &format!("{corpora}/controlled-bias.txt"), "--columns=se", "--no-header"])
            .out;
    assert!(
        ours == fs::read_to_string(format!("{ratings}/explainer-controlled-bias.txt")).unwrap()
    );
    let ran = run(&["solve", &format!("{ratings}/explainer.csv"), "--append=se"]);
    assert!(!ran.rows().is_empty());
    assert_eq!(ran.column("se"), ran.column("published"));
    if std::env::var_os("NINEFOLD_ALL_RATINGS").is_some() {
        let hard = run(&[
            "solve",
            &format!("{ratings}/explainer-hard.csv"),
            "--append=se,se_pearl,se_diamond",
        ])
        .rows();
        let agrees = |row: &&Row| {
            [("se", "er"), ("se_pearl", "ep"), ("se_diamond", "ed")]
                .iter()
                .all(|(a, b)| row[*a] == row[*b])
        };
        assert!(hard.iter().filter(agrees).count() >= 104);
        for name in ["controlled-bias.txt", "top1465.txt"] {
            crate::steps::check_paths(&format!("{corpora}/{name}"));
        }
    }
}

#[test]
#[ignore = "needs NINEFOLD_PUBLIC_DATA"]
fn hunts_find_the_puzzles_that_an_independent_solver_does() {
    let expected = expectations(&folder("hunts"));
    assert!(!expected.is_empty());
    for row in expected {
        let found = run_on(&row["seed"], &Vec::from_iter(row["command"].split(' '))).exits(0).out;
        let mut lines = Vec::from_iter(found.split_inclusive('\n'));
        lines.sort_unstable();
        let digest = String::from_iter(
            Sha256::digest(lines.concat()).iter().map(|byte| format!("{byte:02x}")),
        );
        assert_eq!((&lines.len().to_string(), &digest), (&row["count"], &row["sha256"]), "{row:?}");
    }
}
