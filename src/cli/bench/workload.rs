//! The puzzles to measure on: whole corpora for the exact checks, and samples of them for timing.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ninefold::jobs::RecordFile;
use ninefold::{Backend, Corpus, Output, Puzzle, ReadOptions, SolveOptions};

use super::record::Record;
use super::worker;

/// Each corpus of the suite and the size that symmetries enlarge it to. Saved baselines are matched
/// by a hash of these puzzles, so they must not change.
const SUITE: [(&str, &str, usize); 4] = [
    ("easy", include_str!("../../../corpora/easy.txt"), 16_384),
    ("minimal", include_str!("../../../corpora/minimal.txt"), 16_384),
    ("hard", include_str!("../../../corpora/hard.txt"), 4_096),
    ("multiple", include_str!("../../../corpora/multiple.txt"), 4_096),
];

/// Short samples slip between bursts of noise.
const SAMPLE_NANOS: u64 = 4_000_000;
/// The kernel needs this many to keep its planes full.
const FEWEST_ON_KERNEL: u64 = 4_096;
const MOST_SAMPLED: u64 = 16_384;

pub struct Workload {
    pub name: String,
    pub path: PathBuf,
    pub puzzles: u64,
    pub sampled: u64,
    pub sample_path: PathBuf,
    /// The hash of the right answers to the sample.
    pub sample_answers: String,
}

pub fn prepare(
    files: &[PathBuf],
    folder: &Path,
    solve: &SolveOptions,
    read: &ReadOptions,
    baseline: Option<&Record>,
) -> Result<Vec<Workload>> {
    let mut corpora: Vec<(String, PathBuf)> =
        files.iter().map(|path| (path.display().to_string(), path.clone())).collect();
    if files.is_empty() {
        corpora = SUITE
            .iter()
            .map(|&(name, text, size)| Ok((name.to_owned(), enlarged(name, text, size, folder)?)))
            .collect::<Result<_>>()?;
    }
    let mut workloads = Vec::new();
    for (name, path) in corpora {
        let is_file = name != "-" && fs::metadata(&path).context(name.clone())?.is_file();
        ensure!(
            is_file,
            "{name}: a benchmark reads its input many times, so it needs a regular file"
        );
        let (audit, nanos) = worker::audit(&path, solve, read)?;
        let sampled = match baseline {
            Some(baseline) => {
                baseline
                    .corpus_like(&audit)
                    .with_context(|| {
                        format!("{name}: the baseline has no corpus with these puzzles")
                    })?
                    .sampled
            }
            None => {
                let fewest =
                    if audit.backend == Backend::General.name() { 8 } else { FEWEST_ON_KERNEL };
                (SAMPLE_NANOS * audit.puzzles / nanos.max(1))
                    .clamp(fewest, MOST_SAMPLED)
                    .next_power_of_two()
                    .min(audit.puzzles)
            }
        };
        let sample_path = folder.join(format!("sample-{}", workloads.len()));
        let sample_answers = write_sample(&path, &sample_path, sampled, audit.puzzles, read)
            .and_then(|()| worker::audit(&sample_path, solve, read))?
            .0
            .answers;
        workloads.push(Workload {
            name,
            path,
            puzzles: audit.puzzles,
            sampled,
            sample_path,
            sample_answers,
        });
    }
    Ok(workloads)
}

fn enlarged(name: &str, text: &str, size: usize, folder: &Path) -> Result<PathBuf> {
    let mut lines = String::new();
    for (line, stream) in text.lines().cycle().take(size).zip(0..) {
        writeln!(lines, "{}", line.parse::<Puzzle>()?.shuffled(None, 0, stream).0)?;
    }
    let path = folder.join(format!("{name}.txt"));
    fs::write(&path, lines).context(path.display().to_string())?;
    Ok(path)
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
