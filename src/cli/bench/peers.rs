//! Timing other solvers, each as a whole process, beside this one.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;
use std::str::FromStr;
use std::time::Instant;

use anyhow::{Context, Result};
use ninefold::{Corpus, Puzzle, ReadOptions, SolveOptions, Status};

use super::scratch::Scratch;
use super::shell::Script;
use super::worker::Invocation;
use super::workload::Workload;

const RUNS: usize = 5;

#[derive(Clone)]
pub struct Peer {
    name: String,
    script: Script,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) = text
            .split_once('=')
            .filter(|(name, command)| !name.is_empty() && command.contains("{}"))
            .ok_or("expected NAME=COMMAND, with {} where the file goes")?;
        Ok(Self { name: name.to_owned(), script: Script::new(command) })
    }
}

/// Empty if there are no peers.
#[derive(Default)]
pub struct Race {
    /// Ours first.
    pub names: Vec<String>,
    pub corpora: Vec<String>,
    /// For each corpus and solver, its best nanoseconds per puzzle, unless it failed.
    pub times: Vec<Vec<Option<f64>>>,
    pub faults: Vec<String>,
}

pub fn race(
    run: &Invocation,
    peers: &[Peer],
    workloads: &[Workload],
    scratch: &Scratch,
    solve: &SolveOptions,
    read: &ReadOptions,
) -> Result<Race> {
    let mut race = Race::default();
    if peers.is_empty() {
        return Ok(race);
    }
    race.names = ["ninefold".to_owned()]
        .into_iter()
        .chain(peers.iter().map(|peer| peer.name.clone()))
        .collect();
    let (printed, written) = (scratch.file("printed"), scratch.file("written"));
    for workload in workloads.iter().filter(|workload| workload.task.is_none()) {
        let expected = Expected::of(&workload.path, solve, read)?;
        let mut times = vec![Some(f64::MAX); race.names.len()];
        for _ in 0..RUNS {
            for (solver, best) in times.iter_mut().enumerate().filter(|(_, best)| best.is_some()) {
                let mut command =
                    run.command(&run.program, &format!("--once={}", workload.path.display()));
                if let Some(peer) = solver.checked_sub(1).map(|index| &peers[index]) {
                    command = peer.script.command(&std::path::absolute(&workload.path)?, &written);
                }
                File::create(&written)?;
                command.stdin(Stdio::null()).stdout(File::create(&printed)?).stderr(Stdio::null());
                let start = Instant::now();
                let status = command.status().context(race.names[solver].clone())?;
                let nanos = start.elapsed().as_nanos() as f64 / workload.puzzles as f64;

                let output =
                    [fs::read(&printed)?, fs::read(&written).unwrap_or_default()].join(&b'\n');
                let fault = if status.success() {
                    expected.fault(&output)
                } else {
                    Some(format!("it failed ({status})"))
                };
                *best = best.filter(|_| fault.is_none()).map(|best| best.min(nanos));
                race.faults.extend(
                    fault.map(|fault| {
                        format!("{} on {}: {fault}", race.names[solver], workload.name)
                    }),
                );
            }
        }
        race.corpora.push(workload.name.clone());
        race.times.push(times);
    }
    Ok(race)
}

/// What every right solver must print.
struct Expected {
    unique: HashSet<Vec<u8>>,
    /// The first classic puzzle with several solutions. Where none is unique, it stands for them all.
    multiple: Option<Puzzle>,
}

impl Expected {
    fn of(path: &Path, solve: &SolveOptions, read: &ReadOptions) -> Result<Self> {
        let (mut corpus, mut solve) = (Corpus::open(path, read)?, solve.clone());
        let mut expected = Self { unique: HashSet::new(), multiple: None };
        solve.limit = 2;
        while let Some(batch) = corpus.next_batch()? {
            let outcomes = ninefold::solve_batch(batch.puzzles(), &solve)?;
            for (puzzle, outcome) in batch.puzzles().iter().zip(outcomes) {
                let Some(solution) = &outcome.solution else { continue };
                if outcome.status == Status::Unique {
                    let text = batch.symbols().grid_text(solution);
                    expected.unique.insert(text.replace(' ', "").into_bytes());
                } else if expected.multiple.is_none() && puzzle.layout().is_classic() {
                    expected.multiple = Some(puzzle.clone());
                }
            }
        }
        Ok(expected)
    }

    /// What is wrong with `output`. A solution may stand as a word, or be spread over a drawn grid.
    fn fault(&self, output: &[u8]) -> Option<String> {
        let symbols: Vec<u8> = output.iter().copied().filter(u8::is_ascii_alphanumeric).collect();
        if let Some(puzzle) = self.multiple.as_ref().filter(|_| self.unique.is_empty()) {
            let solves = |digits: &[u8]| {
                let values: Vec<u8> = digits.iter().map(|digit| digit.wrapping_sub(b'0')).collect();
                Puzzle::new(puzzle.layout(), &values)
                    .is_ok_and(|full| puzzle.is_solved_by(full.clues()))
            };
            let lacks_it = !symbols.windows(puzzle.layout().cells()).any(solves);
            return lacks_it.then(|| format!("its output lacks a solution of {puzzle}"));
        }
        let mut lacking: HashSet<&[u8]> = self.unique.iter().map(Vec::as_slice).collect();
        for word in output.split(|byte| !byte.is_ascii_alphanumeric()) {
            lacking.remove(word);
        }
        let lengths: HashSet<usize> = lacking.iter().map(|solution| solution.len()).collect();
        for length in lengths {
            symbols.windows(length).for_each(|window| _ = lacking.remove(window));
        }
        let (lacking, all) = (lacking.len(), self.unique.len());
        (lacking > 0).then(|| format!("its output lacks {lacking} of {all} solutions"))
    }
}
