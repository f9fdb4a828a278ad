//! What the tests share: our corpora, running the program, and reading its CSV.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub use crate::backends::vector_backends;
pub use crate::rows::{Row, rows};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_ninefold");
pub const GRADED: &str = include_str!("../../corpora/graded.csv");

pub fn path(relative: &str) -> String {
    format!("{}/{relative}", env!("CARGO_MANIFEST_DIR"))
}

pub fn corpus(name: &str) -> String {
    path(&format!("corpora/{name}"))
}

pub fn lines(name: &str) -> Vec<String> {
    fs::read_to_string(corpus(name)).unwrap().lines().map(str::to_owned).collect()
}

/// The graph of the squares of a chessboard that a queen's move joins.
pub fn queens(side: usize) -> String {
    let attacks = |a: usize, b: usize| {
        let (down, across) = ((a / side).abs_diff(b / side), (a % side).abs_diff(b % side));
        a != b && (down == 0 || across == 0 || down == across)
    };
    let cells = side * side;
    let edges: Vec<String> = (0..cells * cells)
        .filter(|pair| attacks(pair / cells, pair % cells))
        .map(|pair| format!("e {} {}\n", pair / cells + 1, pair % cells + 1))
        .collect();
    format!("c queens\np edge {cells} {}\n{}", edges.len(), edges.concat())
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn run(arguments: &[&str]) -> Ran {
    run_on("", arguments)
}

/// Runs the program with `input` on a pipe.
pub fn run_on(input: impl AsRef<[u8]>, arguments: &[&str]) -> Ran {
    finish(Command::new(PROGRAM).args(arguments), input.as_ref())
}

pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(input));
        child.wait_with_output().unwrap()
    });
    Ran::of(output)
}

impl Ran {
    pub fn of(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().expect("no signal ended it"),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.err);
        self
    }

    /// Checks that the run was refused in one line that has these words.
    #[track_caller]
    pub fn refused(self, words: &str) {
        assert!(self.err.contains(words) && self.err.lines().count() == 1, "{}", self.err);
        self.exits(2);
    }

    pub fn rows(&self) -> Vec<Row> {
        rows(&self.out)
    }

    pub fn column(&self, name: &str) -> Vec<String> {
        self.rows().iter().map(|row| row[name].clone()).collect()
    }
}

/// Rows without the columns that may differ between two runs.
pub fn stable(mut rows: Vec<Row>) -> Vec<Row> {
    rows.iter_mut().for_each(|row| row.retain(|name, _| name != "file" && name != "nanos"));
    rows
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> String {
        self.root().join(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<PathBuf> {
        fs::read_dir(self.root()).unwrap().map(|entry| entry.unwrap().path()).collect()
    }
}
