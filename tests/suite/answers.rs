//! Judging the answers of other solvers and of models.

use model::Random;
use serde_json::{Value, json};

use crate::other_solvers::reversed;
use crate::samples::{bare_rows, each, records};
use crate::support::*;

fn check(answers: &str, flags: &[&str]) -> Ran {
    let (folder, puzzles) = (Folder::new(), each(|_, puzzle, _| format!("{puzzle}\n")));
    run_on(puzzles, &[&["check", "--answers", &folder.write("answers", answers)], flags].concat())
}

/// Unique puzzles, but the second and the sixth have no solution, and the third has several.
pub fn mixed() -> Vec<String> {
    let mut puzzles = lines("minimal.txt")[..7].to_vec();
    let unsolvable = format!("12345678.{}9{}", ".".repeat(8), ".".repeat(63));
    puzzles[1] = unsolvable.clone();
    puzzles[2] = puzzles[2].replacen(char::is_numeric, ".", 1);
    puzzles[5] = unsolvable;
    puzzles
}

#[test]
fn answers_are_matched_by_order_or_by_puzzle() {
    let (plain, paired) = (
        each(|_, _, solution| format!("{solution}\n")),
        each(|_, puzzle, solution| format!("{puzzle}:1:{solution}\n")),
    );
    let drawn = each(|id, _, solution| format!("Solution {id}:\n{}\n", bare_rows(solution)));
    for answers in [
        &plain,
        &format!("My solver 1.0\n{plain}12 solved, 0 failed in 0.1 s\n"),
        &reversed(&paired),
        &drawn,
    ] {
        assert!(check(answers, &[]).exits(0).err.contains("12 of 12 right"), "{answers}");
    }
    assert_eq!(check(&reversed(&plain), &[]).exits(1).column("problem"), ["wrong-solution"; 12]);
    assert_eq!(
        check(&plain.replace(&records()[3].1, "No solution"), &[]).exits(1).column("line"),
        ["4"]
    );
    assert!(run_on(&plain, &["check"]).exits(0).err.contains("only full grids"));
}

#[test]
fn too_few_or_too_many_answers_fail_and_say_where_they_part() {
    let plain = each(|_, _, solution| format!("{solution}\n"));
    let skipping = check(&plain.replace(&format!("{}\n", records()[4].1), ""), &[]).exits(1).err;
    assert!(
        skipping.contains("nothing for 1 of the puzzles, from -:5 on")
            && skipping.contains("11 of 12 right"),
        "{skipping}"
    );
    assert!(check(&plain.repeat(2), &[]).exits(1).err.contains("12 too many, from line 13 on"));
    let paired = each(|_, puzzle, solution| {
        if puzzle == records()[2].0 { String::new() } else { format!("{puzzle},{solution}\n") }
    });
    assert!(
        check(&paired, &[])
            .exits(1)
            .err
            .contains("matched by puzzle, has nothing for 1 of the puzzles, from -:3 on")
    );
}

#[test]
fn a_missing_prediction_counts_as_wrong_in_the_summary_and_the_report() {
    let row = |id: usize, puzzle: &str, solution: &str| {
        format!("{puzzle},{},{}\n", [solution, "", &"5".repeat(81), solution][id % 4], id % 2)
    };
    let (folder, input) = (Folder::new(), format!("puzzle,prediction,odd\n{}", each(row)));
    let ran =
        run_on(input, &["check", "--by=odd", "--report", &folder.path("score.json")]).exits(1);
    assert!(ran.err.contains("6 of 12 right (50.00%)"), "{}", ran.err);
    let report: Value = serde_json::from_str(&folder.read("score.json")).unwrap();
    assert_eq!([&report["share_right"], &report["groups"][1]["share_right"]], [0.5; 2]);
    assert_eq!(
        [&report["missing"], &report["offending"], &report["groups"][1]["missing"]],
        [3, 6, 3]
    );
}

#[test]
fn banners_totals_and_wrappers_are_no_answers() {
    let plain = each(|_, _, solution| format!("{solution}\n"));
    let table = each(|_, puzzle, solution| format!("{puzzle},{solution}\n"));
    let solutions = Vec::from_iter(plain.lines());
    let chatter = "guess 7 failed, backtracking\n".repeat(2000);
    for answers in [
        format!("Solver v1.2\npuzzle,solution\n{table}12 solved in 3 ms\n"),
        format!("Solver: using multiple threads\n{plain}none failed\n"),
        json!({ "solutions": solutions }).to_string(),
        format!("{:#}", json!({ "version": 1, "solutions": solutions })),
        each(|id, _, solution| format!("{chatter}{id}: \x1b[32m{solution}\x1b[0m in 0.25 ms\r\n")),
        each(|_, puzzle, solution| {
            format!("Solving\n{}got\n{}", bare_rows(puzzle), bare_rows(solution))
        }),
        reversed(&each(|_, puzzle, solution| format!("{solution} solves {puzzle}.\n"))),
        run_on(&table, &["solve", "--format=grid"]).out,
    ] {
        assert!(check(&answers, &[]).exits(0).err.contains("12 of 12 right"), "{answers}");
    }
}

