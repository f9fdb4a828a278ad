//! What was measured, as `--save` stores it. Every later release must open version 1.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::origin::Origin;

pub const FORMAT_VERSION: u32 = 1;

/// All that was measured of one solver.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    #[serde(flatten)]
    pub origin: Origin,
    pub build: Build,
    pub cpu: String,
    pub settings: Settings,
    pub corpora: Vec<Corpus>,
    /// The solver's name, if it was timed as a whole process. Audits are then ours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The records of the race with peers, with the measured solver first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub peers: Vec<Record>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    pub ninefold: String,
    pub target: String,
    pub is_debug: bool,
    /// The hash of the executable, or of the files that a command names.
    pub sha256: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub strategy: String,
    pub limit: u64,
    pub max_guesses: Option<u64>,
    pub threads: usize,
}

/// All that was measured of one solver on one workload.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Corpus {
    pub name: String,
    #[serde(flatten)]
    pub audit: Audit,
    /// How many of its puzzles each sample solves.
    pub sampled: u64,
    /// The samples of each round.
    pub rounds: Vec<Vec<Sample>>,
    /// A whole process's best nanoseconds for the first puzzle alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_up: Option<u64>,
    /// Whether a whole process gave its answers in the order of the puzzles, every time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub is_in_order: Option<bool>,
    /// If not, where it first did not.
    #[serde(skip)]
    pub first_out_of_order: Option<String>,
}

/// What a whole corpus gives, on any machine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Audit {
    pub puzzles: u64,
    /// The SHA-256 of the layout's name and the puzzles, a line each.
    pub sha256: String,
    /// The SHA-256 of their statuses, solution counts and unique solutions.
    pub answers: String,
    /// How many solutions broke a rule or a clue.
    pub wrong_solutions: u64,
    pub guesses: u64,
    pub backtracks: u64,
    pub fills: u64,
    pub backend: String,
}

/// Nanoseconds for one pass over the sampled puzzles.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub solving: u64,
    pub end_to_end: u64,
    /// The slowest of the probes around the two passes.
    pub probe: u64,
    /// How much of each pass, solving first, the process spent off the CPU; 0 where that is not known.
    #[serde(default)]
    pub descheduled: [u64; 2],
}

/// The two things that are timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Solving,
    EndToEnd,
}

impl Measure {
    pub const BOTH: [Self; 2] = [Self::Solving, Self::EndToEnd];

    pub fn name(self) -> &'static str {
        match self {
            Self::Solving => "solving",
            Self::EndToEnd => "end to end",
        }
    }

    /// The nanoseconds that this pass of a sample took. It is never 0, so that ratios exist.
    pub fn of(self, sample: &Sample) -> f64 {
        let nanos = match self {
            Self::Solving => sample.solving,
            Self::EndToEnd => sample.end_to_end,
        };
        nanos.max(1) as f64
    }

    /// The nanoseconds that this pass of a sample spent off the CPU.
    pub fn descheduled(self, sample: &Sample) -> f64 {
        let [solving, end_to_end] = sample.descheduled;
        match self {
            Self::Solving => solving as f64,
            Self::EndToEnd => end_to_end as f64,
        }
    }
}

/// A hash as records hold it.
pub fn hex(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Build {
    /// This build, whose machine code is in the `executable`.
    pub fn of(executable: &[u8]) -> Self {
        Self {
            ninefold: env!("CARGO_PKG_VERSION").into(),
            target: format!("{}-{}", std::env::consts::ARCH, std::env::consts::OS),
            is_debug: cfg!(debug_assertions),
            sha256: hex(Sha256::new_with_prefix(executable)),
        }
    }
}

/// The version, and the build as a baseline names it: `0.2.0 (build 1a2b3c4d5e6f, x86_64-linux)`.
pub fn describe_build(code: &Path) -> String {
    let Build { ninefold, target, is_debug, sha256 } =
        Build::of(&std::fs::read(code).unwrap_or_default());
    let kind = if is_debug { "debug build" } else { "build" };
    format!("{ninefold} ({kind} {}, {target})", &sha256[..12])
}

impl Record {
    pub fn load(path: &Path) -> Result<Self> {
        const MOST_MEBIBYTES: u64 = 256;
        Self::from_json(&formats::input::read_text(path, MOST_MEBIBYTES)?)
            .context(path.display().to_string())
    }

    pub fn from_json(json: &str) -> Result<Self> {
        /// Read first, so that a later format is named as such.
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        const NOT_A_BASELINE: &str = "not a baseline from `ninefold bench --save`";
        let Versioned { version } = serde_json::from_str(json).context(NOT_A_BASELINE)?;
        ensure!(
            version == FORMAT_VERSION,
            "baseline version {version}; this release reads version {FORMAT_VERSION}"
        );
        let record: Self = serde_json::from_str(json).context(NOT_A_BASELINE)?;
        for corpus in &record.corpora {
            ensure!((1..=corpus.audit.puzzles).contains(&corpus.sampled), NOT_A_BASELINE);
        }
        Ok(record)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a record is plain data") + "\n"
    }

    pub fn name(&self) -> &str {
        self.command.as_deref().unwrap_or("ninefold")
    }

    /// Whether the solver was timed from outside, and not in a worker.
    pub fn is_whole_process(&self) -> bool {
        self.command.is_some()
    }

    /// What was timed. From outside a process, solving alone cannot be.
    pub fn measures(&self) -> &'static [Measure] {
        if self.is_whole_process() { &[Measure::EndToEnd] } else { &Measure::BOTH }
    }

    /// The corpus with these puzzles, whatever it was called. Of several, `name` picks one.
    pub fn corpus_like(&self, name: &str, audit: &Audit) -> Option<&Corpus> {
        let alike = || self.corpora.iter().filter(|corpus| corpus.audit.sha256 == audit.sha256);
        alike().find(|corpus| corpus.name == name).or_else(|| alike().next())
    }
}

impl Corpus {
    /// A corpus with no samples yet.
    pub fn new(name: &str, audit: Audit, sampled: u64) -> Self {
        Self {
            name: name.to_owned(),
            audit,
            sampled,
            rounds: Vec::new(),
            start_up: None,
            is_in_order: None,
            first_out_of_order: None,
        }
    }

    /// Whether it has been timed. A solver that fails on it loses its times.
    pub fn has_times(&self) -> bool {
        !self.rounds.is_empty()
    }

    /// Nanoseconds per puzzle in the quickest sample.
    pub fn best(&self, measure: Measure) -> f64 {
        let times = self.rounds.iter().flatten().map(|sample| measure.of(sample));
        times.fold(f64::NAN, f64::min) / self.sampled as f64
    }

    /// Nanoseconds per puzzle in each sample, rising.
    pub fn times(&self, measure: Measure) -> Vec<f64> {
        let mut times: Vec<f64> = self
            .rounds
            .iter()
            .flatten()
            .map(|sample| measure.of(sample) / self.sampled as f64)
            .collect();
        times.sort_unstable_by(f64::total_cmp);
        times
    }
}
