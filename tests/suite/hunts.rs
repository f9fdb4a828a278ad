//! `near`, `minimize` and `generate --pattern`, as a hunter uses them.

use std::collections::HashSet;

use crate::checker::solves;
use crate::support::*;

fn command(input: &str, words: &str) -> Ran {
    run_on(input, &Vec::from_iter(words.split(' ')))
}

fn seeds(name: &str, count: usize) -> String {
    lines(name)[..count].join("\n") + "\n"
}

fn classes(puzzles: &str) -> Vec<String> {
    command(puzzles, "canon --allow-empty").exits(0).out.lines().map(str::to_owned).collect()
}

/// A puzzle with many clues to spare.
fn rich_seed() -> String {
    let row = &command(&seeds("minimal.txt", 1), "solve").rows()[0];
    let cells = row["puzzle"].chars().zip(row["solution"].chars()).enumerate();
    cells.map(|(at, (clue, value))| if at % 7 == 0 { value } else { clue }).collect()
}

#[test]
fn threads_change_nothing() {
    for (input, words) in [
        (seeds("hard.txt", 70), "near --remove 1 --add 1"),
        (seeds("minimal.txt", 2), "near --remove 2 --add 1 --rounds 2 --where guesses>=2"),
        (seeds("minimal.txt", 3) + &rich_seed(), "minimize"),
    ] {
        let [one, five] = [1, 5]
            .map(|threads| command(&input, &format!("{words} --threads {threads}")).exits(0).out);
        assert!(one == five && one.lines().count() > 10, "{words}");
    }
}

#[test]
fn conditions_and_classes_select_as_filter_and_dedupe_do() {
    let folder = Folder::new();
    let input = seeds("hard.txt", 1).repeat(2);
    let all = command(&input, "near --relabel 2").exits(0).out;
    let known = folder.write("known.txt", command(&all[..82 * 5], "shuffle --seed 1").out);
    let near = |flags: &str| command(&input, &format!("near --relabel 2 {flags}")).exits(0).out;

    let conditions = "--where se<=7.2 --where redundant=0";
    assert_eq!(near(conditions), command(&all, &format!("filter {conditions}")).out);
    assert_eq!(near("--distinct"), command(&all, "dedupe").out);
    let unknown = run_on(&all, &["dedupe", "--exclude", &known]).out;
    assert_eq!(
        run_on(&input, &["near", "--relabel=2", "--exclude", &known]).out,
        unknown.repeat(2)
    );
    assert!(!near(conditions).is_empty() && 2 * unknown.len() < all.len());
}

#[test]
fn each_round_has_the_new_neighbours_of_the_last() {
    let input = format!("# seeds\n{}", seeds("minimal.txt", 1));
    let rows = command(&input, "near --relabel 1 --rounds 3 --format csv").exits(0).rows();
    let mut seen: HashSet<String> = classes(&input).into_iter().collect();
    let mut last = input;
    for round in ["1", "2", "3"] {
        let mut expected = classes(&command(&last, "near --relabel 1").out);
        expected.retain(|class| seen.insert(class.clone()));
        last = rows
            .iter()
            .filter(|row| row["round"] == round)
            .map(|row| row["puzzle"].clone() + "\n")
            .collect();
        assert!(!expected.is_empty() && classes(&last) == expected, "{round}");
    }
    assert!(
        rows.iter()
            .all(|row| row["seed_line"] == "2" && solves(&row["puzzle"], &row["solution"], (3, 3)))
    );
}

#[test]
fn a_seed_that_cannot_be_finished_is_named() {
    let input = seeds("minimal.txt", 1) + &seeds("multiple.txt", 1);
    let ran = command(&input, "minimize").exits(1);
    assert!(ran.out == seeds("minimal.txt", 1) && ran.err.contains("-:2: the puzzle has several"));

    let whole = command(&rich_seed(), "minimize").exits(0).out;
    let cut = command(&rich_seed(), "minimize --budget 1000 -q").exits(1);
    assert!(cut.err.contains("-:1: the budget ran out") && cut.out.len() < whole.len());

    let full = &command(&rich_seed(), "solve").column("solution")[0];
    assert!(!command(full, "minimize --budget 1500000").exits(1).out.is_empty());

    command(&seeds("minimal.txt", 1), "near --remove 0 --add 0").refused("nothing would change");
    command("1.....2..3.....4", "near --add 1").refused("only for classic 9x9");
    command(&seeds("minimal.txt", 1), "minimize --where line=1").refused("says nothing");
    let undecided = "near --relabel 2 --where braid>=3 --rating-budget 1";
    command(&seeds("hard.txt", 1), undecided).exits(3);
}

#[test]
fn a_pattern_is_filled_or_refused() {
    let folder = Folder::new();
    let model = &lines("minimal.txt")[1];
    let marks = |puzzle: &str| puzzle.replace(|cell| cell != '.', "x");
    let made = |pattern: &str, threads: &str| {
        run(&["generate", "-n3", "--seed=1", "--pattern", pattern, "--threads", threads])
            .exits(0)
            .out
    };
    let puzzles = made(model, "1");
    assert_eq!(Vec::from_iter(puzzles.lines().map(marks)), vec![marks(model); 3]);
    assert_eq!(command(&puzzles, "solve").column("status"), ["unique"; 3]);
    let rows =
        model.as_bytes().chunks(9).map(|row| marks(str::from_utf8(row).unwrap()).replace('.', "0"));
    let rows = rows.map(|row| format!("{} | {} | {}\r\n", &row[..3], &row[3..6], &row[6..]));
    let file = folder.write("pattern.txt", "\u{feff}".to_owned() + &String::from_iter(rows));
    assert_eq!(made(&file, "3"), puzzles);

    let refused = |pattern: String, words| {
        run(&["generate", "--seed=1", "--pattern", &pattern]).refused(words)
    };
    refused("x".repeat(27) + &".".repeat(18) + &"x".repeat(36), "rows 4 and 5 are empty");
    refused("xxxxxx.x.".repeat(9), "columns 7 and 9 are empty");
    refused("x.........".repeat(8) + "x", "it has 9 clues");
    refused("x".repeat(80), "81 cells, not 80");
}
