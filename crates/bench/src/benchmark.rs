//! The steps of a run: prepare the workloads, hold the contest, time the peers.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::config::{Config, Reference};
use crate::contest::{self, Judged};
use crate::host::Host;
use crate::origin::Origin;
use crate::race::{Entrant, Race};
use crate::record::Record;
use crate::report::Report;
use crate::sampling::Sampling;
use crate::scratch::Scratch;
use crate::workload::{self, Workload};
use crate::{machine, suite};

const ROUNDS_OF_PEERS: usize = 7;

/// A run whose files are ready to be measured on.
pub struct Benchmark<'a> {
    config: &'a Config,
    host: &'a Host,
    scratch: Scratch,
    workloads: Vec<Workload>,
}

/// What the race with the peers gave.
#[derive(Default)]
struct Peers {
    records: Vec<Record>,
    failures: Vec<String>,
}

impl<'a> Benchmark<'a> {
    /// Solves every workload once, and writes its sample to a temporary folder. If the rayon pool
    /// has one thread, this also pins the process to its CPU.
    ///
    /// # Errors
    /// If a file is unfit to measure on, or the solver cannot be compared with the reference.
    pub fn prepare(config: &'a Config, host: &'a Host) -> Result<Self> {
        if rayon::current_num_threads() == 1 {
            machine::stay_on_one_cpu();
        }
        let scratch = Scratch::new(host)?;
        let mut workloads = Vec::new();
        for (index, source) in sources(config).into_iter().enumerate() {
            let baseline = config.baseline();
            workloads.push(Workload::prepare(source, index, &scratch, &config.options, baseline)?);
        }
        ensure!(
            config.solver.is_none() || !matches!(config.reference, Some(Reference::Build(_))),
            "with --solver, --against takes a command, with {{}} where the file goes"
        );
        Ok(Self { config, host, scratch, workloads })
    }

    /// Takes samples until the result is clear or the time is up.
    ///
    /// # Errors
    /// If the reference cannot be run or compared with, or a build's timed answers are wrong.
    pub fn measure(self) -> Result<Report> {
        let Judged { mut record, verdict } = self.hold_contest()?;
        let Peers { records, failures } = self.time_peers()?;
        record.peers = records;
        record.origin = Origin::of_this_run(self.config.label.clone());
        let earlier_peers = self.config.baseline().map_or(Vec::new(), |old| old.peers.clone());
        Ok(Report { record, verdict, earlier_peers, peer_failures: failures })
    }

    /// Builds of ninefold time themselves. A command cannot, so with one, all run as whole processes.
    fn hold_contest(&self) -> Result<Judged> {
        let mut entrants = vec![self.measured_entrant()];
        let mut builds = vec![self.host.program.clone()];
        match &self.config.reference {
            Some(Reference::Command(script)) => entrants.push(Entrant::Command(script)),
            Some(Reference::Build(path)) => builds.push(locate(path)),
            Some(Reference::Baseline(_)) | None => {}
        }
        if entrants.iter().any(|entrant| matches!(entrant, Entrant::Command(_))) {
            contest::hold(&mut self.race(entrants)?, self.config)
        } else {
            contest::hold(&mut Sampling::new(self.host, builds, &self.workloads)?, self.config)
        }
    }

    /// Races the measured solver with the peers, if there are any.
    fn time_peers(&self) -> Result<Peers> {
        if self.config.peers.is_empty() {
            return Ok(Peers::default());
        }
        let mut entrants = vec![self.measured_entrant()];
        entrants.extend(self.config.peers.iter().map(Entrant::Command));
        let mut race = self.race(entrants)?;
        for _ in 0..ROUNDS_OF_PEERS {
            race.run_round(1)?;
        }
        let failures = race
            .faults
            .into_iter()
            .map(|fault| format!("{} ({})", fault.message, fault.solver))
            .collect();
        Ok(Peers { records: race.records, failures })
    }

    fn measured_entrant(&self) -> Entrant<'a> {
        self.config.solver.as_ref().map_or(Entrant::Ninefold, Entrant::Command)
    }

    fn race(&self, entrants: Vec<Entrant<'a>>) -> Result<Race<'_>> {
        Race::new(entrants, &self.workloads, self.config, self.host, &self.scratch)
    }
}

/// The user's files, or else the suite.
fn sources(config: &Config) -> Vec<workload::Source<'_>> {
    if config.files.is_empty() {
        let entries = suite::entries(&config.options);
        let entries = entries.filter(|entry| !config.quick || entry.is_quick());
        return entries.map(workload::Source::Suite).collect();
    }
    let mut sources = Vec::new();
    for (index, path) in config.files.iter().enumerate() {
        // Workloads are told apart by their names, so a repeated file counts once.
        if !config.files[..index].contains(path) {
            sources.push(workload::Source::File(path));
        }
    }
    sources
}

/// Prefers a build in the current folder, since a bare name would be looked for only along `PATH`.
fn locate(build: &Path) -> PathBuf {
    let here = Path::new(".").join(build);
    if here.is_file() { here } else { build.to_owned() }
}
