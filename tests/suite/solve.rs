//! `ninefold solve`: its rows, flags, summary and exit codes.

use ninefold::{Backend, SolveOptions};

use crate::checker::solves;
use crate::support::*;

const HEADER: &str =
    "file,line,puzzle,status,solutions,solution,clues,guesses,backtracks,fills,depth,nanos,note";

/// Lines of every kind, over more than one chunk.
fn mixed() -> String {
    let kinds = ["minimal.txt", "hard.txt", "multiple.txt", "unsolvable.txt"].map(lines);
    let line = |index: usize| match (index % 11, &kinds[index % 4][index % 500]) {
        (3, puzzle) => format!("{puzzle}.\n"),
        (5, puzzle) => format!("# note\n\n{} 7.2\r\n", puzzle.replace('.', "0")),
        (_, puzzle) => format!("{puzzle}\n"),
    };
    (0..14_000).map(line).collect()
}

#[test]
fn a_row_says_what_the_manual_says() {
    let easy = &lines("easy.txt")[0];
    let input =
        format!("# a comment\n{easy}\n\n{easy}1\r\n5.5{}\n{}", ".".repeat(78), "0".repeat(81));
    let ran = run_on(input, &["solve"]).exits(1);
    assert_eq!(ran.out.lines().next(), Some(HEADER));
    assert_eq!(ran.column("line"), ["2", "4", "5", "6"]);
    assert_eq!(ran.column("status"), ["unique", "invalid", "unsolvable", "multiple"]);
    assert_eq!(ran.column("solutions"), ["1", "0", "0", "2"]);
    assert_eq!(ran.column("clues"), ["36", "0", "2", "0"]);
    assert_eq!(ran.column("fills")[..3], ["45", "0", "0"]);
    assert_eq!(
        ran.column("note"),
        ["", "82 cells, expected 81", "clues r1c1 and r1c3 clash: they are the same", ""]
    );
    assert_eq!(ran.column("puzzle")[3], ".".repeat(81));
    assert!(solves(easy, &ran.column("solution")[0], (3, 3)));
    for words in [
        "-:4: 82 cells",
        "2 lines skipped",
        "1 unique, 1 multiple, 1 unsolvable, 1 invalid",
        "median 0",
        "66.7% with no guess",
        "strategy default, limit 2",
    ] {
        assert!(ran.err.contains(words), "{words}: {}", ran.err);
    }
}

#[test]
fn rows_are_the_same_on_every_back_end_thread_count_and_source() {
    let (folder, text) = (Folder::new(), mixed());
    let file = folder.write("mixed.txt", &text);
    let expected = stable(run(&["solve", &file, "--backend", "general"]).exits(1).rows());
    assert_eq!(expected.len(), 14_000);
    for (backend, threads) in vector_backends().into_iter().zip(["1", "2", "7"]) {
        let flags = ["--backend", backend.name(), "--threads", threads];
        for source in [&[file.as_str()][..], &[&file, "--no-mmap"], &["-"]] {
            let ran = run_on(&text, &[&["solve"], source, &flags].concat()).exits(1);
            assert!(
                ran.err.contains(&format!("back end {backend}, {threads} thread")),
                "{}",
                ran.err
            );
            assert!(stable(ran.rows()) == expected, "{backend} from {source:?}");
        }
    }
}

#[test]
fn the_fast_path_writes_what_the_general_one_writes() {
    let reordered = "line,file,puzzle,status,solutions,solution,clues,guesses,backtracks,fills,depth,nanos,note";
    for blank in [".", "0"] {
        let usual = run_on(mixed(), &["solve", "--blank", blank]).rows();
        assert_eq!(usual.len(), 14_000);
        assert!(
            stable(usual)
                == stable(
                    run_on(mixed(), &["solve", "--blank", blank, "--columns", reordered]).rows()
                )
        );
    }
}

#[test]
fn shards_join_to_one_run() {
    let folder = Folder::new();
    let quoted: String =
        lines("minimal.txt").iter().map(|puzzle| format!("\"two\nlines\",{puzzle}\n")).collect();
    let grids = run(&["generate", "-n", "300", "--seed", "1", "--format", "grid"]).out;
    for (text, count) in [
        (mixed(), 7),
        (format!("name,puzzle\n{quoted}"), 5),
        (grids, 4),
        (lines("easy.txt")[..2].join("\n"), 9),
    ] {
        let file = folder.write("input", text);
        let shards = (1..=count).flat_map(|shard| {
            run(&["solve", &file, "--shard", &format!("{shard}/{count}")]).rows()
        });
        let whole = stable(run(&["solve", &file]).rows());
        assert!(!whole.is_empty() && stable(shards.collect()) == whole, "{count} shards");
    }
    run_on(mixed(), &["solve", "--shard", "1/2"]).refused("not a regular file");
    assert_eq!(run(&["solve", "--shard", "0/2"]).code, 2);
}

