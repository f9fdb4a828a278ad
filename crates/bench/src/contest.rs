//! Taking rounds of samples until the result is clear or the time is up.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::config::Config;
use crate::record::Record;
use crate::timing;
use crate::verdict::{self, Rules, Verdict};

/// Each round has fresh processes, so that luck with memory layout averages out.
const ROUNDS_TO_JUDGE: usize = 8;
/// A baseline's measurement error affects every later comparison, so saving takes more rounds.
const ROUNDS_TO_SAVE: usize = 40;
/// So many are taken even when the time is up.
const FEWEST_ROUNDS: usize = 2;

/// The measured solver, and perhaps a second that takes turns with it.
pub trait Contest {
    /// What has been measured so far, with the measured solver first.
    fn records(&self) -> &[Record];

    /// Adds a round of samples to the records. Workloads that are not `wanted` may be skipped.
    fn add_round(&mut self, wanted: &Wanted) -> Result<Round>;
}

/// The workloads that need more samples.
pub enum Wanted {
    All,
    Named(Vec<String>),
}

impl Wanted {
    pub fn includes(&self, name: &str) -> bool {
        match self {
            Self::All => true,
            Self::Named(names) => names.iter().any(|wanted| wanted == name),
        }
    }
}

/// How a round went.
pub enum Round {
    Complete,
    /// The measured solver crashed, hung or gave wrong answers, as these messages say.
    Failed(Vec<String>),
}

/// The measured solver's record, and the verdict on it if there is one.
pub struct Judged {
    pub record: Record,
    pub verdict: Option<Verdict>,
}

/// Adds rounds to a contest until more would not help, or the time is up.
pub fn hold(contest: &mut dyn Contest, config: &Config) -> Result<Judged> {
    if let Some(baseline) = config.baseline() {
        verdict::check_comparable(baseline, &contest.records()[0])?;
    }
    let verdict = take_rounds(contest, config)?;
    Ok(Judged { record: contest.records()[0].clone(), verdict })
}

fn take_rounds(contest: &mut dyn Contest, config: &Config) -> Result<Option<Verdict>> {
    let deadline = Instant::now() + config.duration.unwrap_or(default_duration(config));
    let rules = Rules {
        threshold: config.threshold,
        allow_more_guesses: config.allow_more_guesses,
        is_interleaved: config.baseline().is_none(),
    };
    let mut wanted = Wanted::All;
    let mut rounds = 0;
    loop {
        if let Round::Failed(regressions) = contest.add_round(&wanted)? {
            return Ok(Some(Verdict { regressions, ..Verdict::default() }));
        }
        rounds += 1;

        let measured = &contest.records()[0];
        let reference = config.baseline().or(contest.records().get(1));
        let verdict = reference.map(|old| verdict::judge(old, measured, rules));
        let is_settled = match &verdict {
            Some(verdict) => rounds >= ROUNDS_TO_JUDGE && !verdict.more_samples_may_help,
            None => rounds >= ROUNDS_TO_SAVE && timing::is_within(measured, timing::STEADY),
        };
        let is_out_of_time = rounds >= fewest_rounds(config) && Instant::now() >= deadline;
        if is_settled || is_out_of_time {
            return Ok(verdict);
        }

        // Settled workloads drop out, unless the record is to be saved and so needs every round.
        if let Some(verdict) = verdict
            && rounds >= ROUNDS_TO_JUDGE
            && !config.will_be_saved
        {
            wanted = Wanted::Named(verdict.unclear);
        }
    }
}

fn default_duration(config: &Config) -> Duration {
    let is_only_a_look = config.reference.is_none() && !config.will_be_saved;
    if is_only_a_look {
        Duration::from_secs(2)
    } else if config.quick {
        Duration::from_secs(15)
    } else {
        Duration::from_secs(90)
    }
}

/// A large slowdown makes rounds long, and must not use up the default time before it is proved.
fn fewest_rounds(config: &Config) -> usize {
    if config.reference.is_some() && config.duration.is_none() {
        ROUNDS_TO_JUDGE
    } else {
        FEWEST_ROUNDS
    }
}
