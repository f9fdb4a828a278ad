//! Builds of ninefold that take turns on samples of each workload.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::record::{Corpus, Record};
use super::worker::{Invocation, Worker};
use super::workload::Workload;

const SAMPLES_PER_ROUND: usize = 4;

/// A record of a build's answers and counters on every whole corpus, with no samples yet. It leaves
/// out the tasks that the build does not know.
pub fn describe(run: &Invocation, build: &Path, workloads: &[Workload]) -> Result<Record> {
    let mut worker = Worker::start(build, run)?;
    let mut record = worker.describe()?;
    for workload in workloads {
        if let Some(task) = workload.task
            && !Worker::knows(build, run, task)?
        {
            continue;
        }
        worker.take_up(workload.task)?;
        let audit = worker.audit(&workload.path)?;
        record.corpora.push(Corpus::new(workload, audit, workload.sampled));
    }
    Ok(record)
}

/// Adds a round of samples from fresh processes to the record of each build.
pub fn round<'a>(
    run: &Invocation,
    builds: &[PathBuf],
    workloads: impl Iterator<Item = &'a Workload>,
    records: &mut [Record],
) -> Result<()> {
    let mut workers: Vec<Worker> =
        builds.iter().map(|build| Worker::start(build, run)).collect::<Result<_>>()?;
    for workload in workloads {
        let mut entrants = Vec::new();
        for (worker, record) in workers.iter_mut().zip(&mut *records) {
            let own = record.corpora.iter_mut().find(|corpus| corpus.name == workload.name);
            if let Some(corpus) = own {
                worker.take_up(workload.task)?;
                corpus.rounds.push(Vec::new());
                entrants.push((worker, corpus));
            }
        }
        // Turn 0 warms up. The builds take turns at going first.
        for turn in 0..=SAMPLES_PER_ROUND {
            for (worker, corpus) in &mut entrants {
                let (sample, answers) = worker.time(&workload.sample_path)?;
                // Answers that differ on the whole corpus are for the verdict to report.
                ensure!(
                    answers == workload.sample_answers
                        || corpus.audit.answers != workload.audit.answers,
                    "{}: {} gave other answers in a timed run",
                    workload.name,
                    worker.name
                );
                if turn > 0 {
                    corpus.rounds.last_mut().expect("the round was begun").push(sample);
                }
            }
            entrants.reverse();
        }
    }
    Ok(())
}
