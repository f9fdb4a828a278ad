//! Whole processes that take turns on whole corpora: other solvers, and this one beside them.

use std::path::{Path, absolute};
use std::time::Duration;

use anyhow::Result;
use engine::SolveOptions;
use formats::input::ReadOptions;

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
        let prepared = |workload: &'a Workload| {
            let usual = Duration::from_nanos(workload.nanos.saturating_mul(MOST_TIMES_OURS));
            let timeout = timeout.map_or(usual.max(LEAST_TIMEOUT), Duration::from_secs_f64);
            Ok((workload, Expected::of(&workload.path, solve, read)?, timeout))
        };
        let plain = workloads.iter().filter(|own| own.first_path.is_some() && !scripts.is_empty());
        let workloads: Vec<_> = plain.map(prepared).collect::<Result<_>>()?;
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

    /// Each runs so many `turns` on each corpus, and then once on just its first puzzle.
    pub fn round(&mut self, turns: usize) -> Result<()> {
        let (count, round) = (self.scripts.len(), self.rounds);
        for (index, (workload, expected, timeout)) in self.workloads.iter().enumerate() {
            // They take turns at going first.
            let order = |turn| (0..count).map(move |at| (turn, (at + turn + round) % count));
            for (turn, solver) in (0..=turns).flat_map(order) {
                let (is_whole, record) = (turn < turns, &mut self.records[solver]);
                let about = format!("{} on {}", record.name(), workload.name);
                let corpus = &mut record.corpora[index];
                if corpus.rounds.is_empty() && (round, turn) != (0, 0) {
                    continue;
                }
                let first_path = workload.first_path.as_ref().filter(|_| !is_whole);
                let input = absolute(first_path.unwrap_or(&workload.path))?;
                let once = format!("--once={}", input.display());
                let command = |output: &Path| match &self.scripts[solver] {
                    Some(script) => script.command(&input, output),
                    None => self.run.command(&self.run.program, &once),
                };
                let (before, fault) =
                    (machine::probe(), |output: &[u8]| is_whole.then(|| expected.fault(output))?);
                match shell::time(command, (self.scratch, *timeout), fault)? {
                    time if !is_whole => {
                        corpus.start_up = corpus.start_up.into_iter().chain(time).min()
                    }
                    Ok(solving) => {
                        let (probe, descheduled) = (before.max(machine::probe()), [0; 2]);
                        let sample = Sample { solving, end_to_end: solving, probe, descheduled };
                        corpus.rounds.resize(round + 1, Vec::new());
                        corpus.rounds[round].push(sample);
                    }
                    Err(fault) => {
                        self.faults.push((solver, format!("{about}: {fault}")));
                        corpus.rounds.clear();
                    }
                }
            }
        }
        self.rounds += 1;
        Ok(())
    }
}
