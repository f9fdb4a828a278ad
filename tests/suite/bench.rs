//! `ninefold bench`: everything but its times. Verdicts on times are tested beside their code.

#[cfg(unix)]
use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::support::*;

const LAZY: &str = if cfg!(windows) { "lazy=type {}" } else { "lazy=cat {}" };

fn bench(file: &str, flags: &[&str]) -> Ran {
    run(&[&["bench", file, "--seconds", "0"], flags].concat())
}

#[test]
fn answers_and_guesses_are_judged_on_any_machine() {
    let (folder, file) = (Folder::new(), corpus("hard.txt"));
    assert!(bench(&file, &["--save", &folder.path("saved")]).exits(0).err.contains("too noisy"));
    let mut saved: Value = serde_json::from_str(&folder.read("saved")).unwrap();
    assert_eq!((&saved["version"], &saved["corpora"][0]["puzzles"]), (&json!(1), &json!(500)));
    saved["cpu"] = json!("another CPU");
    let elsewhere = folder.write("elsewhere", saved.to_string());
    assert!(bench(&file, &["--baseline", &elsewhere]).exits(3).out.contains("another machine"));

    let retuned = ["--baseline", &elsewhere, "--strategy", "locked"];
    assert!(bench(&file, &retuned).exits(1).out.contains("guesses, up from"));
    bench(&file, &[&retuned[..], &["--allow-more-guesses"]].concat()).exits(3);

    saved["corpora"][0]["answers"] = json!("other answers");
    assert!(
        bench(&file, &["--baseline", &folder.write("other", saved.to_string())])
            .exits(1)
            .out
            .contains("answers disagree")
    );
    let mut more = saved["corpora"][0].clone();
    (more["name"], more["sha256"]) = (json!("gone"), json!("other puzzles"));
    saved["corpora"].as_array_mut().unwrap().push(more);
    let ran = bench(&file, &["--baseline", &folder.write("more", saved.to_string())]);
    assert!(ran.out.contains("not checked: gone"));
    bench(&corpus("easy.txt"), &["--baseline", &elsewhere]).refused("no corpus with these puzzles");
    bench(&file, &["--baseline", &folder.write("later", "{\"version\": 2}")])
        .refused("baseline version 2");
}

#[test]
fn a_baseline_that_is_compressed_by_its_name_opens_again() {
    let (folder, file) = (Folder::new(), corpus("hard.txt"));
    bench(&file, &["--save", &folder.path("saved.json.gz")]).exits(0);
    let retuned = ["--baseline", &folder.path("saved.json.gz"), "--strategy", "locked"];
    assert!(bench(&file, &retuned).exits(1).out.contains("guesses, up from"));
}

#[test]
fn a_stored_baseline_still_opens_and_matches_the_built_in_suite() {
    let ran = run(&[
        "bench",
        "--seconds",
        "0",
        "--threads",
        "2",
        "--allow-more-guesses",
        "--baseline",
        &path("crates/bench/fixtures/baseline-v1.json"),
    ]);
    let out = ran.exits(3).out;
    assert!(out.contains("answers and guesses hold") && out.contains("not checked: braid"));
}

#[test]
fn another_build_takes_turns_and_anything_else_is_refused() {
    let file = corpus("shapes/6x6.txt");
    // Two rounds are too few for a verdict on time.
    assert!(bench(&file, &["--against", PROGRAM]).exits(3).out.contains("change side by side"));
    let other = if cfg!(windows) { "hostname" } else { "true" };
    assert!(bench(&file, &["--against", other]).exits(2).err.contains("did not answer"));
}

#[test]
fn a_peer_must_print_the_solutions() {
    let folder = Folder::new();
    let file = folder.write("a $(name); 'too'.txt", lines("easy.txt")[..50].join("\n"));
    let (printing, writing) = (
        format!("printing=\"{PROGRAM}\" solve {{}} --format lines"),
        format!("writing=\"{PROGRAM}\" solve - -o {{out}} < '{{}}'"),
    );
    let ran = bench(
        &file,
        &[
            "--peer",
            &printing,
            "--peer",
            &writing,
            "--format",
            "markdown",
            "--plot",
            &folder.path("plot"),
        ],
    )
    .exits(0);
    assert!(
        ran.out.contains("| ninefold | printing | writing |")
            && folder.read("plot").contains("writing")
    );
    assert!(bench(&file, &["--peer", LAZY]).exits(1).out.contains(".txt:1: it printed"));
    let multiple = corpus("multiple.txt");
    bench(&multiple, &["--peer", &printing]).exits(0);
    assert!(bench(&multiple, &["--peer", LAZY]).exits(1).out.contains(".txt:1: it printed"));
}

