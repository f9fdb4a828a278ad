//! Keeping the highest or lowest records, and the summary of ratings.

use std::cmp::Reverse;

use crate::support::*;

#[test]
fn a_ranking_is_the_start_of_a_stable_sort() {
    let folder = Folder::new();
    // Long enough for several batches on each thread.
    let big = folder.write("big.txt", (lines("minimal.txt").join("\n") + "\n").repeat(12));
    let files = [&big, &corpus("easy.txt")];
    let solve = |more: &[&str]| {
        run(&[&["solve", files[0], files[1], "--columns=file,line,puzzle,guesses"], more].concat())
            .exits(0)
    };
    let mut rows = solve(&[]).rows();
    let guesses = |row: &Row| row["guesses"].parse::<u64>().unwrap();
    rows.sort_by_key(guesses);
    assert!(solve(&["--bottom=700", "--by=guesses"]).rows() == rows[..700]);
    rows.sort_by_key(|row| Reverse(guesses(row)));
    assert!(solve(&["--top=700", "--by=guesses", "--threads=3"]).rows() == rows[..700]);

    let puzzles = Vec::from_iter(rows[..50].iter().map(|row| row["puzzle"].clone()));
    let kept = run(&["filter", files[0], files[1], "--top=50", "--by=guesses"]).exits(0);
    assert!(kept.out.lines().eq(&puzzles));
    for name in ["a.parquet", "a.json", "a.npz"] {
        solve(&["--top=50", "--by=guesses", "-o", &folder.path(name)]);
        assert_eq!(run(&["solve", &folder.path(name)]).column("puzzle"), puzzles, "{name}");
    }
    let again = run(&[
        "filter",
        &folder.path("a.parquet"),
        "--bottom=50",
        "--by=input_line",
        "--format=csv",
    ]);
    assert!(
        again.exits(0).column("line").iter().map(|line| line.parse::<u64>().unwrap()).is_sorted()
    );
}

#[test]
fn drawn_grids_are_still_apart_in_their_new_order() {
    let drawn = run(&["generate", "-n20", "--seed=1", "--format=grid"]).out;
    let top = run_on(&drawn, &["filter", "--top=20", "--by=clues"]).exits(0).out;
    let clues = run_on(top, &["solve"]).exits(0).column("clues");
    assert!(clues.len() == 20 && clues.iter().rev().is_sorted(), "{clues:?}");
}

#[test]
fn a_record_without_a_value_is_left_out_and_one_with_an_unknown_value_is_reported() {
    let puzzles = lines("hard.txt");
    let table = |values: [&str; 3]| {
        let rows = values.iter().zip(&puzzles).map(|(value, puzzle)| format!("{puzzle};{value}\n"));
        format!("puzzle;mine\n{}", String::from_iter(rows))
    };
    let top = |values| run_on(table(values), &["solve", "--columns=line", "--top=5", "--by=mine"]);
    assert_eq!(top(["9", "", "10,5"]).exits(0).column("line"), ["4", "2"]);
    assert_eq!(top(["fish", "search", "naked-singles"]).exits(0).column("line"), ["3", "2", "4"]);
    assert!(top(["9", "hard", "1"]).exits(2).err.contains("-:3: \"hard\" in the column mine"));

    let file = corpus("hard.txt");
    run(&["solve", &file, "--top=1", "--by=guesses", "--max-guesses=3"]).exits(3);
    run(&["solve", &file, "--top=1", "--by=status"]).refused("no order");
    assert!(
        run(&["filter", &corpus("multiple.txt"), "--top=1", "--by=solutions"])
            .exits(2)
            .err
            .contains("--limit")
    );
}

#[test]
fn the_summary_has_a_line_for_each_rating() {
    let ran =
        run(&["solve", &corpus("graded.csv"), "--columns=grade,se", "--where=line<=100"]).exits(0);
    let ratings = Vec::from_iter(ran.column("se").iter().map(|se| se.parse::<f64>().unwrap()));
    let mean = ratings.iter().sum::<f64>() / ratings.len() as f64;
    let line =
        |start: &str| ran.err.lines().find_map(|line| line.strip_prefix(start)).expect(&ran.err);
    let shown: f64 = line("se: mean ").split(',').next().unwrap().parse().unwrap();
    assert!((shown - mean).abs() < 0.006, "{}", ran.err);
    assert!(
        line("se: ").ends_with(&format!("maximum {}", ratings.iter().copied().fold(0.0, f64::max)))
    );
    let singles = ran.column("grade").iter().filter(|grade| *grade == "hidden-singles").count();
    assert!(line("grade: ").contains(&format!("{singles} hidden-singles")), "{}", ran.err);
}
