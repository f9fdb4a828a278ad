//! A loss, a doubt or an unchecked answer never ends with exit 0.

use model::Random;
use serde_json::{Value, json};

use crate::support::*;

/// Some puzzles, each with its solution.
fn solved(count: usize) -> Vec<(String, String)> {
    let rows = rows(GRADED).into_iter().take(count);
    rows.map(|row| (row["puzzle"].clone(), row["solution"].clone())).collect()
}

fn table(header: &str, row: impl Fn(usize, &str, &str) -> String) -> String {
    let rows = solved(6)
        .into_iter()
        .enumerate()
        .map(|(at, (puzzle, solution))| row(at, &puzzle, &solution) + "\n");
    format!("{header}\n{}", String::from_iter(rows))
}

#[test]
fn what_is_no_puzzle_is_not_solved() {
    let dates = String::from_iter((1..=10).map(|day| format!("2024-01-{day:02}\n")));
    run_on(dates, &["solve"]).refused("no puzzle found");
    let coded = table("task,solution", |_, puzzle, solution| {
        format!("{}z,{solution}", puzzle.replace('.', "2e"))
    });
    run_on(&coded, &["solve"]).refused("no puzzle can be read in \"task\"");
    run_on(&coded, &["solve", "--puzzle-column=solution"]).exits(0);
    let puzzle = &lines("easy.txt")[0];
    run_on(format!("SQLite format 3\0\n{puzzle}\n"), &["solve"]).refused("SQLite");
    run_on(format!("\x01\x02\x03\n{puzzle}\n"), &["solve"]).refused("a binary file");
    let cut = run_on(format!("first 1..4.6...2..9.\nnext {puzzle}\n"), &["solve"]).exits(1);
    assert_eq!(cut.column("status"), ["invalid", "unique"]);
    let link = run_on(format!("https://a.example/?s={puzzle}&d=3\n"), &["solve"]).exits(0);
    assert_eq!(link.column("puzzle"), [puzzle.as_str()]);
}

#[test]
fn check_passes_only_what_it_has_checked() {
    let half = table("puzzle,solution", |at, puzzle, solution| {
        format!("{puzzle},{}", solution.repeat(at % 2))
    });
    assert_eq!(run_on(&half, &["check"]).exits(1).column("line"), ["2", "4", "6"]);
    run_on(&half, &["check", "--ignore-column=solution"]).exits(0);
    for (name, value) in [("label", "4.30021E+80"), ("answer", &"QUJD".repeat(14))] {
        let spoilt = table(&format!("puzzle,{name}"), |_, puzzle, _| format!("{puzzle},{value}"));
        assert_eq!(run_on(spoilt, &["check"]).exits(1).rows().len(), 6);
    }
    run_on(table("puzzle,solutions", |_, puzzle, _| format!("{puzzle},1")), &["check"]).exits(0);
}

#[test]
fn solutions_are_not_excluded_by_puzzles() {
    let folder = Folder::new();
    let both = |_, puzzle: &str, solution: &str| format!("{puzzle},{solution}");
    let test = folder.write("test.csv", table("question,answer", both));
    let arguments = ["dedupe", "--puzzle-column=solution", "--exclude", &test, "-q"];
    run_on(table("puzzle,solution", both), &arguments).refused("none could match");
}

