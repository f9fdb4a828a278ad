//! Judging one record against another. Answers and guesses are exact; time is an interval.

use anyhow::{Result, ensure};

use crate::record::{Corpus, Measure, Record};
use crate::timing::{self, Ratio};

/// How to judge.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The share by which time may grow.
    pub threshold: f64,
    pub allow_more_guesses: bool,
    /// Whether the two records' samples were taken in turns, so that they pair up.
    pub is_interleaved: bool,
}

/// One measure on one corpus.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// The old record's best nanoseconds per puzzle.
    pub best_before: f64,
    /// `None` if the samples do not allow one.
    pub ratio: Option<Ratio>,
}

/// What a comparison comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// Nothing got worse.
    Pass,
    /// The answers, the guesses or the time got worse, or a solver failed.
    Fail,
    /// The answers and guesses hold, but time could not be judged.
    Inconclusive,
}

/// All that a comparison found.
#[derive(Debug, Default)]
pub struct Verdict {
    /// For each new corpus that the old record has too, a change for each of its measures.
    pub changes: Vec<Option<Vec<Change>>>,
    pub is_interleaved: bool,
    pub regressions: Vec<String>,
    /// The corpora that only one of the records has.
    pub unchecked: Vec<String>,
    /// The corpora whose time is neither surely within the threshold nor surely past it.
    pub unclear: Vec<String>,
    /// Why time could not be judged, and what to do about it.
    pub doubt: Option<String>,
    pub more_samples_may_help: bool,
}

impl Conclusion {
    /// Its name in data.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "regression",
            Self::Inconclusive => "inconclusive",
        }
    }
}

impl Verdict {
    pub fn conclusion(&self) -> Conclusion {
        if !self.regressions.is_empty() {
            Conclusion::Fail
        } else if self.doubt.is_some() {
            Conclusion::Inconclusive
        } else {
            Conclusion::Pass
        }
    }

    /// Counts a change in time as a regression, as unclear, or as neither.
    fn weigh(&mut self, name: &str, measure: Measure, change: Change, rules: Rules) {
        match change.ratio {
            Some(ratio) if ratio.low > rules.highest_ratio() => {
                let percent = 100.0 * (ratio.estimate - 1.0);
                let what = measure.name();
                self.regressions.push(format!("{name}: {what} is {percent:.1}% slower"));
            }
            Some(ratio) if ratio.high <= rules.highest_ratio() => {}
            _ => {
                if !self.unclear.iter().any(|unclear| unclear == name) {
                    self.unclear.push(name.to_owned());
                }
            }
        }
    }
}

impl Rules {
    /// The highest ratio of new time to old that is no regression.
    fn highest_ratio(self) -> f64 {
        1.0 + self.threshold
    }
}

/// Refuses a baseline that measured other work.
pub fn check_comparable(baseline: &Record, measured: &Record) -> Result<()> {
    ensure!(
        baseline.settings.limit == measured.settings.limit
            && baseline.settings.max_guesses == measured.settings.max_guesses,
        "the baseline was made with another --limit or --max-guesses"
    );
    ensure!(
        baseline.is_whole_process() == measured.is_whole_process(),
        "the baseline is of {}, and was made {} --solver",
        baseline.name(),
        if baseline.is_whole_process() { "with" } else { "without" }
    );
    Ok(())
}

pub fn judge(old: &Record, new: &Record, rules: Rules) -> Verdict {
    judge_part(old, new, quiet_probe(old, new), rules)
}

/// The probe's time on a quiet machine, by all the samples of two runs.
pub fn quiet_probe(old: &Record, new: &Record) -> f64 {
    timing::quiet_probe(old).min(timing::quiet_probe(new))
}

