//! What an output's name asks for, and outputs whose reader leaves.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::support::*;

#[test]
fn the_name_chooses_the_format_and_the_compression() {
    let folder = Folder::new();
    let input = folder.write("input", fs::read(corpus("easy.txt")).unwrap().repeat(30));
    let solved = |flags: &[&str]| {
        run(&[&["solve", &input, "--columns", "line,puzzle,solution", "--threads", "3"], flags]
            .concat())
        .exits(0)
        .out
    };
    for (name, format) in [("a.jsonl", "jsonl"), ("a.csv.gz", "csv"), ("a.JSONL.zst", "jsonl")] {
        solved(&["-o", &folder.path(name)]);
        let (stored, mut text) = (fs::read(folder.path(name)).unwrap(), String::new());
        let mut reader: Box<dyn Read> = match name.rsplit('.').next() {
            Some("gz") => Box::new(flate2::read::MultiGzDecoder::new(&stored[..])),
            Some("zst") => Box::new(zstd::Decoder::new(&stored[..]).unwrap()),
            _ => Box::new(&stored[..]),
        };
        reader.read_to_string(&mut text).unwrap();
        assert!(text == solved(&["--format", format]), "{name}");
    }
    solved(&["--format", "csv", "-o", &folder.path("b.jsonl")]);
    assert!(folder.read("b.jsonl").starts_with("line,"));
    run(&["filter", &input, "--where", "clues=0", "-o", &folder.path("none.gz")]).exits(0);
    run(&["solve", &folder.path("none.gz"), "--allow-empty"]).exits(0);
    run(&["solve", &input, "-o", &folder.path("new/")]).refused("names a directory");
}

#[test]
fn a_closed_pipe_loses_no_file_and_no_verdict() {
    let (folder, easy, multiple) = (Folder::new(), corpus("easy.txt"), corpus("multiple.txt"));
    let (file, graph) = (folder.path("file"), folder.write("graph", queens(6)));
    for (arguments, code, has_file) in [
        (&["check", &multiple, &easy, "--clean", &file][..], 1, true),
        (&["dedupe", &easy, &easy, "--dropped", &file], 0, true),
        (&["compare", &easy, "--html", &file], 0, true),
        (&["color", &graph, "--max-guesses", "0"], 3, false),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = Command::new(PROGRAM)
            .args(arguments)
            .stdout(writer)
            .stderr(Stdio::null())
            .status()
            .unwrap();
        assert_eq!(status.code(), Some(code), "{arguments:?}");
        assert_eq!(fs::read(&file).is_ok_and(|bytes| bytes.len() > 1000), has_file);
        let _ = fs::remove_file(&file);
    }
}

#[test]
fn an_output_is_what_its_name_says() {
    let (folder, several) = (Folder::new(), lines("multiple.txt")[..4].join("\n") + "\n");
    let input = folder.write("in.txt", several.repeat(2));
    for (command, column) in [
        (&["solve", &input, "-o"][..], "puzzle"),
        (&["check", &input, "-o"], "puzzle"),
        (&["canon", &input, "-o"], "canon"),
        (&["compare", &input, "--strategy=crook", "--per-puzzle"], "puzzle"),
        (&["generate", "-n8", "--seed=1", "-o"], "puzzle"),
    ] {
        let mut first = None;
        for (name, format) in [
            ("a.csv", "CSV"),
            ("a.tsv", "TSV"),
            ("a.jsonl.gz", "gzip, JSON Lines"),
            ("a.json", "JSON"),
            ("a.parquet", "Parquet"),
            ("a.npz", "NumPy archive"),
        ] {
            let path = folder.path(name);
            assert!(run(&[command, &[&path]].concat()).code <= 1, "{command:?} {name}");
            let back = run(&["solve", &path, "--puzzle-column", column]).exits(0);
            // One column has no separator to tell by.
            let format = if (column, format) == ("canon", "TSV") { "CSV" } else { format };
            assert!(back.err.contains(&format!(": {format}, puzzles in")), "{}", back.err);
            let puzzles = back.column("puzzle");
            assert!(puzzles.len() == 8 && *first.get_or_insert(puzzles.clone()) == puzzles);
        }
        for name in ["a.xz", "a.csv.bz2", "a.xlsx", "a.feather"] {
            run(&[command, &[&folder.path(name)]].concat()).refused("cannot be written");
        }
    }
    run(&["solve", &input, "--format=csv", "-o", &folder.path("a.npz")]).exits(0);
    assert!(folder.read("a.npz").starts_with("file,line"));
    run(&["solve", &input, "--where=line>8", "-o", &folder.path("a.json")]).exits(0);
    assert_eq!(folder.read("a.json"), "[]\n");
    run(&["dedupe", &input, "--dropped", &folder.path("a.jsonl")]).exits(0);
    assert!(folder.read("a.jsonl").contains("\"line\":5,\"reason\":\"duplicate\""));
    run(&["explain", &input, "-o", &folder.path("a.parquet")]).refused("name it .jsonl");

    let (folder, easy) = (Folder::new(), corpus("easy.txt"));
    run(&["compare", &easy, "--plot", &folder.path("a.png")]).refused("name it .svg");
    assert!(folder.files().is_empty());
}

#[test]
fn a_format_that_a_name_chooses_is_a_value_of_the_flag_too() {
    let (folder, input) =
        (Folder::new(), format!("{}\n{}\n", lines("hard.txt")[0], lines("easy.txt")[0]));
    let commands: [&[&str]; 9] = [
        &["solve", "--columns=puzzle"],
        &["filter"],
        &["check", "--limit=3"],
        &["steps"],
        &["shuffle", "--seed=1"],
        &["dedupe"],
        &["canon"],
        &["near", "--add=1", "--where=clues<20"],
        &["generate", "--seed=1"],
    ];
    for command in commands {
        for format in
            ninefold::OutputFormat::ALL.iter().filter(|format| !format.extensions().is_empty())
        {
            let (named, other) = (folder.path(&format!("a.{format}")), folder.path("other"));
            if run_on(&input, &[command, &["-o", &named]].concat()).code == 0 {
                run_on(&input, &[command, &["-o", &other, "--format", format.name()]].concat())
                    .exits(0);
                assert!(
                    std::fs::read(&named).unwrap() == std::fs::read(&other).unwrap(),
                    "{command:?} {format}"
                );
            }
        }
    }
}
