//! The puzzles to measure on: whole corpora for the exact checks, and samples of them for timing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use formats::files::Output;
use formats::input::{ReadOptions, Request, Source as _};
use formats::sink::{Rows, Writer, begin_records};
use jobs::Corpus;
use vector::Backend;

use super::job::Job;
use super::record::{Audit, Record};
use super::scratch::Scratch;
use super::suite::{Entry, Scope};
use super::task::{Options, Task};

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
    /// A file of just the first puzzle, if other solvers are given this workload.
    pub first_path: Option<PathBuf>,
    pub sampled: u64,
    pub sample_path: PathBuf,
    /// The hash of the right answers to the sample.
    pub sample_answers: String,
}

/// Where puzzles come from: a user's file, or an entry of the built-in suite.
pub enum Source<'a> {
    File(&'a Path),
    Suite(&'static Entry),
}

impl Workload {
    /// `index` tells its files from those of the others in `scratch`.
    pub fn prepare(
        source: Source<'_>,
        (scratch, index): (&Scratch, usize),
        options: &Options,
        baseline: Option<&Record>,
    ) -> Result<Self> {
        let (name, path, entry) = match source {
            Source::File(path) => (path.display().to_string(), path.to_owned(), None),
            Source::Suite(entry) => {
                let path = scratch.file(&format!("{}.txt", entry.name));
                fs::write(&path, entry.file()?).context(path.display().to_string())?;
                (entry.name.to_owned(), path, Some(entry))
            }
        };
        let is_file = name != "-" && fs::metadata(&path).context(name.clone())?.is_file();
        ensure!(
            is_file,
            "{name}: a benchmark reads its input many times, so it needs a regular file"
        );
        let task = entry.and_then(|entry| entry.task);
        let suits_any_solver = entry.is_none_or(|entry| entry.scope == Scope::Classic);
        let options = options.for_task(task)?;
        let job = Job::new(&options)?;
        let (audit, nanos) = job.audit(&path)?;
        ensure!(audit.puzzles > 0, "{name}: a benchmark needs at least one puzzle");

        let before = baseline.and_then(|baseline| baseline.corpus_like(&name, &audit));
        // An older or a quick baseline lacks some of the suite, but never its first entry.
        let may_be_lacking = entry.is_some() && index > 0;
        ensure!(
            baseline.is_none() || before.is_some() || may_be_lacking,
            "{name}: the baseline has no corpus with these puzzles"
        );
        let sampled = match before {
            Some(before) if baseline.is_some_and(|old| old.command.is_none()) => before.sampled,
            _ => sample_size(&audit, nanos),
        };
        let mut sample_path = path.clone();
        if entry.is_none() || sampled < audit.puzzles {
            sample_path = scratch.file(&format!("sample-{index}"));
            write_sample(&path, &sample_path, sampled, audit.puzzles, &options.read)?;
        }
        let sample_answers = job.audit(&sample_path)?.0.answers;

        let mut first_path = None;
        if suits_any_solver {
            // Some solvers go by the extension.
            let extension = path.extension().unwrap_or_default().display();
            let first = first_path.insert(scratch.file(&format!("first-{index}.{extension}")));
            write_sample(&path, first, 1, audit.puzzles, &options.read)?;
        }
        Ok(Self {
            name,
            path,
            task,
            audit,
            nanos,
            first_path,
            sampled,
            sample_path,
            sample_answers,
        })
    }
}

/// How many puzzles a sample has, given the time that all of them took.
fn sample_size(audit: &Audit, nanos: u64) -> u64 {
    let fewest = if audit.backend == Backend::General.name() { 8 } else { FEWEST_ON_KERNEL };
    (SAMPLE_NANOS * audit.puzzles / nanos.max(1))
        .clamp(fewest, MOST_SAMPLED)
        .next_power_of_two()
        .min(audit.puzzles)
}

/// Copies `sampled` records, evenly spread over all `puzzles`, in the format that they are in.
fn write_sample(
    from: &Path,
    to: &Path,
    sampled: u64,
    puzzles: u64,
    read: &ReadOptions,
) -> Result<()> {
    let mut corpus = Corpus::open(from, read)?;
    let mut sample = Writer::new(Output::to_writer(fs::File::create(to)?));
    let mut request = Request::new(corpus.as_ref());
    let encoding = begin_records(&mut sample, &mut request)?;
    let wanted = request.finish();
    let mut source = corpus.as_mut().read(wanted);
    let mut first = 0;
    while let Some(batch) = source.read_batch()? {
        let is_sampled = |&record: &u32| (first + u64::from(record)) * sampled % puzzles < sampled;
        let kept = Vec::from_iter((0..batch.len() as u32).filter(is_sampled));
        sample.put(encoding.piece_of(&Rows::of_records(&batch, &kept))?, &encoding)?;
        first += batch.len() as u64;
    }
    Ok(sample.finish()?)
}
