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
fn a_name_never_promises_a_format_that_the_file_lacks() {
    let (folder, easy) = (Folder::new(), corpus("easy.txt"));
    for command in [
        &["check", &easy, "-o"][..],
        &["canon", &easy, "-o"],
        &["dedupe", &easy, "--dropped"],
        &["compare", &easy, "--per-puzzle"],
        &["generate", "-o"],
    ] {
        for name in ["a.parquet", "a.jsonl.gz"] {
            run(&[command, &[&folder.path(name)]].concat()).refused("the name asks for");
        }
    }
    run(&["compare", &easy, "--plot", &folder.path("a.png")]).refused("writes SVG");
    assert!(folder.files().is_empty());
}