/// Judges records that hold some of the corpora of two runs, whose [`quiet_probe`] is `quiet`.
pub fn judge_part(old: &Record, new: &Record, quiet: f64, rules: Rules) -> Verdict {
    let mut verdict = Verdict { is_interleaved: rules.is_interleaved, ..Verdict::default() };
    for corpus in &old.corpora {
        if new.corpus_like(&corpus.name, &corpus.audit).is_none() {
            verdict.unchecked.push(format!("{}, which only the baseline has", corpus.name));
        }
    }

    let mismatch = mismatch(old, new, rules);
    let mut is_baseline_noisy = false;
    for corpus in &new.corpora {
        let Some(before) = old.corpus_like(&corpus.name, &corpus.audit) else {
            verdict.unchecked.push(format!("{}, which the older record lacks", corpus.name));
            verdict.changes.push(None);
            continue;
        };
        // The audits of a whole process are ours. Its own answers were checked as it ran.
        if !new.is_whole_process() {
            verdict.regressions.extend(exact_faults(before, corpus, rules));
        }
        if before.is_in_order == Some(true)
            && let Some(first) = &corpus.first_out_of_order
        {
            verdict
                .regressions
                .push(format!("{first}; all answers are there, but no longer in order"));
        }
        if !rules.is_interleaved && timing::standard_error(before, quiet).is_none() {
            is_baseline_noisy = true;
        }
        let mut changes = Vec::new();
        for &measure in new.measures() {
            let ratio = match mismatch {
                Some(_) => None,
                None => time_ratio(before, corpus, measure, quiet, rules),
            };
            let change = Change { best_before: before.best(measure), ratio };
            verdict.weigh(&corpus.name, measure, change, rules);
            changes.push(change);
        }
        verdict.changes.push(Some(changes));
    }

    if mismatch.is_some() {
        verdict.doubt = mismatch;
    } else if !verdict.unclear.is_empty() {
        verdict.doubt = Some(advice_on_noise(is_baseline_noisy, rules).to_owned());
        verdict.more_samples_may_help = verdict.regressions.is_empty() && !is_baseline_noisy;
    }
    verdict
}

/// New time over old time, if the samples allow a ratio that can be trusted.
fn time_ratio(
    old: &Corpus,
    new: &Corpus,
    measure: Measure,
    quiet: f64,
    rules: Rules,
) -> Option<Ratio> {
    let ratio = if rules.is_interleaved {
        timing::paired(old, new, measure)?
    } else {
        timing::unpaired(old, new, measure, quiet)?
    };
    // An alarm must also show in the best times, which are printed beside it.
    let is_alarm = ratio.low > rules.highest_ratio();
    if is_alarm && new.best(measure) <= rules.highest_ratio() * old.best(measure) {
        return None;
    }
    Some(ratio)
}

fn advice_on_noise(is_baseline_noisy: bool, rules: Rules) -> &'static str {
    if is_baseline_noisy {
        "the machine was busier when the baseline was saved; save it again, or use --against"
    } else if rules.is_interleaved {
        "the change is too close to the threshold for this machine's noise; \
         raise --seconds or --threshold"
    } else {
        "the machine is too noisy, or the change is close to the threshold; \
         raise --seconds, or use --against"
    }
}

