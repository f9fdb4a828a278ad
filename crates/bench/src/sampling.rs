//! Builds of ninefold that take turns on samples of each workload.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::contest::{Contest, Round, Wanted};
use crate::host::Host;
use crate::record::{Corpus, Record};
use crate::worker::Worker;
use crate::workload::Workload;

const SAMPLES_PER_ROUND: usize = 4;

/// A contest in which each build times itself, in a worker process.
pub struct Sampling<'a> {
    host: &'a Host,
    workloads: &'a [Workload],
    builds: Vec<PathBuf>,
    /// One for each build.
    records: Vec<Record>,
}

impl<'a> Sampling<'a> {
    /// Has each build solve every whole workload once, for its answers and counters.
    pub fn new(host: &'a Host, builds: Vec<PathBuf>, workloads: &'a [Workload]) -> Result<Self> {
        let audits = builds.iter().map(|build| audit(host, build, workloads));
        let records = audits.collect::<Result<_>>()?;
        Ok(Self { host, workloads, builds, records })
    }
}

impl Contest for Sampling<'_> {
    fn records(&self) -> &[Record] {
        &self.records
    }

    fn add_round(&mut self, wanted: &Wanted) -> Result<Round> {
        let workers = self.builds.iter().map(|build| Worker::start(build, self.host));
        let mut workers: Vec<Worker> = workers.collect::<Result<_>>()?;
        for workload in self.workloads.iter().filter(|workload| wanted.includes(&workload.name)) {
            let mut entrants = Vec::new();
            for (worker, record) in workers.iter_mut().zip(&mut self.records) {
                // A build that does not know the workload's task has no corpus for it.
                let corpus = record.corpora.iter_mut().find(|corpus| corpus.name == workload.name);
                if let Some(corpus) = corpus {
                    worker.take_up(workload.task)?;
                    corpus.rounds.push(Vec::new());
                    entrants.push((worker, corpus));
                }
            }
            take_turns(workload, &mut entrants)?;
        }
        Ok(Round::Complete)
    }
}

/// A record of a build's answers and counters on every whole workload, with no samples yet. It
/// leaves out the tasks that the build does not know.
fn audit(host: &Host, build: &Path, workloads: &[Workload]) -> Result<Record> {
    let mut worker = Worker::start(build, host)?;
    let mut record = worker.describe()?;
    for workload in workloads {
        if let Some(task) = workload.task
            && !Worker::knows(build, host, task)?
        {
            continue;
        }
        worker.take_up(workload.task)?;
        let audit = worker.audit(&workload.path)?;
        record.corpora.push(Corpus::new(&workload.name, audit, workload.sampled));
    }
    Ok(record)
}

/// Has each worker time the workload's sample several times, for the last round of its corpus.
fn take_turns(workload: &Workload, entrants: &mut [(&mut Worker, &mut Corpus)]) -> Result<()> {
    for turn in 0..=SAMPLES_PER_ROUND {
        let is_warm_up = turn == 0;
        for (worker, corpus) in entrants.iter_mut() {
            let (sample, answers) = worker.time(&workload.sample_path)?;
            // Answers that differ on the whole corpus are for the verdict to report.
            ensure!(
                answers == workload.sample_answers
                    || corpus.audit.answers != workload.audit.answers,
                "{}: {} gave other answers in a timed run",
                workload.name,
                worker.name
            );
            if !is_warm_up {
                corpus.rounds.last_mut().expect("the round was begun").push(sample);
            }
        }
        // The builds take turns at going first.
        entrants.reverse();
    }
    Ok(())
}
