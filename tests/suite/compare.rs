//! `ninefold compare` and `ninefold explain`.

use ninefold::{Candidates, CompareOptions, Corpus, Position, ReadOptions, Rule};

use crate::support::*;

fn guesses(strategy: &str, flags: &[&str]) -> Vec<Option<u64>> {
    let ran = run(&[&["solve", &corpus("minimal.txt"), "--strategy", strategy], flags].concat());
    ran.rows()
        .iter()
        .map(|row| (row["status"] != "gave-up").then(|| row["guesses"].parse().unwrap()))
        .collect()
}

#[test]
fn the_table_follows_from_the_rows_of_solve_and_leaves_out_what_gave_up() {
    let flags = ["--max-guesses", "6"];
    let (first, second) = (guesses("locked", &flags), guesses("singles", &flags));
    let file = corpus("minimal.txt");
    let table = run(&[
        &["compare", &file, "--strategy", "locked", "--strategy", "singles", "--format", "csv"],
        &flags[..],
    ]
    .concat())
    .exits(0)
    .rows();
    let figure = |name: &str| table[1][name].parse::<f64>().unwrap();

    let mut finished: Vec<u64> = second.iter().flatten().copied().collect();
    finished.sort_unstable();
    let pairs: Vec<(u64, u64)> = first.iter().zip(&second).filter_map(|(a, b)| a.zip(*b)).collect();
    let (count, sum) = (finished.len() as f64, |side: fn(&(u64, u64)) -> u64| {
        pairs.iter().map(side).sum::<u64>() as f64
    });
    assert!(count < 3000.0);
    for (name, expected) in [
        ("gave_up", 3000.0 - count),
        ("mean_guesses", finished.iter().sum::<u64>() as f64 / count),
        ("p99_guesses", finished[(0.99 * count).ceil() as usize - 1] as f64),
        ("no_guess_share", finished.partition_point(|&guesses| guesses == 0) as f64 / count),
        ("ratio", sum(|pair| pair.1) / sum(|pair| pair.0)),
        ("wins", sum(|pair| u64::from(pair.1 < pair.0))),
        ("losses", sum(|pair| u64::from(pair.1 > pair.0))),
    ] {
        assert!((figure(name) - expected).abs() < 1e-6, "{name}: {} and {expected}", figure(name));
    }
    assert!(figure("ratio_low") < figure("ratio") && figure("ratio") < figure("ratio_high"));
    assert_eq!(
        (&*table[1]["spelling"], &*table[1]["limit"], &*table[1]["version"]),
        ("hidden-singles/fewest", "2", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_sample_and_its_symmetries_depend_only_on_the_seed() {
    let folder = Folder::new();
    let per_puzzle = |seed: &str, threads: &str| {
        let flags = [
            "--sample",
            "40",
            "--shuffle",
            "3",
            "--seed",
            seed,
            "--threads",
            threads,
            "--per-puzzle",
            &folder.path("rows"),
        ];
        run(&[&["compare", &corpus("hard.txt")], &flags[..]].concat()).exits(0);
        stable(rows(&folder.read("rows")))
    };
    let first = per_puzzle("1", "1");
    assert_eq!(first.len(), 40 * 6);
    assert!(first.iter().any(|row| row["guesses"].contains('.')));
    assert_eq!(first, per_puzzle("1", "3"));
    assert_ne!(first[..12], per_puzzle("2", "1")[..12]);
}

#[test]
fn strategies_that_disagree_stop_the_comparison() {
    struct Unsound;
    impl Rule for Unsound {
        fn name(&self) -> &str {
            "unsound"
        }
        fn apply(&self, position: &mut Position<'_>) {
            position.remove(0, Candidates::only(1));
        }
    }
    let mut options = CompareOptions::default();
    options.strategies =
        vec![ninefold::Strategy::default(), ninefold::Strategy::default().with_rule(Unsound)];
    let error = ninefold::compare(
        &mut Corpus::open(corpus("easy.txt"), &ReadOptions::default()).unwrap(),
        &options,
        None,
    )
    .unwrap_err()
    .to_string();
    assert!(
        error.contains("easy.txt:")
            && error.contains("strategies disagree")
            && error.contains("unsound"),
        "{error}"
    );
}

#[test]
fn the_report_stands_alone_and_keeps_names_as_text() {
    let folder = Folder::new();
    let file = folder.write("<script>&.txt", lines("minimal.txt")[..200].join("\n"));
    run(&["compare", &file, "--html", &folder.path("page")]).exits(0);
    let page = folder.read("page");
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(
        page.contains("&lt;script&gt;&amp;.txt")
            && !page.contains("<script")
            && !page.contains("src=")
            && !page.contains("NaN")
    );
}

#[test]
fn explain_ends_with_the_totals_of_the_csv() {
    let file = corpus("hard.txt");
    for strategy in ["default", "crook", "sat"] {
        let row =
            run_on(&lines("hard.txt")[6], &["solve", "--strategy", strategy]).rows().remove(0);
        let told = run(&["explain", &file, "--line", "7", "--strategy", strategy]).exits(0).out;
        let totals = ["status", "solutions", "guesses", "backtracks", "fills", "depth"]
            .map(|name| format!("{name} {}", row[name]));
        assert_eq!(told.lines().last().unwrap(), totals.join(", "));
        assert_eq!(told.matches("\nguess ").count().to_string(), row["guesses"]);
        assert_eq!(told, run(&["explain", &row["puzzle"], "--strategy", strategy]).out);
    }
    assert!(run(&["explain", "123.3412214343.1"]).out.contains("naked-singles: fixes r1c4=4"));
    run(&["explain", &file, "--line", "999"]).refused("no puzzle starts");
}
