//! Whole processes that take turns on whole corpora: other solvers, and this one beside them.

use std::path::{Path, absolute};
use std::time::Duration;

use anyhow::Result;
use ninefold::{ReadOptions, SolveOptions};

use super::expected::Expected;
use super::machine;
use super::record::{Corpus, Record, Sample};
use super::scratch::Scratch;
use super::shell::{self, Script};
use super::worker::{self, Invocation};
use super::workload::Workload;

/// Unless told otherwise, a run may take this long, or else so many times as long as we take.
const LEAST_TIMEOUT: Duration = Duration::from_secs(30);
const MOST_TIMES_OURS: u64 = 20_000;

pub struct Race<'a> {
    run: &'a Invocation,
    scratch: &'a Scratch,
    /// `None` is ninefold.
    scripts: Vec<Option<Script>>,
    workloads: Vec<(&'a Workload, Expected, Duration)>,
    /// One for each. A corpus has no rounds once the solver has failed on it.
    pub records: Vec<Record>,
    /// Whose each one is, and what went wrong.
    pub faults: Vec<(usize, String)>,
    rounds: usize,
}

impl<'a> Race<'a> {
    pub fn new(
        scripts: Vec<Option<Script>>,
        (run, scratch, workloads): (&'a Invocation, &'a Scratch, &'a [Workload]),
        (solve, read, timeout): (&SolveOptions, &ReadOptions, Option<f64>),
    ) -> Result<Self> {
        let prepared = workloads
            .iter()
            .filter(|workload| workload.task.is_none() && !scripts.is_empty())
            .map(|workload| {
                let usual = LEAST_TIMEOUT
                    .max(Duration::from_nanos(workload.nanos.saturating_mul(MOST_TIMES_OURS)));
                Ok((
                    workload,
                    Expected::of(&workload.path, solve, read)?,
                    timeout.map_or(usual, Duration::from_secs_f64),
                ))
            });
        let workloads: Vec<_> = prepared.collect::<Result<_>>()?;
        let record = |script: &Option<Script>| Record {
            command: Some(script.as_ref().map_or("ninefold".into(), |script| script.name.clone())),
            corpora: Vec::from_iter(workloads.iter().map(|(workload, ..)| {
                Corpus::new(workload, workload.audit.clone(), workload.audit.puzzles)
            })),
            ..worker::describe(Path::new(""), solve)
        };
        let records = scripts.iter().map(record).collect();
        Ok(Self { run, scratch, scripts, workloads, records, faults: Vec::new(), rounds: 0 })
    }

    /// Each runs so many `turns` on each corpus, and once on just its first puzzle.
    pub fn round(&mut self, turns: usize) -> Result<()> {
        let count = self.scripts.len();
        for (index, (workload, expected, timeout)) in self.workloads.iter().enumerate() {
            let mut samples = vec![Some(Vec::new()); count];
            // Turn 0 gives the start-up time, and warms up. They take turns at going first.
            for (turn, solver) in
                (0..=turns).flat_map(|turn| (0..count).map(move |at| (turn, at + turn)))
            {
                let solver = (solver + self.rounds) % count;
                let Record { corpora, command: name, .. } = &mut self.records[solver];
                if corpora[index].rounds.len() < self.rounds || samples[solver].is_none() {
                    samples[solver] = None;
                    continue;
                }
                let input =
                    absolute(if turn == 0 { &workload.first_path } else { &workload.path })?;
                let command = |output: &Path| match &self.scripts[solver] {
                    Some(script) => script.command(&input, output),
                    None => {
                        self.run.command(&self.run.program, &format!("--once={}", input.display()))
                    }
                };
                let before = machine::probe();
                let fault = |output: &[u8]| (turn > 0).then(|| expected.fault(output))?;
                match shell::time(command, (self.scratch, *timeout), fault)? {
                    Ok(nanos) if turn == 0 => {
                        corpora[index].start_up =
                            Some(corpora[index].start_up.map_or(nanos, |best| best.min(nanos)))
                    }
                    Ok(nanos) => {
                        let probe = before.max(machine::probe());
                        let sample = Sample {
                            solving: nanos,
                            end_to_end: nanos,
                            probe,
                            descheduled: [0; 2],
                        };
                        samples[solver].iter_mut().for_each(|round| round.push(sample));
                    }
                    Err(fault) => {
                        self.faults.push((
                            solver,
                            format!(
                                "{} on {}: {fault}",
                                name.as_deref().unwrap_or_default(),
                                workload.name
                            ),
                        ));
                        samples[solver] = None;
                    }
                }
            }
            for (record, round) in self.records.iter_mut().zip(samples) {
                let rounds = &mut record.corpora[index].rounds;
                match round {
                    Some(round) => rounds.push(round),
                    None => rounds.clear(),
                }
            }
        }
        self.rounds += 1;
        Ok(())
    }
}
