//! The work that is measured, and the checks on its answers.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use engine::{SolveOptions, Solver};
use formats::input::ReadOptions;
use formats::records::{Batch, Record};
use formats::sink::OutputFormat;
use jobs::{Column, Corpus, WriteOptions};
use model::{Error, Outcome, Puzzle, Status};
use sha2::{Digest, Sha256};
use vector::Backend;

use super::machine;
use super::record::{Audit, Sample};
use super::task::Options;
use super::written::{check_csv, check_solutions};

pub struct Job {
    solve: SolveOptions,
    read: ReadOptions,
    write: WriteOptions,
    /// These are kept from one sample to the next, as in a long run.
    solver: Solver,
    written: Vec<u8>,
    loaded: (PathBuf, Vec<Puzzle>),
}

pub fn hex(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The puzzle of each record.
pub fn all_puzzles(batch: &Batch) -> Result<Vec<Puzzle>, Error> {
    let puzzle = |record: Record<'_>| {
        record.puzzle().cloned().map_err(|cause| {
            Error::at_line(
                batch.file(),
                record.line(),
                format!("{cause}; a benchmark needs every record"),
            )
        })
    };
    batch.records().map(puzzle).collect()
}

/// What any right solver must agree on.
fn write_answer(outcome: &Outcome, answers: &mut Vec<u8>) {
    answers.extend_from_slice(outcome.status.name().as_bytes());
    answers.extend_from_slice(&outcome.solutions.to_le_bytes());
    let unique = outcome.solution.iter().filter(|_| outcome.status == Status::Unique);
    answers.extend(unique.flat_map(|grid| grid.values()));
}

/// The nanoseconds that `work` takes, and for how many of them the process was descheduled.
fn timed<T>(work: impl FnOnce() -> T) -> (T, u64, u64) {
    let (cpu_before, start) = (machine::cpu_nanos(), Instant::now());
    let result = work();
    let nanos = start.elapsed().as_nanos() as u64;
    let on_cpu = machine::cpu_nanos().zip(cpu_before).map_or(nanos, |(now, before)| now - before);
    (result, nanos, nanos.saturating_sub(on_cpu))
}

impl Job {
    pub fn new(options: &Options) -> Result<Self> {
        let Options { read, solve, write } = options.clone();
        let solver = Solver::new(&solve)?;
        Ok(Self { solve, read, write, solver, written: Vec::new(), loaded: Default::default() })
    }

    /// The columns after the usual ones.
    fn ratings(&self) -> &[Column] {
        &self.write.columns[WriteOptions::default().columns.len()..]
    }

    /// Solves a whole file and checks each solution. Also gives the time spent solving.
    pub fn audit(&self, path: &Path) -> Result<(Audit, u64)> {
        let mut corpus = Corpus::open(path, &self.read)?;
        let layout = corpus.layout().map_or("jigsaw".into(), ToString::to_string);
        let (mut puzzles, mut answers) = (Sha256::new_with_prefix(layout + "\n"), Sha256::new());
        let mut audit = Audit::default();
        let mut nanos = 0;
        let mut solver = Solver::new(&self.solve)?;
        while let Some(batch) = corpus.next_batch()? {
            let batch = all_puzzles(&batch)?;
            let mut bytes = Vec::new();
            for (puzzle, outcome) in batch.iter().zip(solver.solve(&batch)?) {
                puzzles.update(format!("{puzzle}\n"));
                write_answer(outcome, &mut bytes);
                let is_wrong =
                    outcome.solution.as_ref().is_some_and(|grid| !puzzle.is_solved_by(grid));
                audit.puzzles += 1;
                audit.wrong_solutions += u64::from(is_wrong);
                audit.guesses += outcome.counters.guesses;
                audit.backtracks += outcome.counters.backtracks;
                audit.fills += outcome.counters.fills;
                nanos += outcome.nanos;
            }
            answers.update(bytes);
        }
        if !self.ratings().is_empty() {
            let (mut write, mut rows) = (WriteOptions::default(), Vec::new());
            (write.columns, write.header) = (self.ratings().to_vec(), false);
            jobs::solve_corpus(
                &mut Corpus::open(path, &self.read)?,
                &self.solve,
                &write,
                &mut rows,
            )?;
            answers.update(rows.iter().copied().filter(u8::is_ascii_digit).collect::<Vec<_>>());
        }
        let backend = solver.backends_used().first().unwrap_or(&Backend::General).to_string();
        Ok((Audit { sha256: hex(puzzles), answers: hex(answers), backend, ..audit }, nanos))
    }

    fn load(&mut self, path: &Path) -> Result<()> {
        let (mut corpus, mut puzzles) = (Corpus::open(path, &self.read)?, Vec::new());
        while let Some(batch) = corpus.next_batch()? {
            puzzles.extend(all_puzzles(&batch)?);
        }
        self.loaded = (path.into(), puzzles);
        Ok(())
    }

    /// Times solving alone, then the file to rows in memory, and checks that both gave the same.
    pub fn time(&mut self, path: &Path) -> Result<(Sample, String)> {
        if self.loaded.0 != path {
            self.load(path)?;
        }
        let rating_count = self.ratings().len();
        let Self { solve, read, write, solver, written, loaded: (_, puzzles) } = self;
        let (before, mut parallel) = (machine::probe(), Vec::new());
        let (outcomes, solving, away_solving) = timed(|| match rayon::current_num_threads() {
            1 => solver.solve(puzzles).map(Some),
            _ => engine::solve_batch(puzzles, solve)
                .map(|outcomes| parallel = outcomes)
                .map(|()| None),
        });
        let outcomes = outcomes?.unwrap_or(&parallel);

        let between = machine::probe();
        written.clear();
        let (corpus, end_to_end, away_end_to_end) = timed(|| {
            let mut corpus = Corpus::open(path, read)?;
            jobs::solve_corpus(&mut corpus, solve, write, &mut *written).map(|_| corpus)
        });
        let (probe, corpus) = (before.max(between).max(machine::probe()), corpus?);

        let mut answers = Vec::new();
        outcomes.iter().for_each(|outcome| write_answer(outcome, &mut answers));
        if write.format == OutputFormat::Csv {
            answers.extend(check_csv(written, outcomes, corpus.symbols(), rating_count)?);
        } else {
            check_solutions(written, write.format, outcomes)?;
        }
        let sample =
            Sample { solving, end_to_end, probe, descheduled: [away_solving, away_end_to_end] };
        Ok((sample, hex(Sha256::new_with_prefix(answers))))
    }
}
