//! Comparing and gating another program.

#[cfg(unix)]
use serde_json::Value;

#[cfg(unix)]
use crate::samples::{each, records};
use crate::support::*;

pub fn reversed(lines: &str) -> String {
    lines.split_inclusive('\n').rev().collect()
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
    let chatty = ["puzzle,guesses", "guesses"].map(|columns| {
        let text = format!("My solver 1.0\n{}3000 solved in 3 ms\n", counted(columns));
        folder.write(&format!("{columns}.txt"), text)
    });
    for more in [&[][..], &["--sample=300", "--seed=1"]] {
        let row = |flag: &str| {
            let mut row =
                run(&[&["compare", &file, "--format=csv", "--strategy=locked", flag], more]
                    .concat())
                .exits(0)
                .rows()
                .remove(1);
            row.retain(|name, _| {
                !["mean_fills", "mean_nanos", "mean_nanos_high", "engine", "spelling"]
                    .contains(&&**name)
            });
            row
        };
        for counts in
            [&shuffled, &alone, &numbered, &chatty[0], &chatty[1], &folder.path("a.parquet")]
        {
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
    assert!(bench("cat {}", &["--against", &right]).exits(1).err.contains("4x4.txt:1: it printed"));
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

/// Gates a shell `pipeline` after our own solutions of `puzzles`, for the fewest rounds.
#[cfg(unix)]
fn gate(puzzles: &str, pipeline: &str, more: &[&str]) -> Ran {
    let solver = format!("'{PROGRAM}' solve {{}} -q --format lines {pipeline}");
    run(&[&["bench", puzzles, "--seconds=0", "--solver", &solver], more].concat())
}

#[cfg(unix)]
#[test]
fn the_gate_needs_a_solution_of_every_puzzle_that_has_one() {
    let folder = Folder::new();
    let mixed = folder.write("mixed.txt", crate::answers::mixed().join("\n"));
    for right in ["", "| grep -v unsolvable", "| sort", "| sed 's/.*/Answer: & (failed 0)/'"] {
        gate(&mixed, right, &[]).exits(0);
    }
    let false_claim = format!("| sed '2s/.*/{}/'", "123456789".repeat(9));
    for (wrong, fault) in [
        ("| sed 3d", "mixed.txt:3: it printed no answer"),
        ("| sed '5y/12/21/'", "mixed.txt:5: it printed "),
        ("| sed '3s/.*/timeout/'", "mixed.txt:3: it printed \"timeout\""),
        (&false_claim, "mixed.txt:2: it printed 123456789"),
    ] {
        let ran = gate(&mixed, wrong, &[]).exits(1);
        assert!(ran.err.contains(fault), "{wrong}: {}", ran.err);
    }
    let none = folder.write("none.txt", format!("11{}", ".".repeat(79)));
    gate(&none, "", &["--quiet"]).refused("no answer could be checked");
}

#[cfg(unix)]
#[test]
fn answers_that_were_in_order_must_stay_so() {
    let folder = Folder::new();
    let puzzles = folder.write("plain.txt", each(|_, puzzle, _| format!("{puzzle}\n")));
    let (in_order, sorted) = (folder.path("in-order.json"), folder.path("sorted.json"));
    gate(&puzzles, "", &["--save", &in_order]).exits(0);
    gate(&puzzles, "| sort", &["--save", &sorted]).exits(0);
    let ran = gate(&puzzles, "| sort", &["--baseline", &in_order, "--format=json"]).exits(1);
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(report["verdict"], "regression");
    assert!(ran.err.contains("plain.txt:2: it printed"), "{}", ran.err);
    gate(&puzzles, "| sort -r", &["--baseline", &sorted]).exits(3);

    let saved: Value = serde_json::from_str(&folder.read("sorted.json")).unwrap();
    assert!(!saved["build"]["sha256"].as_str().unwrap().starts_with("e3b0c442"));
}

#[cfg(unix)]
#[test]
fn a_solver_is_given_no_solutions() {
    let folder = Folder::new();
    let csv = folder.write(
        "a.csv",
        format!("puzzle,solution\n{}", each(|_, own, solution| format!("{own},{solution}\n"))),
    );
    let drawn =
        each(|_, own, solution| [own, solution].map(crate::samples::bare_rows).join("\n") + "\n");
    let mut files = vec![csv.clone(), folder.write("drawn.txt", drawn)];
    for name in ["a.jsonl", "a.csv.gz", "a.parquet", "a.npz"] {
        run(&["solve", &csv, "--columns=puzzle,solution", "-o", &folder.path(name)]).exits(0);
        files.push(folder.path(name));
    }
    for file in &files {
        let given = folder.path("given");
        gate(file, &format!("; test -e '{given}' || cp {{}} '{given}'"), &[]).exits(0);
        let checked = run(&["check", &given]);
        assert!(
            checked.err.contains("12 records") && !checked.err.contains("(100.00%)"),
            "{file}: {}",
            checked.err
        );
        assert!(
            !String::from_utf8_lossy(&std::fs::read(&given).unwrap()).contains(&records()[0].1)
        );
        std::fs::remove_file(given).unwrap();
        run(&["bench", file, "--seconds=0", "--solver", "cat {}"]).exits(1);
    }
}
