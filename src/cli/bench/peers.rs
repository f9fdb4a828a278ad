//! Timing other solvers, each as a whole process, beside this one.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::time::Instant;

use anyhow::{Context, Result};
use ninefold::{Corpus, ReadOptions, SolveOptions, Status};

use super::worker;
use super::workload::Workload;

const RUNS: usize = 5;

#[derive(Clone)]
pub struct Peer {
    name: String,
    /// With `"$1"` for the input and `"$2"` for the output, so that no file name is ever shell code.
    script: String,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) = text
            .split_once('=')
            .filter(|(name, command)| !name.is_empty() && command.contains("{}"))
            .ok_or("expected NAME=COMMAND, with {} where the file goes")?;
        let mut script = command.to_owned();
        for (mark, argument) in [("{}", "\"$1\""), ("{out}", "\"$2\"")] {
            for written in [format!("'{mark}'"), format!("\"{mark}\""), mark.to_owned()] {
                script = script.replace(&written, argument);
            }
        }
        Ok(Self { name: name.to_owned(), script })
    }
}

/// Empty if there are no peers.
#[derive(Default)]
pub struct Race {
    /// Ours first.
    pub names: Vec<String>,
    /// For each workload and solver, its best nanoseconds per puzzle, unless it failed.
    pub times: Vec<Vec<Option<f64>>>,
    pub faults: Vec<String>,
}

pub fn race(
    peers: &[Peer],
    workloads: &[Workload],
    folder: &Path,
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
    let (printed, written) = (folder.join("printed"), folder.join("written"));
    for workload in workloads {
        let solutions = unique_solutions(&workload.path, solve, read)?;
        let mut times = vec![Some(f64::MAX); race.names.len()];
        for _ in 0..RUNS {
            for (solver, best) in times.iter_mut().enumerate().filter(|(_, best)| best.is_some()) {
                let mut command = worker::command(
                    &std::env::current_exe()?,
                    &format!("--once={}", workload.path.display()),
                );
                if let Some(peer) = solver.checked_sub(1).map(|index| &peers[index]) {
                    command = Command::new("sh");
                    command
                        .args(["-c", &peer.script, "sh"])
                        .arg(std::path::absolute(&workload.path)?)
                        .arg(&written);
                }
                File::create(&written)?;
                command.stdin(Stdio::null()).stdout(File::create(&printed)?).stderr(Stdio::null());
                let start = Instant::now();
                let status = command.status().context(race.names[solver].clone())?;
                let nanos = start.elapsed().as_nanos() as f64 / workload.puzzles as f64;

                let lacking = missing(
                    &solutions,
                    &[fs::read(&printed)?, fs::read(&written).unwrap_or_default()].join(&b'\n'),
                );
                let fault = match lacking {
                    _ if !status.success() => Some(format!("it failed ({status})")),
                    0 => None,
                    _ => {
                        Some(format!("its output lacks {lacking} of {} solutions", solutions.len()))
                    }
                };
                *best = best.filter(|_| fault.is_none()).map(|best| best.min(nanos));
                race.faults.extend(
                    fault.map(|fault| {
                        format!("{} on {}: {fault}", race.names[solver], workload.name)
                    }),
                );
            }
        }
        race.times.push(times);
    }
    Ok(race)
}

/// The solutions that every right solver must print.
fn unique_solutions(
    path: &Path,
    solve: &SolveOptions,
    read: &ReadOptions,
) -> Result<HashSet<Vec<u8>>> {
    let (mut corpus, mut solve, mut solutions) =
        (Corpus::open(path, read)?, solve.clone(), HashSet::new());
    solve.limit = 2;
    while let Some(batch) = corpus.next_batch()? {
        let outcomes = ninefold::solve_batch(batch.puzzles(), &solve)?;
        let unique = outcomes
            .iter()
            .filter(|outcome| outcome.status == Status::Unique)
            .flat_map(|outcome| &outcome.solution);
        solutions.extend(
            unique.map(|grid| batch.symbols().grid_text(grid).replace(' ', "").into_bytes()),
        );
    }
    Ok(solutions)
}

/// How many solutions `output` lacks. One may stand as a word, or be spread over a drawn grid.
fn missing(solutions: &HashSet<Vec<u8>>, output: &[u8]) -> usize {
    let mut lacking: HashSet<&[u8]> = solutions.iter().map(Vec::as_slice).collect();
    for word in output.split(|byte| !byte.is_ascii_alphanumeric()) {
        lacking.remove(word);
    }
    let lengths: HashSet<usize> = lacking.iter().map(|solution| solution.len()).collect();
    for length in lengths {
        let symbols: Vec<u8> = output.iter().copied().filter(u8::is_ascii_alphanumeric).collect();
        symbols.windows(length).for_each(|window| _ = lacking.remove(window));
    }
    lacking.len()
}