#[test]
fn odd_lines_cost_only_their_own_puzzles() {
    let (folder, file) = (Folder::new(), corpus("minimal.txt"));
    let solutions = run(&["solve", &file, "--format=lines"]).out;
    let mut random = Random::new(36, 0);
    let mut answers = String::new();
    let mut spoilt = Vec::new();
    for (solution, line) in solutions.lines().zip(1..) {
        let is_in_gap = (1000..1500).contains(&line);
        let (text, is_right) = match random.below(40) {
            _ if is_in_gap => (String::new(), false),
            0 => (String::new(), false),
            1 => (format!("Puzzle {line}: no solution\n"), false),
            2 => (format!("{}\n", &solution[1..]), false),
            3 => (String::from_iter(solution.chars().rev()) + "\n", false),
            4 => (format!("warning: cache lookup failed\n{solution}\n"), true),
            5 => (format!("{}\n{solution}\n", "123456789".repeat(9)), true),
            6 => (format!("{solution}\n{solution}\n"), true),
            _ => (format!("{solution}\n"), true),
        };
        answers += &text;
        if !is_right {
            spoilt.push(line.to_string());
        }
    }
    let ran = run(&["check", &file, "--answers", &folder.write("answers", answers)]).exits(1);
    assert_eq!(ran.column("line"), spoilt);
}

#[test]
fn a_solver_may_list_every_solution_and_say_nothing_of_an_unsolvable_puzzle() {
    let (folder, puzzles) = (Folder::new(), mixed().join("\n"));
    let all = run_on(&puzzles, &["solve", "--all", "--format=lines"]).out;
    assert!(all.lines().count() > 8);
    for answers in
        [all.clone(), all.replace("unsolvable", ""), run_on(&puzzles, &["solve", "--all"]).out]
    {
        let scores = folder.path("scores.csv");
        let flags = ["check", "--answers", &folder.write("answers", answers), "--scores", &scores];
        let ran = run_on(&puzzles, &flags).exits(1);
        assert_eq!(ran.column("problem"), ["unsolvable", "multiple", "unsolvable"]);
        assert!(ran.err.contains("5 of 7 right") && !ran.err.contains("ninefold:"), "{}", ran.err);
    }
}

#[test]
fn a_reply_is_read_alike_wherever_it_is_stored() {
    let folder = Folder::new();
    let reply = |puzzle: &str, solution: &str| {
        let wrong = String::from_iter(solution.chars().rev());
        format!(
            "{{From {puzzle}}}, I tried {wrong}.\n<answer>{}</answer>",
            bare_rows(solution).trim()
        )
    };
    for prompt in ["", "Solve this: "] {
        let log = each(|_, puzzle, solution| {
            format!(
                "{}\n",
                json!({ "puzzle": format!("{prompt}{puzzle}"), "reply": reply(puzzle, solution) })
            )
        });
        run_on(&log, &["check", "--solution-column=reply"]).exits(0);
        check(&log, &["--solution-column=reply"]).exits(0);
        // Moving the grid would write over the words around it.
        run_on(&log, &["shuffle", "--solution-column=reply", "--seed=1"]).exits(2);
        let file = folder.write("log.jsonl", log);
        run(&["filter", &file, "-o", &folder.path("log.parquet")]).exits(0);
        run(&["check", &folder.path("log.parquet"), "--solution-column=reply"]).exits(0);
    }
    let alone = each(|id, own, solution| {
        format!("{}\n", json!({ "id": id, "reply": reply(own, solution) }))
    });
    check(&alone, &["--solution-column=reply"]).exits(0);
}

#[test]
fn scores_tell_mistakes_apart() {
    let (puzzle, solution) = records().swap_remove(0);
    let changed = |at: usize| {
        let other = if &solution[at..=at] == "1" { "2" } else { "1" };
        format!("{}{other}{}", &solution[..at], &solution[at + 1..])
    };
    let (blank, clue) = (puzzle.find('0').unwrap(), puzzle.find(|cell| cell != '0').unwrap());
    let tries = [&solution, &changed(blank), &changed(clue), &puzzle, "no idea", ""];
    let input = format!(
        "puzzle,prediction\n{}oops,\n",
        tries.map(|own| format!("{puzzle},{own}\n")).concat()
    );
    let folder = Folder::new();
    run_on(input, &["check", "--scores", &folder.path("scores.csv")]).exits(1);
    let text = folder.read("scores.csv");
    assert!(text.starts_with("file,line,puzzle,verdict,mistake,share\n"));
    let column = |name: &str| Vec::from_iter(rows(&text).iter().map(|row| row[name].clone()));
    assert_eq!(
        column("verdict"),
        ["right", "wrong", "wrong", "wrong", "wrong", "wrong", "invalid"]
    );
    assert_eq!(
        column("mistake"),
        ["", "clash", "changed-clue", "incomplete", "unreadable", "unreadable", ""]
    );
    let blanks = puzzle.matches('0').count() as f64;
    let right = column("share")
        .into_iter()
        .flat_map(|share| share.parse::<f64>())
        .map(|share| (share * blanks).round());
    assert_eq!(Vec::from_iter(right), [blanks, blanks - 1.0, blanks - 1.0, 0.0, 0.0, 0.0]);
}
