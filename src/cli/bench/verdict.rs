//! Judging one record against another. Answers and guesses are exact; time is an interval.

use super::record::{Corpus, Measure, Record};
use crate::cli::exit::Exit;

/// A sample is *quiet* if its probe was within this of the fastest probe in either record.
const QUIET: f64 = 1.08;
/// With fewer rounds than this, their spread says too little.
const FEWEST_ROUNDS: usize = 5;
/// How far an interval reaches down and up, in standard errors. An alarm needs the firmer proof:
/// a run looks many times at many measures, and any one of them could raise it.
const ERRORS_BELOW: f64 = 3.0;
const ERRORS_ABOVE: f64 = 1.5;
/// The standard error at which a record makes a good baseline.
const STEADY: f64 = 0.005;
/// What an alarm allows for, since separate runs of one build differ although each looks steady.
const DRIFT: f64 = 0.02;

#[derive(Clone, Copy)]
pub struct Rules {
    /// The share by which time may grow.
    pub threshold: f64,
    pub allow_more_guesses: bool,
    /// Whether the two records' samples were taken in turns, so that they pair up.
    pub is_interleaved: bool,
}

/// New time over old time.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, Default)]
pub struct Verdict {
    /// For each new corpus, a ratio for each of `Measure::BOTH` where there is one.
    pub ratios: Vec<[Option<Ratio>; 2]>,
    pub regressions: Vec<String>,
    /// The old corpora that were not measured again.
    pub unchecked: Vec<String>,
    /// Why time could not be judged, and what to do about it.
    pub doubt: Option<String>,
    pub more_samples_may_help: bool,
}

impl Verdict {
    pub fn exit(&self) -> Exit {
        match (self.regressions.is_empty(), &self.doubt) {
            (false, _) => Exit::Findings,
            (true, Some(_)) => Exit::Inconclusive,
            (true, None) => Exit::Success,
        }
    }
}

pub fn judge(old: &Record, new: &Record, rules: Rules) -> Verdict {
    let unchecked = old.corpora.iter().filter(|corpus| new.corpus_like(&corpus.audit).is_none());
    let unchecked = unchecked.map(|corpus| corpus.name.clone()).collect();
    let mut verdict = Verdict { unchecked, ..Verdict::default() };
    let mismatch = mismatch(old, new);
    let quiet = quiet_probe(old).min(quiet_probe(new));
    let (mut is_unclear, mut is_old_noisy) = (false, false);

    for (index, corpus) in new.corpora.iter().enumerate() {
        let before = if rules.is_interleaved {
            old.corpora.get(index)
        } else {
            old.corpus_like(&corpus.audit)
        };
        let Some(before) = before else { continue };
        verdict.regressions.extend(exact_faults(before, corpus, rules));
        is_old_noisy |= !rules.is_interleaved
            && quiet_bests(before, Measure::Solving, quiet).len() < FEWEST_ROUNDS;
        let ratios = Measure::BOTH.map(|measure| match mismatch {
            Some(_) => None,
            None if rules.is_interleaved => paired(before, corpus, measure),
            None => unpaired(before, corpus, measure, quiet),
        });
        for (measure, ratio) in Measure::BOTH.into_iter().zip(ratios) {
            match ratio {
                Some(ratio) if ratio.low > 1.0 + rules.threshold => {
                    let percent = 100.0 * (ratio.estimate - 1.0);
                    verdict.regressions.push(format!(
                        "{}: {} is {percent:.1}% slower",
                        corpus.name,
                        measure.name()
                    ));
                }
                Some(ratio) if ratio.high <= 1.0 + rules.threshold => {}
                _ => is_unclear = true,
            }
        }
        verdict.ratios.push(ratios);
    }

    verdict.more_samples_may_help =
        is_unclear && verdict.regressions.is_empty() && mismatch.is_none() && !is_old_noisy;
    let advice = match (is_old_noisy, rules.is_interleaved) {
        (true, _) => {
            "the machine was busier when the baseline was saved; save it again, or use --against"
        }
        (_, false) => {
            "the machine is too noisy, or the change is close to the threshold; raise --seconds, or use --against"
        }
        (_, true) => {
            "the change is too close to the threshold for this machine's noise; raise --seconds or --threshold"
        }
    };
    verdict.doubt = mismatch.or(is_unclear.then(|| advice.to_owned()));
    verdict
}

/// Whether more samples would add little to `record` as a baseline.
pub fn is_steady(record: &Record) -> bool {
    let quiet = quiet_probe(record);
    record.corpora.iter().all(|corpus| {
        Measure::BOTH.into_iter().all(|measure| {
            estimate(quiet_bests(corpus, measure, quiet)).is_some_and(|(_, error)| error <= STEADY)
        })
    })
}

