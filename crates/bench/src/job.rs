//! The work that is measured, and the hashes of its answers.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use engine::Solver;
use formats::sink::OutputFormat;
use jobs::{Column, Corpus, WriteOptions};
use model::{Outcome, Puzzle, Status};
use sha2::{Digest, Sha256};
use vector::Backend;

use crate::record::{Audit, Sample, hex};
use crate::task::Options;
use crate::written::{check_csv, check_solutions};
use crate::{machine, puzzles};

/// Reads, solves and writes files with one set of options.
pub struct Job {
    options: Options,
    /// The solver and the output buffer are kept from one sample to the next, as in a long run.
    solver: Solver,
    written: Vec<u8>,
    /// The file that was timed last, and its puzzles.
    loaded_path: PathBuf,
    loaded: Vec<Puzzle>,
}

/// What solving a whole file gave.
pub struct Audited {
    pub audit: Audit,
    /// The time spent solving.
    pub nanos: u64,
}

impl Job {
    pub fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            options: options.clone(),
            solver: Solver::new(&options.solve)?,
            written: Vec::new(),
            loaded_path: PathBuf::new(),
            loaded: Vec::new(),
        })
    }

    /// Solves a whole file, checks each solution, and sums the counters.
    pub fn audit(&self, path: &Path) -> Result<Audited> {
        let mut corpus = Corpus::open(path, &self.options.read)?;
        let layout = corpus.layout().map_or("jigsaw".into(), ToString::to_string);
        let mut puzzles_hash = Sha256::new_with_prefix(layout + "\n");
        let mut answers_hash = Sha256::new();
        let mut audit = Audit::default();
        let mut nanos = 0;
        let mut solver = Solver::new(&self.options.solve)?;
        while let Some(batch) = corpus.next_batch()? {
            let puzzles = puzzles::of_batch(&batch)?;
            let outcomes = solver.solve(&puzzles)?;
            answers_hash.update(answer_bytes(outcomes));
            for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
                puzzles_hash.update(format!("{puzzle}\n"));
                add_to_audit(&mut audit, puzzle, outcome);
                nanos += outcome.nanos;
            }
        }
        if !self.ratings().is_empty() {
            answers_hash.update(self.rating_digits(path)?);
        }
        audit.sha256 = hex(puzzles_hash);
        audit.answers = hex(answers_hash);
        audit.backend = solver.backends_used().first().unwrap_or(&Backend::General).to_string();
        Ok(Audited { audit, nanos })
    }

    /// The columns that a task added after the usual ones.
    fn ratings(&self) -> &[Column] {
        &self.options.write.columns[WriteOptions::default().columns.len()..]
    }

    /// The digits of every rating of every puzzle in a file, end to end.
    fn rating_digits(&self, path: &Path) -> Result<Vec<u8>> {
        let columns = self.ratings().to_vec();
        let write = WriteOptions { columns, header: false, ..WriteOptions::default() };
        let mut corpus = Corpus::open(path, &self.options.read)?;
        let mut rows = Vec::new();
        jobs::solve_corpus(&mut corpus, &self.options.solve, &write, &mut rows)?;
        rows.retain(u8::is_ascii_digit);
        Ok(rows)
    }

    /// Times solving alone, and then the whole way from the file to rows in memory. Checks that
    /// both gave the same answers, and returns the hash of those with the sample.
    pub fn time(&mut self, path: &Path) -> Result<(Sample, String)> {
        if self.loaded_path != path {
            self.loaded = puzzles::of_corpus(Corpus::open(path, &self.options.read)?)?;
            self.loaded_path = path.to_owned();
        }
        let rating_count = self.ratings().len();
        let Options { read, solve, write } = &self.options;

        let probe_before = vector::probe();
        let parallel_outcomes;
        let stopwatch = Stopwatch::start();
        let outcomes = if rayon::current_num_threads() == 1 {
            self.solver.solve(&self.loaded)?
        } else {
            parallel_outcomes = engine::solve_batch(&self.loaded, solve)?;
            &parallel_outcomes
        };
        let solving = stopwatch.stop();

        let probe_between = vector::probe();
        self.written.clear();
        let stopwatch = Stopwatch::start();
        let mut corpus = Corpus::open(path, read)?;
        jobs::solve_corpus(&mut corpus, solve, write, &mut self.written)?;
        let end_to_end = stopwatch.stop();
        let probe_after = vector::probe();

        let mut answers = answer_bytes(outcomes);
        if write.format == OutputFormat::Csv {
            answers.extend(check_csv(&self.written, outcomes, corpus.symbols(), rating_count)?);
        } else {
            check_solutions(&self.written, write.format, outcomes)?;
        }
        let sample = Sample {
            solving: solving.nanos,
            end_to_end: end_to_end.nanos,
            probe: probe_before.max(probe_between).max(probe_after),
            descheduled: [solving.descheduled, end_to_end.descheduled],
        };
        Ok((sample, hex(Sha256::new_with_prefix(answers))))
    }
}

fn add_to_audit(audit: &mut Audit, puzzle: &Puzzle, outcome: &Outcome) {
    audit.puzzles += 1;
    audit.guesses += outcome.counters.guesses;
    audit.backtracks += outcome.counters.backtracks;
    audit.fills += outcome.counters.fills;
    if let Some(grid) = &outcome.solution
        && !puzzle.is_solved_by(grid)
    {
        audit.wrong_solutions += 1;
    }
}

/// What every right solver must agree on: statuses, solution counts and unique solutions.
fn answer_bytes(outcomes: &[Outcome]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for outcome in outcomes {
        bytes.extend_from_slice(outcome.status.name().as_bytes());
        bytes.extend_from_slice(&outcome.solutions.to_le_bytes());
        if outcome.status == Status::Unique
            && let Some(grid) = &outcome.solution
        {
            bytes.extend_from_slice(grid.values());
        }
    }
    bytes
}

/// Measures time by the wall clock, and by the process's CPU clock where there is one.
struct Stopwatch {
    cpu_nanos: Option<u64>,
    start: Instant,
}

struct Elapsed {
    nanos: u64,
    /// For how many of those the process was off the CPU, or 0 if that is not known.
    descheduled: u64,
}

impl Stopwatch {
    fn start() -> Self {
        Self { cpu_nanos: machine::cpu_nanos(), start: Instant::now() }
    }

    fn stop(self) -> Elapsed {
        let nanos = self.start.elapsed().as_nanos() as u64;
        let descheduled = match (self.cpu_nanos, machine::cpu_nanos()) {
            (Some(before), Some(now)) => nanos.saturating_sub(now - before),
            _ => 0,
        };
        Elapsed { nanos, descheduled }
    }
}
