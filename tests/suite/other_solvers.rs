//! Checking, comparing and gating another program.

use serde_json::Value;

use crate::samples::{bare_rows, each, records};
use crate::support::*;

fn check(answers: &str, flags: &[&str]) -> Ran {
    let (folder, puzzles) = (Folder::new(), each(|_, puzzle, _| format!("{puzzle}\n")));
    run_on(puzzles, &[&["check", "--answers", &folder.write("answers", answers)], flags].concat())
}

fn reversed(lines: &str) -> String {
    lines.split_inclusive('\n').rev().collect()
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
        skipping.contains("from -:12 on")
            && skipping.contains("answers:5 is the first that does not fit its puzzle, -:5"),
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
fn counts_from_a_file_give_the_row_of_their_strategy() {
    let (folder, file) = (Folder::new(), corpus("minimal.txt"));
    let counted = |columns| run(&["solve", &file, "--strategy=crook", "--columns", columns]).out;
    let own = counted("puzzle,guesses");
    let shuffled = folder.write(
        "shuffled.csv",
        format!("puzzle,guesses\n{}", reversed(own.split_once('\n').unwrap().1)),
    );
    let (alone, numbered) = (
        folder.write("alone.csv", counted("guesses")),
        folder.write("numbered.csv", counted("line,guesses")),
    );
    run(&[
        "solve",
        &file,
        "--strategy=crook",
        "--columns=guesses",
        "-o",
        &folder.path("a.parquet"),
    ])
    .exits(0);
    for more in [&[][..], &["--sample=300", "--seed=1"]] {
        let row = |flag: &str| {
            let mut row =
                run(&[&["compare", &file, "--format=csv", "--strategy=locked", flag], more]
                    .concat())
                .exits(0)
                .rows()
                .remove(1);
            row.retain(|name, _| {
                !["mean_fills", "mean_nanos", "engine", "spelling"].contains(&&**name)
            });
            row
        };
        for counts in [&shuffled, &alone, &numbered, &folder.path("a.parquet")] {
            assert_eq!(
                row(&format!("--counts=crook={counts}")),
                row("--strategy=crook"),
                "{counts}"
            );
        }
    }
    let off = folder.write(
        "off.csv",
        counted("guesses")
            .lines()
            .enumerate()
            .map(|(at, own)| format!("{own}{}\n", if at == 7 { "1" } else { "" }))
            .collect::<String>(),
    );
    let both = [format!("--counts=a={alone}"), format!("--counts=b={off}")];
    let ran = run(&[
        "compare",
        &file,
        &both[0],
        &both[1],
        "--per-puzzle",
        &folder.path("rows.csv"),
        "--html",
        &folder.path("a.html"),
    ])
    .exits(0);
    assert!(
        ran.err.contains(&format!("b first differs from a at {file}:7"))
            && !ran.out.contains("locked"),
        "{}",
        ran.err
    );
    assert!(
        run(&["compare", &corpus("hard.txt"), &format!("--counts=a={shuffled}")])
            .exits(2)
            .err
            .contains("has nothing for")
    );
}

#[cfg(unix)]
#[test]
fn a_command_is_gated_on_its_answers_and_stopped_with_its_children() {
    let (folder, file) = (Folder::new(), corpus("shapes/4x4.txt"));
    let bench = |solver: &str, more: &[&str]| {
        run(&[&["bench", &file, "--seconds=0", "--solver", solver], more].concat())
    };
    let (right, saved) = (format!("'{PROGRAM}' solve {{}} -o {{out}}"), folder.path("saved.json"));
    let ran = bench(&right, &["--save", &saved, "--peer", &format!("twin={right}")]).exits(0);
    assert!(
        ran.out.contains("start-up")
            && (ran.out.contains("x, ") || ran.out.contains("too noisy for a ratio"))
            && folder.read("saved.json").contains("\"twin\""),
        "{}",
        ran.out
    );
    // Two rounds are too few to judge time.
    assert!(bench(&right, &["--baseline", &saved]).exits(3).out.contains("answers hold"));
    bench(&right, &["--against", &right]).exits(3);
    assert!(
        run(&["bench", &file, "--baseline", &saved])
            .exits(2)
            .err
            .contains("was made with --solver")
    );
    assert!(bench("cat {}", &["--against", &right]).exits(1).out.contains("its output lacks"));
    assert!(
        bench(&right, &["--against", "false {}"]).exits(2).err.contains("nothing to compare with")
    );
    assert!(
        bench("echo no such option {} >&2; exit 7", &[]).exits(1).out.contains("| no such option")
    );

    // While the child lives, it holds the pipe open, and reading would not end.
    let pipe = folder.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || std::fs::read(pipe).unwrap()
    });
    let hanging = format!("echo thinking; sleep 1000 > '{pipe}' & wait # {{}}");
    let out = bench(&hanging, &["--timeout=1"]).exits(1).out;
    assert!(
        out.contains("stopped after 1 s")
            && out.contains("| thinking")
            && reader.join().unwrap().is_empty(),
        "{out}"
    );
}