/// The slowest probe that counts as quiet.
fn quiet_probe(record: &Record) -> f64 {
    let samples = record.corpora.iter().flat_map(|corpus| corpus.rounds.iter().flatten());
    samples.map(|sample| sample.probe as f64 * QUIET).fold(f64::INFINITY, f64::min)
}

/// Why the two records' times cannot be compared at all.
fn mismatch(old: &Record, new: &Record) -> Option<String> {
    const ADVICE: &str = "save a baseline here, or use --against";
    if (&old.cpu, &old.build.target) != (&new.cpu, &new.build.target) {
        Some(format!("the baseline is from another machine ({}); {ADVICE}", old.cpu))
    } else if old.settings.threads != new.settings.threads {
        Some(format!("the baseline was made with --threads {}; {ADVICE}", old.settings.threads))
    } else if old.build.is_debug && !new.build.is_debug {
        Some(
            "the other build is a debug build, which anything would beat; build it with --release"
                .into(),
        )
    } else {
        None
    }
}

fn exact_faults(old: &Corpus, new: &Corpus, rules: Rules) -> Vec<String> {
    let (name, old, new) = (&new.name, &old.audit, &new.audit);
    let faults = [
        (new.wrong_solutions > 0, format!("{name}: {} solutions are wrong", new.wrong_solutions)),
        (new.answers != old.answers, format!("{name}: the answers disagree")),
        (
            new.guesses > old.guesses && !rules.allow_more_guesses,
            format!(
                "{name}: {} guesses, up from {}; --allow-more-guesses accepts that",
                new.guesses, old.guesses
            ),
        ),
    ];
    faults.into_iter().filter_map(|(is_fault, fault)| is_fault.then_some(fault)).collect()
}

/// Neighbouring samples meet the same noise, so their ratio is free of it.
fn paired(old: &Corpus, new: &Corpus, measure: Measure) -> Option<Ratio> {
    let rounds = old.rounds.iter().zip(&new.rounds).filter_map(|(old, new)| {
        median(
            old.iter()
                .zip(new)
                .map(|(old, new)| (measure.of(new) / measure.of(old)).ln())
                .collect(),
        )
    });
    let (centre, error) = estimate(rounds.collect())?;
    Some(Ratio::around(centre, error, 0.0))
}

/// Runs at different times can be compared only where the machine was as quiet in both.
fn unpaired(old: &Corpus, new: &Corpus, measure: Measure, quiet: f64) -> Option<Ratio> {
    let (old, old_error) = estimate(quiet_bests(old, measure, quiet))?;
    let (new, new_error) = estimate(quiet_bests(new, measure, quiet))?;
    Some(Ratio::around(new - old, old_error.hypot(new_error), DRIFT))
}

/// The logarithm of the best quiet time per puzzle, in each round that has one. Times are in
/// probes, which takes out changes of clock speed.
fn quiet_bests(corpus: &Corpus, measure: Measure, quiet: f64) -> Vec<f64> {
    let bests = corpus.rounds.iter().filter_map(|round| {
        let samples = round.iter().filter(|sample| sample.probe as f64 <= quiet);
        let probe = samples.clone().map(|sample| sample.probe).min()?.max(1);
        Some(samples.map(|sample| measure.of(sample)).reduce(f64::min)? / probe as f64)
    });
    bests.map(|best| (best / corpus.sampled as f64).ln()).collect()
}

/// The median and its standard error, by way of the median deviation, which outliers do not move.
fn estimate(values: Vec<f64>) -> Option<(f64, f64)> {
    /// For normal noise, 1.483 makes it a standard deviation, and a median varies 1.253 times as much as a mean.
    const ERROR_PER_DEVIATION: f64 = 1.483 * 1.253;
    let count = Some(values.len()).filter(|&count| count >= FEWEST_ROUNDS)?;
    let centre = median(values.clone())?;
    let deviation = median(values.iter().map(|value| (value - centre).abs()).collect())?;
    Some((centre, ERROR_PER_DEVIATION * deviation / (count as f64).sqrt()))
}

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some((values.get(values.len().checked_sub(1)? / 2)? + values[values.len() / 2]) / 2.0)
}