#[cfg(unix)]
#[test]
fn a_build_in_the_current_folder_is_found_and_runs_the_whole_suite() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(PROGRAM, folder.path("old")).unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(["bench", "--seconds", "0", "--against", "old"]).current_dir(folder.root());
    let out = finish(&mut command, b"").exits(3).out;
    assert!(["crook", "25x25", "npz-in", "grid-out"].iter().all(|row| out.contains(row)));
    assert!(!out.contains("not checked"), "{out}");
}

#[cfg(unix)]
#[test]
fn an_older_build_is_compared_on_the_tasks_that_it_knows() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    // It passes requests on, but stops at one task, as a build that lacks it would.
    let script = format!(
        "#!/bin/sh\nwhile read -r request; do\n\
         case $request in *'\"counting\"'*) exit;; esac; echo \"$request\"\n\
         done | '{PROGRAM}' \"$@\"\n"
    );
    let older = folder.write("older", script);
    std::fs::set_permissions(&older, PermissionsExt::from_mode(0o755)).unwrap();
    let out = run(&["bench", "--quick", "--seconds", "0", "--against", &older]).exits(3).out;
    let unchecked =
        Vec::from_iter(out.lines().filter_map(|line| line.strip_prefix("not checked: ")));
    let lacking = ["counting", "loose-pencilmarks"];
    assert_eq!(unchecked, lacking.map(|name| format!("{name}, which the older record lacks")));
    assert!(out.contains("\n16x16-easy") && !out.contains("\nminimal"), "{out}");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_temporary_folder() {
    let (folder, file) = (Folder::new(), corpus("shapes/6x6.txt"));
    let mut command = Command::new(PROGRAM);
    command.args(["bench", &file, "--seconds", "600"]).env("TMPDIR", folder.root());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(folder.files().len(), 1);
    Command::new("kill").arg(child.id().to_string()).status().unwrap();
    assert!(!child.wait().unwrap().success() && folder.files().is_empty());
}

#[test]
fn a_history_shows_where_a_slowdown_came() {
    let folder = Folder::new();
    let released = path("crates/bench/fixtures/baseline-v1.json");
    let recorded: serde_json::Value =
        serde_json::from_str(&std::fs::read_to_string(&released).unwrap()).unwrap();
    let mut files = Vec::new();
    for (day, factor) in [(3, 1.3), (1, 1.0), (4, 1.3), (2, 1.0)] {
        let mut record = recorded.clone();
        record["date"] = format!("2026-01-0{day}T12:00:00Z").into();
        record["label"] = format!("<day {day}>").into();
        let rounds = record["corpora"][0]["rounds"].as_array_mut().unwrap();
        for sample in rounds.iter_mut().flat_map(|round| round.as_array_mut().unwrap()) {
            sample["end_to_end"] =
                ((sample["end_to_end"].as_f64().unwrap() * factor) as u64).into();
        }
        files.push(folder.write(&format!("{day}.json"), record.to_string()));
    }
    let plot = folder.path("trend.svg");
    let mut arguments = vec!["bench", "--format=csv", "--plot", &plot, "--history", &released];
    arguments.extend(files.iter().map(String::as_str));
    let ran = run(&arguments).exits(0);
    assert_eq!(ran.rows().len(), 5 * recorded["corpora"].as_array().unwrap().len());
    assert_eq!(ran.column("label")[..5], ["", "<day 1>", "<day 2>", "<day 3>", "<day 4>"]);
    assert_eq!(ran.column("verdict")[..7], ["", "pass", "pass", "regression", "pass", "", "pass"]);
    assert!(folder.read("trend.svg").contains("&lt;day 3&gt;"));
}

#[test]
fn a_saved_run_has_its_origin_and_its_figures_are_data() {
    let (folder, file) = (Folder::new(), corpus("shapes/4x4.txt"));
    let saved = folder.path("saved.json");
    let ran = run(&[
        "bench",
        &file,
        "--seconds=0",
        "--save",
        &saved,
        "--label",
        "a,b",
        "--format",
        "json",
    ])
    .exits(0);
    let report: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!([&report["verdict"], &report["rows"][1]["measure"]], ["pass", "end to end"]);
    let history = run(&["bench", "--history", &saved, "--format=csv"]).exits(0);
    assert_eq!(history.column("label"), ["a,b"]);
    assert_eq!(history.column("date")[0].len(), "2026-01-31T12:00:00Z".len());
    let ran = run(&["bench", &file, "--seconds=0", "--baseline", &saved, "--format=csv"]).exits(3);
    assert_eq!(ran.column("best_nanos_before")[1], report["rows"][1]["best_nanos"].to_string());
}