#[test]
fn formats_keep_rows_aligned() {
    let input = format!("{}\n1..2\n{}\n", lines("easy.txt")[0], lines("unsolvable.txt")[0]);
    let solution = run_on(&input, &["solve"]).column("solution").remove(0);
    assert_eq!(
        run_on(&input, &["solve", "--format", "lines"]).out,
        format!("{solution}\ninvalid\nunsolvable\n")
    );
    let json = run_on(&input, &["solve", "--format", "jsonl", "--columns", "line,solution"]).out;
    assert_eq!(
        json,
        format!(
            "{{\"line\":1,\"solution\":\"{solution}\"}}\n{{\"line\":2,\"solution\":null}}\n{{\"line\":3,\"solution\":null}}\n"
        )
    );
    assert_eq!(
        run_on(&input, &["solve", "--columns", "solution", "--no-header"]).out,
        format!("{solution}\n\"\"\n\"\"\n")
    );
    let drawn = run_on(&input, &["solve", "--format", "grid"]).out;
    assert!(
        drawn.starts_with("-:1: unique\n+-------+-------+-------+   +-------+")
            && drawn.contains("-:2: invalid (")
    );
}

#[test]
fn limits_budgets_and_exact_timing() {
    let (empty, hard) = (".".repeat(81), &lines("hard.txt")[0]);
    assert_eq!(run_on(&empty, &["solve", "--limit", "1"]).column("status"), ["solved"]);
    assert_eq!(run_on(&empty, &["solve", "--limit", "1000"]).column("solutions"), ["1000"]);
    assert_eq!(
        run_on(hard, &["solve", "--max-guesses", "0"]).exits(0).column("status"),
        ["gave-up"]
    );
    let file = corpus("hard.txt");
    assert_eq!(
        stable(run(&["solve", &file, "--timing", "exact"]).exits(0).rows()),
        stable(run(&["solve", &file]).rows())
    );
    assert_eq!(run(&["solve", &file, "--quiet"]).err, "");
}

#[test]
fn all_writes_each_solution_once() {
    let input = format!("{}\n11{}\n", ".".repeat(16), ".".repeat(14));
    let ran = run_on(&input, &["solve", "--all"]).exits(0);
    let distinct: std::collections::HashSet<_> = ran
        .column("solution")
        .into_iter()
        .filter(|grid| solves(&".".repeat(16), grid, (2, 2)))
        .collect();
    assert_eq!((distinct.len(), ran.rows().len()), (288, 289));
    assert_eq!(
        run_on(&input, &["solve", "--all", "--limit", "3"]).column("solutions"),
        ["1", "2", "3", "0"]
    );
}

#[test]
fn a_grade_is_the_same_for_every_symmetry() {
    let copies = run(&["shuffle", &corpus("graded.csv"), "--seed", "1"]).out;
    let ran = run_on(copies, &["solve", "--columns", "+grade", "--keep", "grade"]);
    assert_eq!(ran.column("grade"), ran.column("input_grade"));
    assert!(
        ["naked-singles", "hidden-singles", "locked-candidates", "naked-subsets", "search"]
            .iter()
            .all(|grade| ran.column("grade").contains(&grade.to_string()))
    );
}

#[test]
fn options_that_cannot_run_are_refused() {
    let file = corpus("easy.txt");
    let absent =
        [Backend::Avx2, Backend::Neon].into_iter().find(|backend| !backend.is_available()).unwrap();
    run(&["solve", &file, "--backend", absent.name()]).refused("this CPU cannot run");
    run(&["solve", &file, "--columns", "gueses"]).refused("did you mean \"guesses\"");
    run(&["solve", &corpus("shapes/4x4.txt"), "--columns", "+canon"]).refused("classic 9x9");
    assert!(
        run(&["solve", &file, "--strategy", "lockd"])
            .exits(2)
            .err
            .contains("did you mean \"locked\"")
    );
}

#[test]
fn a_cut_that_is_forecast_leaves_the_counts_of_one_slot() {
    let sparse = format!("1.2{}\n", ".".repeat(78));
    for limit in [["--limit", "150001"], ["--max-guesses", "130003"]] {
        let solved = |flags: &[&str]| {
            let most = if limit[0] == "--limit" { &[][..] } else { &["--limit", "9999999"] };
            stable(
                run_on(
                    &sparse,
                    &[&["solve", "--strategy", "locked"], &limit[..], most, flags].concat(),
                )
                .rows(),
            )
        };
        let expected = solved(&["--backend", "general"]);
        let counter = if limit[0] == "--limit" { "solutions" } else { "guesses" };
        assert_eq!(expected[0][counter], limit[1]);
        for threads in ["1", "2", "7"] {
            assert_eq!(solved(&["--threads", threads]), expected, "{limit:?} on {threads}");
        }
    }
}

#[test]
fn limit_all_counts_what_the_library_counts() {
    let thinned = lines("minimal.txt")[0].replacen(|cell: char| cell != '.', ".", 3);
    let options =
        SolveOptions { backend: Backend::General, limit: u64::MAX, ..SolveOptions::default() };
    let counted =
        ninefold::solve_batch(&[thinned.parse().unwrap()], &options).unwrap()[0].solutions;
    assert!(counted > 1000);
    let ran = run_on(thinned, &["solve", "--limit", "all"]).exits(0);
    assert_eq!(ran.column("solutions"), [counted.to_string()]);
}

#[test]
fn a_header_is_no_skipped_line_and_a_full_grid_is_called_full() {
    let solved = run_on(&lines("easy.txt")[0], &["solve", "--columns=solution"]).out;
    let ran = run_on(solved, &["solve", "--columns=se_technique,note"]).exits(0);
    assert!(!ran.err.contains("skipped"), "{}", ran.err);
    assert_eq!(ran.column("note"), ["no se_technique: the grid is already full"]);
}