impl Ratio {
    fn around(logarithm: f64, error: f64, drift: f64) -> Self {
        Self {
            estimate: logarithm.exp(),
            low: (logarithm - ERRORS_BELOW * error - drift).exp(),
            high: (logarithm + ERRORS_ABOVE * error).exp(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::bench::record::Sample;

    const SAVED: Rules =
        Rules { threshold: 0.05, allow_more_guesses: false, is_interleaved: false };
    const IN_TURNS: Rules = Rules { is_interleaved: true, ..SAVED };

    /// Real samples from a shared machine, noisy stretches and all.
    fn recorded() -> Record {
        Record::from_json(include_str!("../../../tests/fixtures/baseline-v1.json")).unwrap()
    }

    fn with_rounds(change: impl Fn(usize, &[Sample]) -> Vec<Sample>) -> Record {
        let mut record = recorded();
        for corpus in &mut record.corpora {
            corpus.rounds = corpus
                .rounds
                .iter()
                .enumerate()
                .map(|(index, round)| change(index, round))
                .collect();
        }
        record
    }

    /// The solver takes `factor` times as long, and the probe `probe_factor` times.
    fn slowed(sample: &Sample, factor: f64, probe_factor: f64) -> Sample {
        let times = |nanos: u64, factor: f64| (nanos as f64 * factor) as u64;
        Sample {
            solving: times(sample.solving, factor),
            end_to_end: times(sample.end_to_end, factor),
            probe: times(sample.probe, probe_factor),
        }
    }

    /// Every other round, as if from a run of its own.
    fn run(half: usize, factor: f64, probe_factor: f64) -> Record {
        with_rounds(|index, round| {
            round
                .iter()
                .filter(|_| index % 2 == half)
                .map(|sample| slowed(sample, factor, probe_factor))
                .collect()
        })
    }

    /// Every other sample, as if two builds had taken turns.
    fn turns(half: usize, factor: f64) -> Record {
        with_rounds(|_, round| {
            round.iter().skip(half).step_by(2).map(|sample| slowed(sample, factor, 1.0)).collect()
        })
    }

    #[test]
    fn the_same_or_a_faster_build_passes_and_a_slower_one_is_caught() {
        for (factor, expected) in
            [(1.0, Exit::Success), (0.8, Exit::Success), (1.15, Exit::Findings)]
        {
            assert_eq!(
                judge(&run(0, 1.0, 1.0), &run(1, factor, 1.0), SAVED).exit(),
                expected,
                "{factor}"
            );
            assert_eq!(
                judge(&turns(0, 1.0), &turns(1, factor), IN_TURNS).exit(),
                expected,
                "{factor}"
            );
        }
    }

    #[test]
    fn a_slower_clock_cancels_out() {
        let ratios = judge(&run(0, 1.0, 1.0), &run(1, 1.04, 1.04), SAVED).ratios.concat();
        let middle = median(ratios.iter().map(|ratio| ratio.unwrap().estimate).collect());
        assert!((0.99..1.01).contains(&middle.unwrap()), "{ratios:?}");
    }

    #[test]
    fn a_baseline_is_steady_only_with_enough_quiet_rounds() {
        let mostly_busy = with_rounds(|index, round| {
            let factor = if index < 4 { 1.0 } else { 1.5 };
            round.iter().map(|sample| slowed(sample, factor, factor)).collect()
        });
        assert!(is_steady(&recorded()) && !is_steady(&mostly_busy));
    }

    #[test]
    fn a_change_at_the_threshold_is_inconclusive() {
        let rules = Rules { threshold: 0.15, ..IN_TURNS };
        assert_eq!(judge(&turns(0, 1.0), &turns(1, 1.15), rules).exit(), Exit::Inconclusive);
    }

    #[test]
    fn a_busy_machine_neither_raises_an_alarm_nor_hides_a_regression() {
        let busy_now = judge(&run(0, 1.0, 1.0), &run(1, 1.6, 1.3), SAVED);
        assert!(busy_now.exit() == Exit::Inconclusive && busy_now.more_samples_may_help);
        let busy_then = judge(&run(0, 1.6, 1.3), &run(1, 1.15, 1.0), SAVED);
        assert!(busy_then.exit() == Exit::Inconclusive && !busy_then.more_samples_may_help);
        assert!(busy_then.doubt.unwrap().contains("save it again"));
    }

    #[test]
    fn another_machine_leaves_only_the_exact_verdicts() {
        let mut elsewhere = run(1, 2.0, 1.0);
        elsewhere.cpu = "another".into();
        assert_eq!(judge(&recorded(), &elsewhere, SAVED).exit(), Exit::Inconclusive);
        elsewhere.corpora[2].audit.guesses += 1;
        assert_eq!(judge(&recorded(), &elsewhere, SAVED).exit(), Exit::Findings);
    }
}