#[test]
fn nothing_around_json_records_is_dropped() {
    let [a, b] = [0, 1].map(|at| lines("easy.txt")[at].clone());
    let wrapped = json!({"author": "x", "data": {"puzzles": [{"puzzle": a}, {"puzzle": b}], "z": 1}, "year": 2000});
    let copy = run_on(wrapped.to_string(), &["dedupe"]).exits(0).out;
    assert_eq!(serde_json::from_str::<Value>(&copy).unwrap(), wrapped);
    run_on(wrapped.to_string(), &["solve", "--append=status"]).refused("--ignore-column author");
    let counted = |second| format!(r#"{{"puzzles": ["{a}", "{second}"], "count": 2, "n": 9}}"#);
    assert!(run_on(counted(&b), &["dedupe"]).exits(0).out.contains(r#""count": 2"#));
    run_on(counted(&a), &["dedupe", "-q"]).refused("--ignore-column count");
    run_on(counted(&a), &["dedupe", "--ignore-column=count"]).exits(0);
    for (document, name) in [
        (format!(r#"{{"train": ["{a}"], "test": ["{b}"]}}"#), "test"),
        (
            format!(
                r#"{{"train": {{"a1": {{"puzzle": "{a}"}}}}, "test": {{"b1": {{"puzzle": "{b}"}}}}}}"#
            ),
            "test",
        ),
        (format!(r#"{{"meta": {{"v": 1}}, "puzzles": {{"p0": "{a}", "p1": "{b}"}}}}"#), "meta"),
    ] {
        assert_eq!(run_on(&document, &["solve"]).exits(0).column("puzzle"), [&*a, &b]);
        for job in [&["dedupe"][..], &["solve", "--append=status"]] {
            run_on(&document, job).refused(&format!("--ignore-column {name}"));
            let out = run_on(&document, &[job, &["--ignore-column", name]].concat()).exits(0).out;
            assert!(out.contains(&a) && out.contains(&b));
        }
    }
}

#[test]
fn a_condition_keeps_just_the_records_that_meet_it() {
    let count = |input: &str, arguments: &[&str]| {
        run_on(input, &[&["filter"], arguments].concat()).exits(0).out.lines().count()
    };
    let own = table("puzzle,se,clues", |_, puzzle, _| format!("{puzzle},9.9,40"));
    for (condition, name) in [("se>=9.5", "se"), ("clues>=35", "clues"), ("line<clues", "")] {
        let ran = run_on(&own, &["filter", "--where", condition]);
        if name.is_empty() {
            ran.exits(0);
        } else {
            ran.refused(&format!("write input_{name} or ninefold_{name}"));
        }
    }
    assert_eq!(count(&own, &["--where=input_se>=9.5"]), 7);
    assert_eq!(count(&own, &["--where=ninefold_se>=9.5"]), 1);
    run_on(&own, &["check", "--by=clues"]).refused("write input_clues or ninefold_clues");

    // A 4x4 with one clue has 72 solutions.
    let open = "1...............\n";
    for (condition, kept) in
        [("=2", 0), (">=3", 1), ("=72", 1), (">72", 0), ("<100", 1), ("!=72", 0)]
    {
        assert_eq!(count(open, &[&format!("--where=solutions{condition}")]), kept, "{condition}");
    }
    run_on(open, &["filter", "--limit=1", "--where=status=unique"]).refused("cannot tell");
    assert_eq!(count(open, &["--max-guesses=0", "--where=guesses=0"]), 0);
    run_on(open, &["filter", "--max-guesses=0", "--where=guesses<5", "-q"]).exits(3);
    assert_eq!(count(open, &["--max-guesses=0", "--where=guesses<5", "--where=clues>1"]), 0);
}

#[test]
fn a_rating_past_its_scale_is_high() {
    let hard = corpus("hard.txt");
    let deep = run(&["filter", &hard, "--where=te_depth=2"]).out.lines().next().unwrap().to_owned();
    for (condition, kept) in [("braid>=5", 1), ("braid<30", 0), ("braid!=4", 1), ("braid=", 1)] {
        assert_eq!(
            run_on(&deep, &["filter", "--where", condition]).exits(0).out.lines().count(),
            kept,
            "{condition}"
        );
    }
}

#[test]
fn a_run_that_fails_or_makes_nothing_leaves_older_files() {
    let folder = Folder::new();
    let old = folder.write("old.txt", "old\n");
    run(&["generate", "-n5", "--clues=17", "--budget=100", "--seed=1", "-o", &old]).exits(1);
    run(&["filter", &corpus("hard.txt"), "--where=se>=9", "--rating-budget=1", "-o", &old])
        .exits(3);
    if cfg!(target_os = "linux") {
        run(&["check", &corpus("easy.txt"), "--clean", &old, "--report=/dev/full"]).exits(2);
        run(&["compare", &corpus("easy.txt"), "--per-puzzle", &old, "-o", "/dev/full"]).exits(2);
    }
    assert_eq!(folder.read("old.txt"), "old\n");
    assert_eq!(folder.files().len(), 1);
}

#[test]
fn no_output_is_other_than_its_name_says() {
    let folder = Folder::new();
    let easy = corpus("easy.txt");
    for (command, flag, name) in [
        ("solve", "-o", "a.svg"),
        ("filter", "-o", "a.xml"),
        ("dedupe", "--dropped", "a.db"),
        ("canon", "-o", "a.html.gz"),
        ("steps", "-o", "a.tex"),
        ("explain", "-o", "a.md"),
        ("check", "--report", "a.csv"),
        ("check", "--clean", "a.png"),
        ("compare", "--html", "a.pdf"),
        ("compare", "--plot", "a.html"),
        ("compare", "-o", "a.html"),
        ("bench", "--save", "a.csv"),
    ] {
        run(&[command, &easy, flag, &folder.path(name)]).refused("files cannot be written");
    }
    run(&["solve", &easy, "--format=csv", "-o", &folder.path("a.xlsx")])
        .refused("files cannot be written");
    assert!(folder.files().is_empty());
}

#[test]
#[cfg(unix)]
fn an_input_that_changes_ends_the_run() {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    let puzzles = lines("easy.txt");
    let path = folder.write("moving.txt", format!("{}\n", puzzles[0]).repeat(20_000));
    let mut file = std::fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut child = Command::new(PROGRAM)
        .args(["solve", &path])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The run has begun, and cannot end while its pipe is full.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    file.write_all(puzzles[1].as_bytes()).unwrap();
    Ran::of(child.wait_with_output().unwrap()).refused("changed while it was being read");
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_past_its_limit_is_refused_in_little_memory() {
    let folder = Folder::new();
    let puzzle = &lines("easy.txt")[0];
    let members = String::from_iter((0..20_000).map(|key| format!("\"p{key}\": \"{puzzle}\", ")));
    let map = folder.write("map.json", format!("{{{members}"));
    std::fs::File::options().write(true).open(&map).unwrap().set_len(3 << 29).unwrap();
    let limited = |script: &str| {
        let script = format!("ulimit -v 400000; {script} --threads 1");
        finish(std::process::Command::new("sh").args(["-c", &script, PROGRAM, &map]), b"")
    };
    limited(r#""$0" solve "$1""#).refused("limit of 1 GiB");
    limited(r#"cat "$1" | "$0" solve"#).refused("memory");
    limited(r#""$0" solve --regions "$1""#).refused("limit of 1 MiB");
}

/// Values that some format, or a careless writer, would change.
fn awkward_value(random: &mut Random) -> Value {
    let values = [
        json!("Müller, \"M\""),
        json!("two\nlines"),
        json!("tab\tand;semicolon"),
        json!(" padded "),
        json!("007"),
        json!("-1,5"),
        json!("1e5"),
        json!("r1c2=3"),
        json!("diagonal"),
        json!(9_007_199_254_740_993_u64),
        json!(u64::MAX),
        json!(-0.1),
        json!(1e300),
        json!(true),
        json!([1, 2, 3]),
        json!([[0, 2], [5]]),
        json!(["a", null]),
        json!({"inner": {"x": 1}}),
        json!(null),
    ];
    values[random.below(values.len())].clone()
}

/// A value as any format of text would spell it.
fn spelt(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }
}

#[test]
fn every_rewrite_stops_or_gives_back_every_value() {
    const NAMES: [&str; 9] = ["id", "status", "Line", "note", "a b", "é", "x,y", "type", "moves"];
    const JOBS: [&[&str]; 5] = [
        &["filter", "-o"],
        &["dedupe", "-o"],
        &["shuffle", "--seed=1", "-o"],
        &["check", "--clean"],
        &["solve", "--append=guesses", "-o"],
    ];
    const FORMATS: [&str; 5] = ["jsonl", "json", "csv", "tsv", "parquet"];
    let folder = Folder::new();
    let mut random = Random::new(33, 0);
    let mut whole = 0;
    let mut stopped = 0;
    for case in 0..4 * JOBS.len() * FORMATS.len() {
        let mut records =
            Vec::from_iter(solved(4).into_iter().map(|(puzzle, _)| json!({"puzzle": puzzle})));
        let names = [(); 2].map(|()| NAMES[random.below(NAMES.len())]);
        for name in names {
            let usual = awkward_value(&mut random);
            for record in &mut records {
                record[name] =
                    if random.below(4) == 0 { awkward_value(&mut random) } else { usual.clone() };
            }
        }
        let mut input = folder.write(
            "in.jsonl",
            String::from_iter(records.iter().map(|record| format!("{record}\n"))),
        );

        // The records take another format first, and then go through the job into a third.
        let stored = folder.path(&format!("stored.{}", FORMATS[random.below(FORMATS.len())]));
        if run(&["filter", &input, "-o", &stored]).code == 0 {
            input = stored;
        }
        let output = folder.path(&format!("out.{}", FORMATS[case % FORMATS.len()]));
        let ran = run(&[JOBS[case / FORMATS.len() % JOBS.len()], &[&output, &input]].concat());
        if ran.code != 0 {
            ran.exits(2);
            stopped += 1;
            continue;
        }
        let back = folder.path("back.jsonl");
        run(&["filter", &output, "-o", &back]).exits(0);
        let found = Vec::from_iter(
            folder
                .read("back.jsonl")
                .lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap()),
        );
        assert_eq!(found.len(), records.len(), "case {case}");
        for (found, record) in found.iter().zip(&records) {
            for name in names {
                assert_eq!(
                    spelt(found.get(name)),
                    spelt(record.get(name)),
                    "case {case}: {name} of {input} to {output} in {records:?}"
                );
            }
        }
        whole += 1;
    }
    assert!(whole > 2 * stopped && stopped > 0, "{whole} whole, {stopped} stopped");
}
