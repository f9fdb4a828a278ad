//! The puzzles to measure on: whole corpora for the exact checks, and samples of them for timing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ninefold::jobs::RecordFile;
use ninefold::{Backend, Corpus, Output, ReadOptions, SolveOptions};

use super::job::Job;
use super::record::{Audit, Record};
use super::scratch::Scratch;
use super::suite::{SUITE, Task};

/// Short samples slip between bursts of noise.
const SAMPLE_NANOS: u64 = 4_000_000;
/// The kernel needs this many to keep its planes full.
const FEWEST_ON_KERNEL: u64 = 4_096;
const MOST_SAMPLED: u64 = 16_384;

pub struct Workload {
    pub name: String,
    pub path: PathBuf,
    pub task: Option<Task>,
    /// Ours, and the time that it took to solve.
    pub audit: Audit,
    pub nanos: u64,
    /// A file of just the first puzzle.
    pub first_path: PathBuf,
    pub sampled: u64,
    pub sample_path: PathBuf,
    /// The hash of the right answers to the sample.
    pub sample_answers: String,
}

pub fn prepare(
    files: &[PathBuf],
    scratch: &Scratch,
    solve: &SolveOptions,
    read: &ReadOptions,
    baseline: Option<&Record>,
) -> Result<Vec<Workload>> {
    let mut corpora =
        Vec::from_iter(files.iter().map(|path| (path.display().to_string(), path.clone(), None)));
    // Flags for reading and shapes are about the classic corpora, and might not fit the others.
    let is_plain = read.variants.is_empty()
        && read.layout.is_none()
        && read.box_shape.is_none()
        && read.symbols.is_none();
    for entry in SUITE.iter().filter(|entry| files.is_empty() && (is_plain || entry.task.is_none()))
    {
        let path = scratch.file(&format!("{}.txt", entry.name));
        fs::write(&path, entry.lines()?).context(path.display().to_string())?;
        corpora.push((entry.name.to_owned(), path, entry.task));
    }
    let mut workloads = Vec::new();
    for (name, path, task) in corpora {
        let is_file = name != "-" && fs::metadata(&path).context(name.clone())?.is_file();
        ensure!(
            is_file,
            "{name}: a benchmark reads its input many times, so it needs a regular file"
        );
        let job = Job::new(solve, read, task)?;
        let (audit, nanos) = job.audit(&path)?;
        ensure!(audit.puzzles > 0, "{name}: a benchmark needs at least one puzzle");
        let before = baseline.and_then(|baseline| baseline.corpus_like(&audit));
        // An older baseline lacks the later tasks.
        ensure!(
            baseline.is_none() || before.is_some() || task.is_some(),
            "{name}: the baseline has no corpus with these puzzles"
        );
        let sampled = match before {
            Some(before) if baseline.is_some_and(|old| old.command.is_none()) => before.sampled,
            _ => {
                let fewest =
                    if audit.backend == Backend::General.name() { 8 } else { FEWEST_ON_KERNEL };
                (SAMPLE_NANOS * audit.puzzles / nanos.max(1))
                    .clamp(fewest, MOST_SAMPLED)
                    .next_power_of_two()
                    .min(audit.puzzles)
            }
        };
        let sample_path = scratch.file(&format!("sample-{}", workloads.len()));
        write_sample(&path, &sample_path, sampled, audit.puzzles, read)?;
        // Some solvers go by the extension.
        let first_path = scratch.file(&format!(
            "first-{}.{}",
            workloads.len(),
            path.extension().unwrap_or_default().display()
        ));
        write_sample(&path, &first_path, 1, audit.puzzles, read)?;
        let sample_answers = job.audit(&sample_path)?.0.answers;
        workloads.push(Workload {
            name,
            path,
            task,
            audit,
            nanos,
            first_path,
            sampled,
            sample_path,
            sample_answers,
        });
    }
    Ok(workloads)
}

/// Copies `sampled` records, evenly spread over all `puzzles`, in the format that they are in.
fn write_sample(
    from: &Path,
    to: &Path,
    sampled: u64,
    puzzles: u64,
    read: &ReadOptions,
) -> Result<()> {
    let (mut sample, mut indices) =
        (RecordFile::new(Output::to_writer(fs::File::create(to)?)), 0..);
    let is_sampled = |index: u64| index * sampled % puzzles < sampled;
    sample.copy(&mut Corpus::open(from, read)?, |_| indices.next().is_some_and(is_sampled))?;
    Ok(sample.finish()?)
}
