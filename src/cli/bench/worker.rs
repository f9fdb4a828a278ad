//! A process that measures its own build on request.
//!
//! It is `ninefold bench --serve` with the flags of the run, and takes a JSON request on each line.
//! Builds of different releases talk to each other, so requests and replies may only gain fields.

use std::collections::hash_map::{Entry, HashMap};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ninefold::{
    Backend, Batch, Corpus, Early, Error, Outcome, Puzzle, ReadOptions, SolveOptions, Solver,
    Status, WriteOptions,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::machine;
use super::record::{Audit, Build, FORMAT_VERSION, Record, Sample, Settings};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Describe,
    Audit(PathBuf),
    Time(PathBuf),
}

/// `build` with this run's own arguments.
pub fn command(build: &Path, role: &str) -> Command {
    let mut arguments = std::env::args_os().skip(1);
    let mut command = Command::new(build);
    command.args(arguments.next()).arg(role).args(arguments);
    command
}

pub struct Worker {
    name: String,
    child: Child,
    replies: Box<dyn BufRead>,
}

impl Worker {
    pub fn start(build: &Path) -> Result<Self> {
        let name = build.display().to_string();
        let mut child = command(build, "--serve")
            // A long run reuses its buffers. Without these, glibc may or may not give them back
            // after each short sample, and the page faults sway its time by a fifth.
            .env("MALLOC_MMAP_THRESHOLD_", (32 << 20).to_string())
            .env("MALLOC_TRIM_THRESHOLD_", (1 << 30).to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context(name.clone())?;
        let replies = Box::new(BufReader::new(child.stdout.take().expect("it is piped")));
        Ok(Self { name, child, replies })
    }

    pub fn describe(&mut self) -> Result<Record> {
        self.ask(&Request::Describe)
    }

    pub fn audit(&mut self, path: &Path) -> Result<Audit> {
        self.ask(&Request::Audit(path.into()))
    }

    /// One sample, and the hash of its answers.
    pub fn time(&mut self, path: &Path) -> Result<(Sample, String)> {
        self.ask(&Request::Time(path.into()))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        let (request, mut reply) = (serde_json::to_string(request)? + "\n", String::new());
        // If either fails, the reply is empty, which is the error to report.
        let _ = self.child.stdin.as_mut().expect("it is piped").write_all(request.as_bytes());
        let _ = self.replies.read_line(&mut reply);
        serde_json::from_str(&reply)
            .map_err(|_| anyhow!("{}: it did not answer as a build of ninefold does", self.name))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn serve(solve: &SolveOptions, read: &ReadOptions) -> Result<()> {
    let mut loaded: HashMap<PathBuf, Vec<Puzzle>> = HashMap::new();
    let (mut solver, mut csv) = (Solver::new(solve)?, Vec::new());
    for request in io::stdin().lines() {
        let reply = match serde_json::from_str(&request?)? {
            Request::Describe => serde_json::to_string(&describe(solve)?),
            Request::Audit(path) => serde_json::to_string(&audit(&path, solve, read)?.0),
            Request::Time(path) => {
                let puzzles = match loaded.entry(path.clone()) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(load(&path, read)?),
                };
                serde_json::to_string(&time(&path, puzzles, &mut solver, &mut csv, solve, read)?)
            }
        };
        writeln!(io::stdout(), "{}", reply?)?;
    }
    Ok(())
}

fn describe(solve: &SolveOptions) -> Result<Record> {
    let build = Build {
        ninefold: env!("CARGO_PKG_VERSION").into(),
        target: format!("{}-{}", std::env::consts::ARCH, std::env::consts::OS),
        is_debug: cfg!(debug_assertions),
        sha256: hex(Sha256::new_with_prefix(std::fs::read(std::env::current_exe()?)?)),
    };
    let (limit, max_guesses, threads) =
        (solve.limit, solve.max_guesses, rayon::current_num_threads());
    let settings = Settings { strategy: solve.strategy.to_string(), limit, max_guesses, threads };
    Ok(Record {
        version: FORMAT_VERSION,
        build,
        cpu: machine::cpu(),
        settings,
        corpora: Vec::new(),
    })
}

fn hex(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What any right solver must agree on.
fn write_answer(outcome: &Outcome, answers: &mut Vec<u8>) {
    answers.extend_from_slice(outcome.status.name().as_bytes());
    answers.extend_from_slice(&outcome.solutions.to_le_bytes());
    answers.extend(
        outcome
            .solution
            .iter()
            .filter(|_| outcome.status == Status::Unique)
            .flat_map(|grid| grid.values()),
    );
}

/// Solves a whole file and checks each solution. Also gives the time spent solving.
pub fn audit(path: &Path, solve: &SolveOptions, read: &ReadOptions) -> Result<(Audit, u64)> {
    let mut corpus = Corpus::open(path, read)?;
    let backend =
        corpus.layout().map_or(Ok(Backend::General), |layout| solve.backend_for(layout))?;
    let layout = corpus.layout().map_or("jigsaw".into(), ToString::to_string);
    let (mut puzzles, mut answers) = (Sha256::new_with_prefix(layout + "\n"), Sha256::new());
    let (mut audit, mut nanos) = (Audit { backend: backend.to_string(), ..Audit::default() }, 0);

    let work = |solver: &mut Solver, batch: &Batch, _: &Early<'_, _>| {
        if let Some((line, cause)) =
            batch.records().find_map(|record| Some((record.line(), record.puzzle().err()?)))
        {
            return Err(Error::Invalid(format!(
                "{}:{line}: {cause}; a benchmark needs every record",
                batch.file()
            )));
        }
        Ok((batch.puzzles().to_vec(), solver.solve(batch.puzzles())?.to_vec()))
    };
    corpus.process(solve, work, |(batch, outcomes): (Vec<Puzzle>, Vec<Outcome>)| {
        let mut bytes = Vec::new();
        for (puzzle, outcome) in batch.iter().zip(&outcomes) {
            puzzles.update(format!("{puzzle}\n"));
            write_answer(outcome, &mut bytes);
            audit.puzzles += 1;
            audit.wrong_solutions +=
                u64::from(outcome.solution.as_ref().is_some_and(|grid| !puzzle.is_solved_by(grid)));
            audit.guesses += outcome.counters.guesses;
            audit.backtracks += outcome.counters.backtracks;
            audit.fills += outcome.counters.fills;
            nanos += outcome.nanos;
        }
        answers.update(bytes);
        Ok(())
    })?;
    Ok((Audit { sha256: hex(puzzles), answers: hex(answers), ..audit }, nanos))
}

fn load(path: &Path, read: &ReadOptions) -> Result<Vec<Puzzle>> {
    let (mut corpus, mut puzzles) = (Corpus::open(path, read)?, Vec::new());
    while let Some(batch) = corpus.next_batch()? {
        puzzles.extend_from_slice(batch.puzzles());
    }
    Ok(puzzles)
}

/// Times solving alone, then the file to CSV in memory, and checks that both gave the same.
fn time(
    path: &Path,
    puzzles: &[Puzzle],
    solver: &mut Solver,
    csv: &mut Vec<u8>,
    solve: &SolveOptions,
    read: &ReadOptions,
) -> Result<(Sample, String)> {
    let before = machine::probe();
    let start = Instant::now();
    let parallel;
    let outcomes = if rayon::current_num_threads() == 1 {
        solver.solve(puzzles)?
    } else {
        parallel = ninefold::solve_batch(puzzles, solve)?;
        &parallel
    };
    let solving = start.elapsed().as_nanos() as u64;

    let between = machine::probe();
    csv.clear();
    let start = Instant::now();
    let mut corpus = Corpus::open(path, read)?;
    ninefold::solve_corpus(&mut corpus, solve, &WriteOptions::default(), &mut *csv)?;
    let end_to_end = start.elapsed().as_nanos() as u64;
    let probe = before.max(between).max(machine::probe());

    let (mut rows, mut row, mut answers) =
        (csv::Reader::from_reader(&csv[..]), csv::ByteRecord::new(), Vec::new());
    for outcome in outcomes {
        let solution = outcome
            .solution
            .as_ref()
            .map(|grid| corpus.symbols().grid_text(grid))
            .unwrap_or_default();
        ensure!(rows.read_byte_record(&mut row)?, "the CSV lacks a row");
        if (&row[3], &row[5]) != (outcome.status.name().as_bytes(), solution.as_bytes()) {
            bail!(
                "the CSV disagrees with solving alone on line {}",
                String::from_utf8_lossy(&row[1])
            );
        }
        write_answer(outcome, &mut answers);
    }
    Ok((Sample { solving, end_to_end, probe }, hex(Sha256::new_with_prefix(answers))))
}