/// Why the two records' times cannot be compared at all.
fn mismatch(old: &Record, new: &Record, rules: Rules) -> Option<String> {
    const ADVICE: &str = "save a baseline here, or use --against";
    let is_same_machine = old.cpu == new.cpu && old.build.target == new.build.target;
    if !rules.is_interleaved && (has_unnamed_cpu(old) || has_unnamed_cpu(new)) {
        Some(
            "the CPU has no name here or in the baseline, so they may differ; use --against".into(),
        )
    } else if !rules.is_interleaved && !is_same_machine {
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

/// A record has the architecture in place of a CPU's name that the system did not tell.
fn has_unnamed_cpu(record: &Record) -> bool {
    record.build.target.split('-').next() == Some(&record.cpu)
}

/// The regressions in answers and guesses, which noise cannot cause.
fn exact_faults(old: &Corpus, new: &Corpus, rules: Rules) -> Vec<String> {
    let name = &new.name;
    let mut faults = Vec::new();
    if new.audit.wrong_solutions > 0 {
        faults.push(format!("{name}: {} solutions are wrong", new.audit.wrong_solutions));
    }
    if new.audit.answers != old.audit.answers {
        faults.push(format!("{name}: the answers disagree"));
    }
    if new.audit.guesses > old.audit.guesses && !rules.allow_more_guesses {
        faults.push(format!(
            "{name}: {} guesses, up from {}; --allow-more-guesses accepts that",
            new.audit.guesses, old.audit.guesses
        ));
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_records::{recorded, run, slowed, turns, with_rounds};
    use crate::timing::{STEADY, is_within, median};

    const SAVED: Rules =
        Rules { threshold: 0.05, allow_more_guesses: false, is_interleaved: false };
    const IN_TURNS: Rules = Rules { is_interleaved: true, ..SAVED };

    #[test]
    fn the_same_or_a_faster_build_passes_and_a_slower_one_is_caught() {
        for (factor, expected) in
            [(1.0, Conclusion::Pass), (0.8, Conclusion::Pass), (1.15, Conclusion::Fail)]
        {
            assert_eq!(
                judge(&run(0, 1.0, 1.0), &run(1, factor, 1.0), SAVED).conclusion(),
                expected,
                "{factor}"
            );
            assert_eq!(
                judge(&turns(0, 1.0), &turns(1, factor), IN_TURNS).conclusion(),
                expected,
                "{factor}"
            );
        }
    }

    #[test]
    fn a_slower_clock_cancels_out() {
        let ratios = judge(&run(0, 1.0, 1.0), &run(1, 1.04, 1.04), SAVED).changes;
        let changes = ratios.iter().flatten().flatten();
        let middle = median(changes.map(|change| change.ratio.unwrap().estimate).collect());
        assert!((0.99..1.01).contains(&middle.unwrap()), "{ratios:?}");
    }

    #[test]
    fn a_baseline_is_steady_only_with_enough_quiet_rounds() {
        let mostly_busy = with_rounds(|index, round| {
            let factor = if index < 4 { 1.0 } else { 1.5 };
            round.iter().map(|sample| slowed(sample, factor, factor)).collect()
        });
        assert!(is_within(&recorded(), STEADY) && !is_within(&mostly_busy, STEADY));
    }

    #[test]
    fn a_change_at_the_threshold_is_inconclusive() {
        let rules = Rules { threshold: 0.15, ..IN_TURNS };
        assert_eq!(
            judge(&turns(0, 1.0), &turns(1, 1.15), rules).conclusion(),
            Conclusion::Inconclusive
        );
    }

    #[test]
    fn a_busy_machine_neither_raises_an_alarm_nor_hides_a_regression() {
        let busy_now = judge(&run(0, 1.0, 1.0), &run(1, 1.6, 1.3), SAVED);
        assert!(
            busy_now.conclusion() == Conclusion::Inconclusive && busy_now.more_samples_may_help
        );
        let busy_then = judge(&run(0, 1.6, 1.3), &run(1, 1.15, 1.0), SAVED);
        assert!(
            busy_then.conclusion() == Conclusion::Inconclusive && !busy_then.more_samples_may_help
        );
        assert!(busy_then.doubt.unwrap().contains("save it again"));
    }

    /// Two runs of one build beside 20 busy processes. Their probes look quiet, but nearly all of the
    /// second's samples were descheduled, so that it seems ten times as slow.
    #[test]
    fn descheduled_samples_raise_no_alarm() {
        let lines = include_str!("../fixtures/busy-machine.jsonl").lines();
        let runs = Vec::from_iter(lines.map(|line| Record::from_json(line).unwrap()));
        for (old, new) in [(&runs[0], &runs[1]), (&runs[1], &runs[0])] {
            assert_eq!(judge(old, new, SAVED).conclusion(), Conclusion::Inconclusive);
            assert_eq!(judge(old, new, IN_TURNS).conclusion(), Conclusion::Inconclusive);
        }
    }

    #[test]
    fn another_machine_leaves_only_the_exact_verdicts() {
        let mut elsewhere = run(1, 2.0, 1.0);
        elsewhere.cpu = "another".into();
        assert_eq!(judge(&recorded(), &elsewhere, SAVED).conclusion(), Conclusion::Inconclusive);
        elsewhere.corpora[2].audit.guesses += 1;
        assert_eq!(judge(&recorded(), &elsewhere, SAVED).conclusion(), Conclusion::Fail);
    }

    #[test]
    fn a_cpu_with_no_name_matches_no_baseline() {
        let [mut old, mut new] = [0, 1].map(|half| run(half, 1.0, 1.0));
        old.cpu = "x86_64".into();
        new.cpu = "x86_64".into();
        assert!(judge(&old, &new, SAVED).doubt.unwrap().contains("no name"));
    }
}
